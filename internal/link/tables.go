package link

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sql/schema"
)

// Tables returns the schema, with what the Go code declares in strings and tags.
func (p *Program) Tables() *schema.Schema {
	if p.tables != nil {
		return p.tables
	}
	p.tables = p.Schema.Clone()
	for _, fn := range p.Mentioning(schema.IsDDL) {
		for _, c := range fn.Consts {
			if text := fn.Text(c.Text); c.Kind == ir.String && schema.IsDDL(text) {
				p.tables.Apply(text)
			}
		}
	}
	for _, pkg := range p.Packages {
		for _, t := range pkg.Types {
			if slices.ContainsFunc(t.Fields, p.declaresTable) {
				p.declareModel(t.Name)
			}
		}
	}
	return p.tables
}

func (p *Program) declaresTable(f ir.Field) bool {
	return strings.Contains(f.Tag, `gorm:"`) || strings.Contains(f.Tag, `xorm:"`) || f.Embedded && p.Means(f.Type, catalog.ModelBase)
}

func (p *Program) declareModel(typeName string) {
	table := p.ModelTable(typeName)
	p.tables.Declare(table)
	keys := map[string][]string{}
	for _, column := range p.Columns(typeName) {
		for _, key := range uniqueKeys(column) {
			keys[key] = append(keys[key], column.Name)
		}
		if column.Name == "id" && keys[primaryKey] == nil {
			keys[primaryKey] = []string{"id"}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(keys)) {
		p.tables.AddUnique(table, keys[name])
	}
}

const primaryKey = "primary key"

// uniqueKeys names the unique keys that a column's tags put it in.
func uniqueKeys(c Column) (keys []string) {
	tag := reflect.StructTag(c.Field.Tag)
	settings := slices.Concat(strings.Split(tag.Get("gorm"), ";"), strings.Fields(strings.NewReplacer("(", ":", ")", "").Replace(tag.Get("xorm"))))
	for _, setting := range settings {
		word, value, _ := strings.Cut(strings.ToLower(strings.TrimSpace(setting)), ":")
		name, options, _ := strings.Cut(value, ",")
		switch strings.ReplaceAll(word, "_", "") {
		case "primarykey", "pk":
			keys = append(keys, primaryKey)
		case "index":
			if !strings.Contains(options, "unique") {
				break
			}
			fallthrough
		case "unique", "uniqueindex":
			keys = append(keys, cmp.Or(name, "column "+c.Name))
		}
	}
	return keys
}

// ModelTable returns the table in which an ORM keeps a struct type.
func (p *Program) ModelTable(typeName string) string {
	typeName = strings.TrimLeft(typeName, "*[]")
	t := p.Type(typeName)
	if t == nil || t.Interface {
		return ""
	}
	if m := p.Method(typeName, "TableName"); m != nil && p.funcs[m.Target] != nil {
		fn := p.funcs[m.Target]
		if i := slices.IndexFunc(fn.Consts, func(c ir.Const) bool { return c.Kind == ir.String }); i >= 0 {
			return strings.ToLower(fn.Text(fn.Consts[i].Text))
		}
	}
	for _, f := range t.Fields {
		if _, named, ok := strings.Cut(reflect.StructTag(f.Tag).Get("bun"), "table:"); ok {
			table, _, _ := strings.Cut(named, ",")
			return strings.ToLower(table)
		}
	}
	if strings.HasPrefix(typeName, "struct#") {
		return ""
	}
	return p.EntityTable(Declared(typeName[strings.LastIndexByte(typeName, '.')+1:]))
}

// EntityTable returns an entity's table: the plural of its name, unless the
// SQL files have only the singular.
func (p *Program) EntityTable(entity string) string {
	singular := snake(entity)
	plural := singular + "s"
	switch stem := singular[:len(singular)-1]; {
	case strings.HasSuffix(singular, "y") && stem != "" && !strings.ContainsAny(stem[len(stem)-1:], "aeiou"):
		plural = stem + "ies"
	case slices.ContainsFunc([]string{"ss", "us", "x", "ch", "sh"}, func(end string) bool { return strings.HasSuffix(singular, end) }):
		plural = singular + "es"
	case strings.HasSuffix(singular, "s"):
		plural = singular
	}
	if _, ok := p.Schema.Table(plural); !ok {
		if _, ok := p.Schema.Table(singular); ok {
			return singular
		}
	}
	return plural
}

// Column is a struct field as a store sees it.
type Column struct {
	Name string
	// Path leads to Field through embedded structs.
	Path  []Member
	Field ir.Field
}

// Columns lists the columns of a struct type.
func (p *Program) Columns(typeName string) []Column {
	typeName = strings.TrimLeft(typeName, "*[]")
	columns, ok := p.columns[typeName]
	if t := p.Type(typeName); !ok && t != nil {
		p.columns[typeName] = nil // a struct may embed a pointer to itself
		for _, f := range t.Fields {
			step := Member{typeName, f.Name}
			if f.Embedded {
				for _, inner := range p.Columns(f.Type) {
					columns = append(columns, Column{inner.Name, append([]Member{step}, inner.Path...), inner.Field})
				}
			} else if name := columnName(f); name != "-" && unicode.IsUpper([]rune(f.Name)[0]) {
				columns = append(columns, Column{name, []Member{step}, f})
			}
		}
		p.columns[typeName] = columns
	}
	return columns
}

// Field returns a field of a summarised struct, or one with just that name.
func (p *Program) Field(m Member) ir.Field {
	for _, f := range p.Fields(m.Owner) {
		if f.Name == m.Name {
			return f
		}
	}
	return ir.Field{Name: m.Name}
}

// Fields lists the fields of a summarised struct.
func (p *Program) Fields(typeName string) []ir.Field {
	if t := p.Type(typeName); t != nil {
		return t.Fields
	}
	return nil
}

// ColumnOf returns the column in which a field is stored.
func (p *Program) ColumnOf(m Member) string { return columnName(p.Field(m)) }

func columnName(f ir.Field) string {
	for setting := range strings.SplitSeq(reflect.StructTag(f.Tag).Get("gorm"), ";") {
		if name, ok := strings.CutPrefix(strings.TrimSpace(setting), "column:"); ok || name == "-" {
			return strings.ToLower(name)
		}
	}
	return strings.ToLower(cmp.Or(tagName(f, "db"), tagName(f, "bson"), tagName(f, "bun"), snake(f.Name)))
}

func tagName(f ir.Field, key string) string {
	name, _, _ := strings.Cut(reflect.StructTag(f.Tag).Get(key), ",")
	if strings.Contains(name, ":") {
		return ""
	}
	return name
}

// snake spells a Go name as ORMs do: StripeEventID becomes stripe_event_id.
func snake(name string) string {
	var out strings.Builder
	letters := []rune(name)
	for i, r := range letters {
		startsWord := i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1]))
		if startsWord {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// SameColumn compares column names whatever their case and underscores, since
// drivers match them to fields that way.
func SameColumn(a, b string) bool {
	return a != "" && strings.EqualFold(strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", ""))
}
