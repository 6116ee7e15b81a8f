package discover

import (
	"maps"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the handlers that may dedupe on their caller's key.

func (m *Model) handlersOfKeyHeader() (handlers []*ir.Func) {
	readers := slices.DeleteFunc(m.Mentioning(m.Catalog.IsKeyHeader), func(fn *ir.Func) bool { return !m.TakesRequest(fn) })
	climb(readers, m.takersOfResults, func(fn *ir.Func) (goOn bool) {
		if m.isWholeHandler(fn) {
			handlers = append(handlers, fn)
		}
		return m.TakesRequest(fn) && !m.isWholeHandler(fn)
	})
	return handlers
}

// handlersOfKeyField lists the handlers that look one row up by a value from the request,
// in a column that is not unique, and then insert that value.
func (m *Model) handlersOfKeyField() (handlers []*ir.Func) {
	lookups := m.looseLookups()
	for _, table := range slices.Sorted(maps.Keys(lookups)) {
		inserters := m.Mentioning(func(text string) bool { return sqltext.MayInsert(text) && m.insertsInto(text, table) })
		usesCallersValue := func(op *sym.Op) bool {
			return (op.IsRead() || op.IsInsert()) && op.Access.Table == table && slices.ContainsFunc(op.Data(), isCallersOwn)
		}
		handlers = append(handlers, m.handlersThat(usesCallersValue, m.storesWhatItLooksUp, lookups[table], inserters)...)
	}
	return handlers
}

func isCallersOwn(v *sym.Value) bool {
	return !v.From(sym.FromStore|sym.FromContext) && slices.ContainsFunc(v.Sources(), isCallers)
}

// storesWhatItLooksUp reports whether a trace inserts every value by which it has read.
func (m *Model) storesWhatItLooksUp(t *effect.Trace) bool {
	return t.First(func(read *sym.Op) bool {
		key := slices.DeleteFunc(m.stores.KeyOf(read), func(v *sym.Value) bool { return !isCallersOwn(v) })
		storesKey := func(insert *sym.Op) bool {
			isLeftOut := func(v *sym.Value) bool {
				return !slices.ContainsFunc(insert.Data(), func(stored *sym.Value) bool { return sym.Same(stored, v) })
			}
			return insert.IsInsert() && read.MayPrecede(insert) && !slices.ContainsFunc(key, isLeftOut)
		}
		return read.IsRead() && len(key) > 0 && t.First(storesKey) != nil
	}) != nil
}

// looseLookups lists, for each table, the functions that take one row of it with no unique key to find it by.
func (m *Model) looseLookups() map[string][]*ir.Func {
	lookups := map[string][]*ir.Func{}
	for _, fn := range m.Users(func(f *catalog.Function) bool { return f.Has(catalog.One) }) {
		for _, c := range fn.Consts {
			if table := m.looseLookupIn(fn.Text(c.Text)); table != "" {
				lookups[table] = append(lookups[table], fn)
			}
		}
	}
	return lookups
}

// looseLookupIn returns the table in which a text looks a row up by equality alone, if no unique key stands behind that.
func (m *Model) looseLookupIn(text string) string {
	if !sqltext.MaySelect(text) || strings.Contains(strings.ToLower(text), "order by") {
		return ""
	}
	for _, s := range m.models.Store().Statements(text) {
		var columns []string
		for _, c := range s.Where {
			if c.Operator != sqltext.Equal || c.Alternative || c.Foreign {
				return ""
			}
			columns = append(columns, c.Column)
		}
		// A key may have more columns, such as a tenant's, by which the database filters on its own.
		isCovered := func(key []string) bool {
			return slices.ContainsFunc(key, func(column string) bool { return slices.Contains(columns, column) })
		}
		sums := len(s.Outputs) > 0 && s.Outputs[0].Kind == sqltext.Aggregate
		if s.Verb != sqltext.Select || len(columns) == 0 || s.WhereIncomplete || sums {
			continue
		}
		if table := m.stores.Table(s.Table); !table.Incomplete && !slices.ContainsFunc(table.Unique, isCovered) {
			return s.Table
		}
	}
	return ""
}

func (m *Model) insertsInto(text, table string) bool {
	return slices.ContainsFunc(m.models.Store().Statements(text), func(s sqltext.Statement) bool { return s.Verb == sqltext.Insert && s.Table == table })
}
