package discover

import (
	"maps"
	"slices"
	"strings"
	"sync"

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
	lookups, sqlInserters := m.looseLookups(), sync.OnceValue(m.sqlInserters)
	for _, table := range slices.Sorted(maps.Keys(lookups)) {
		inserters := slices.Concat(sqlInserters()[table], m.ormInserters()[table])
		usesCallersValue := func(op *sym.Op) bool {
			return (op.IsRead() || op.IsInsert()) && op.Access.Table == table && slices.ContainsFunc(op.Data(), isCallersOwn)
		}
		handlers = append(handlers, m.handlersThat(handlerSearch{wanted: usesCallersValue, test: m.storesWhatItLooksUp}, lookups[table], inserters)...)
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
		mayBeSent := func(v *sym.Value) bool { return slices.ContainsFunc(t.Alternatives(v), m.isSentByCaller) }
		return read.IsRead() && slices.ContainsFunc(key, mayBeSent) && t.First(storesKey) != nil
	}) != nil
}

// isSentByCaller leaves out what a function that was not followed may have loaded for the request, such as a row's ID.
func (m *Model) isSentByCaller(key sym.Alternative) bool {
	mayBeLoaded := func(v *sym.Value) bool {
		return v.Kind == sym.Derived && m.Func(v.Text) != nil && m.ReachOf(m.Func(v.Text)).Acts
	}
	return isCallersOwn(key.Value) && !key.Value.Contains(sym.FromUnknown, mayBeLoaded)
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
	l := newLane(m.forCallers)
	takers := m.ormUsers(func(f *catalog.Function) bool { return f.Has(catalog.One) && f.Verb != catalog.Update })
	for _, table := range slices.Sorted(maps.Keys(takers)) {
		// The call graph is asked first, since only a trace shows an ORM's conditions.
		serving := m.servingFuncs([][]*ir.Func{takers[table], m.ormInserters()[table]})
		for _, fn := range takers[table] {
			if serving[fn] && m.looksUpLoosely(l, fn, table) {
				lookups[table] = append(lookups[table], fn)
			}
		}
	}
	return lookups
}

// looksUpLoosely reports whether a function has an ORM find a row of a table by its caller's values, with no unique key behind them.
func (m *Model) looksUpLoosely(l lane, fn *ir.Func, table string) (isLoose bool) {
	isLookup := func(op *sym.Op) bool { return op.IsRead() && op.Access.Table == table }
	// It never asks for callers.
	m.climbAlong(l, nil, isLookup, func(t *effect.Trace) (isLeftToCallers bool) {
		isLoose = slices.ContainsFunc(t.Ops, func(lookup *sym.Op) bool {
			var columns []string
			for _, c := range lookup.Access.Where {
				if c.Operator != sqltext.Equal || c.Loose {
					return false
				}
				if slices.ContainsFunc(c.Values, isCallersOwn) {
					columns = append(columns, c.Column)
				}
			}
			return !lookup.Access.WhereMore && !slices.ContainsFunc(columns, lookup.Access.IsKey) && m.stores.LacksUniqueKey(table, columns)
		})
		return false
	}, []*ir.Func{fn})
	return isLoose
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
		sums := len(s.Outputs) > 0 && s.Outputs[0].Kind == sqltext.Aggregate
		if s.Verb == sqltext.Select && !s.WhereIncomplete && !sums && m.stores.LacksUniqueKey(s.Table, columns) {
			return s.Table
		}
	}
	return ""
}

// sqlInserters lists, for each table, the functions that hold an insert into it.
func (m *Model) sqlInserters() map[string][]*ir.Func {
	inserters := map[string][]*ir.Func{}
	for _, fn := range m.Mentioning(sqltext.MayInsert) {
		for _, c := range fn.Consts {
			if text := fn.Text(c.Text); sqltext.MayInsert(text) {
				for _, s := range m.models.Store().Statements(text) {
					if s.Verb == sqltext.Insert {
						inserters[s.Table] = append(inserters[s.Table], fn)
					}
				}
			}
		}
	}
	return inserters
}
