package orm

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/idemlint/idemlint/internal/ir"
)

// DefaultKey is the column that the ORMs take for a generated primary key unless told otherwise.
const DefaultKey = "id"

// Column is a struct field as a store sees it.
type Column struct {
	Name string
	// Path leads to Field through embedded structs.
	Path  []ir.Member
	Field ir.Field
}

// Columns lists the columns of a struct type.
func (m *Mapping) Columns(model ir.Type) []Column {
	return m.columns.Get(model.Base(), func() []Column { return m.columnsBelow(nil, model.Base()) })
}

func (m *Mapping) columnsBelow(path []ir.Member, model ir.Type) (columns []Column) {
	decl := m.program.Decl(model)
	embedsItself := slices.ContainsFunc(path, func(step ir.Member) bool { return step.Owner == model })
	if decl == nil || embedsItself {
		return nil
	}
	for _, f := range decl.Fields {
		to := append(slices.Clip(path), ir.Member{Owner: model, Name: f.Name})
		if f.Embedded {
			columns = append(columns, m.columnsBelow(to, f.Type.Base())...)
		} else if name := ColumnName(f); name != "-" && token.IsExported(f.Name) {
			columns = append(columns, Column{name, to, f})
		}
	}
	return columns
}

// ColumnName returns the column in which a field is stored, or "-" if it is not.
func ColumnName(f ir.Field) string {
	if f.Tag == "" {
		return snake(f.Name)
	}
	for setting := range strings.SplitSeq(reflect.StructTag(f.Tag).Get("gorm"), ";") {
		if name, ok := strings.CutPrefix(strings.TrimSpace(setting), "column:"); ok || name == "-" {
			return strings.ToLower(name)
		}
	}
	return strings.ToLower(cmp.Or(tagName(f, "db"), tagName(f, "bson"), tagName(f, "bun"), tagName(f, "pg"), tagName(f, "dynamodbav"), tagName(f, "firestore"), snake(f.Name)))
}

// OmitsZero reports whether a field's tag has the store choose the value of one that is not set.
func OmitsZero(f ir.Field) bool {
	tag := reflect.StructTag(strings.ToLower(f.Tag))
	settings := tag.Get("gorm") + tag.Get("bun") + tag.Get("pg") + tag.Get("bson") + tag.Get("xorm")
	return slices.ContainsFunc([]string{"default", "auto", "nullzero", "omitempty"}, func(word string) bool { return strings.Contains(settings, word) })
}

// JSONName is the name under which a field is decoded, in lower case.
func JSONName(f ir.Field) string {
	return strings.ToLower(cmp.Or(tagName(f, "json"), tagName(f, "xml"), f.Name))
}

func tagName(f ir.Field, key string) string {
	name, _, _ := strings.Cut(reflect.StructTag(f.Tag).Get(key), ",")
	if strings.Contains(name, ":") {
		return ""
	}
	return name
}

// SameColumn compares column names whatever their case and underscores, since
// drivers match them to fields that way.
func SameColumn(a, b string) bool {
	i, j := 0, 0
	for a != "" {
		for ; i < len(a) && a[i] == '_'; i++ {
		}
		for ; j < len(b) && b[j] == '_'; j++ {
		}
		if i == len(a) || j == len(b) {
			return i == len(a) && j == len(b)
		}
		if unicode.ToLower(rune(a[i])) != unicode.ToLower(rune(b[j])) {
			break
		}
		i, j = i+1, j+1
	}
	return false
}
