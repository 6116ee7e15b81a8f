package orm

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sql/schema"
)

const primaryKey = "primary key"

// IsTagged reports whether a field has a tag from which its ORM makes a table.
func IsTagged(f ir.Field) bool {
	return strings.Contains(f.Tag, `gorm:"`) || strings.Contains(f.Tag, `xorm:"`)
}

// Declare adds a model's table, with the unique keys of its tags, to a schema.
func (m *Mapping) Declare(to *schema.Schema, model ir.Type) {
	table := m.Table(model)
	to.Declare(table)
	keys := map[string][]string{}
	for _, column := range m.Columns(model) {
		for _, key := range uniqueKeys(column) {
			keys[key] = append(keys[key], column.Name)
		}
		if column.Name == DefaultKey && keys[primaryKey] == nil {
			keys[primaryKey] = []string{DefaultKey}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(keys)) {
		to.AddUnique(table, keys[name])
	}
}

// uniqueKeys names the unique keys that a column's tags put it in.
func uniqueKeys(c Column) (keys []string) {
	tag := reflect.StructTag(c.Field.Tag)
	xorm := strings.Fields(strings.NewReplacer("(", ":", ")", "").Replace(tag.Get("xorm")))
	for _, setting := range slices.Concat(strings.Split(tag.Get("gorm"), ";"), xorm) {
		word, value, _ := strings.Cut(strings.ToLower(strings.TrimSpace(setting)), ":")
		name, options, _ := strings.Cut(value, ",")
		switch word = strings.ReplaceAll(word, "_", ""); {
		case word == "primarykey" || word == "pk":
			keys = append(keys, primaryKey)
		case word == "unique" || word == "uniqueindex" || word == "index" && strings.Contains(options, "unique"):
			keys = append(keys, cmp.Or(name, "column "+c.Name))
		}
	}
	return keys
}
