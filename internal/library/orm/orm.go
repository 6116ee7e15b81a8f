// Package orm knows how ORMs map Go declarations to tables: the conventions and
// struct tags of gorm, xorm, bun, sqlx and bson, and the code that ent generates.
// Here a name that the application chose does matter, because the library reads it.
package orm

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/memo"
	"github.com/idemlint/idemlint/internal/sql/schema"
)

// Declarations is what the mapping needs to know of a program.
type Declarations interface {
	Decl(ir.Type) *ir.Decl
	Method(t ir.Type, name string) *ir.Method
	Func(id string) *ir.Func
}

// Mapping relates a program's types to tables. It is safe for concurrent use.
type Mapping struct {
	program Declarations
	// files is the schema of the SQL files.
	files   *schema.Schema
	columns memo.Map[ir.Type, []Column]
}

// New returns the mapping of a program.
func New(program Declarations, files *schema.Schema) *Mapping {
	return &Mapping{program: program, files: files}
}

// Table returns the table in which a struct type is kept, or "".
func (m *Mapping) Table(model ir.Type) string {
	model = model.Base()
	decl := m.program.Decl(model)
	if decl == nil || decl.Interface {
		return ""
	}
	if table := m.declaredTable(decl); table != "" || model.IsUnnamedStruct() {
		return strings.ToLower(table)
	}
	return m.conventionalTable(model.Name())
}

// declaredTable reads the TableName method of gorm and xorm, or the tag of bun or go-pg.
func (m *Mapping) declaredTable(decl *ir.Decl) string {
	if method := m.program.Method(decl.Name, "TableName"); method != nil && m.program.Func(method.Target) != nil {
		fn := m.program.Func(method.Target)
		if i := slices.IndexFunc(fn.Consts, func(c ir.Const) bool { return c.Kind == ir.String }); i >= 0 {
			return fn.Text(fn.Consts[i].Text)
		}
	}
	for _, f := range decl.Fields {
		if _, named, ok := strings.Cut(reflect.StructTag(f.Tag).Get("bun"), "table:"); ok {
			table, _, _ := strings.Cut(named, ",")
			return table
		}
		if f.Name == "tableName" && tagName(f, "pg") != "" {
			return tagName(f, "pg")
		}
	}
	return ""
}

// conventionalTable is the plural of an entity's name, as gorm, bun and ent
// spell it, unless the SQL files have only the singular.
func (m *Mapping) conventionalTable(entity string) string {
	singular := snake(entity)
	_, hasPlural := m.files.Table(plural(singular))
	if _, hasSingular := m.files.Table(singular); hasSingular && !hasPlural {
		return singular
	}
	return plural(singular)
}

func plural(noun string) string {
	stem, endsInY := strings.CutSuffix(noun, "y")
	switch {
	case endsInY && stem != "" && !strings.ContainsAny(stem[len(stem)-1:], "aeiou"):
		return stem + "ies"
	case slices.ContainsFunc([]string{"ss", "us", "x", "ch", "sh"}, func(end string) bool { return strings.HasSuffix(noun, end) }):
		return noun + "es"
	case strings.HasSuffix(noun, "s"):
		return noun
	}
	return noun + "s"
}

// snake spells a Go name as ORMs do: StripeEventID becomes stripe_event_id.
func snake(name string) string {
	var out strings.Builder
	letters := []rune(name)
	for i, r := range letters {
		endsAcronym := i+1 < len(letters) && unicode.IsLower(letters[i+1])
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(letters[i-1]) || endsAcronym) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}
