package discover

import (
	"cmp"
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sql/schema"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// declaredKeys adds the unique keys of ent schemas and Mongo indexes to the
// schema, and finds the tables that an index prunes.
func (m *Model) declaredKeys() (*schema.Schema, map[string]time.Duration) {
	tables, expiring := m.models.Store().Schema().Clone(), map[string]time.Duration{}
	for _, fn := range m.Users(func(f *catalog.Function) bool {
		return f.Does == catalog.Query && f.Column != "" && f.Table == "" && f.Verb == ""
	}) {
		if table := m.entTableOf(fn); table != "" {
			tables.Declare(table)
		}
	}
	m.climbWith(isKind(sym.Declare), m.Doing(catalog.Unique), func(t *effect.Trace) (isLeftToCallers bool) {
		for _, op := range t.Ops {
			table := cmp.Or(m.entTableOf(t.Root), op.Access.Table)
			if tables.Declare(table); op.Lifetime > 0 {
				expiring[table] = op.Lifetime
			}
			if columns := op.Access.ConflictColumns; len(columns) > 0 {
				tables.AddUnique(table, columns)
			} else if op.Value != nil && op.Value.From(sym.FromParam) {
				isLeftToCallers = true // the indexes are a helper's argument
			}
		}
		return isLeftToCallers
	})
	return tables, expiring
}

// entTableOf returns the table that a method of an ent schema describes, and "" for any other function.
func (m *Model) entTableOf(fn *ir.Func) string {
	if owner := ir.SplitMethod(fn.ID).Owner; fn.Method && m.ORM.IsEntSchema(owner) {
		return m.ORM.Table(owner)
	}
	return ""
}

func (m *Model) findDeletes() (deletes []sqltext.Statement) {
	for _, text := range m.Texts(sqltext.MayDelete) {
		for _, s := range m.models.Store().Statements(text) {
			if s.Verb == sqltext.Delete {
				deletes = append(deletes, s)
			}
		}
	}
	return deletes
}

func (m *Model) importsDriver(kind catalog.Meaning) bool {
	isDriver := func(path string) bool { return m.Catalog.PackageIs(kind, path) }
	return m.drivers.Get(kind, func() bool {
		return slices.ContainsFunc(m.Packages, func(pkg *ir.Package) bool { return slices.ContainsFunc(pkg.Imports, isDriver) })
	})
}
