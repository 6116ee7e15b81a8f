package trace

import (
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// This file turns what an operation did into the values that the code reads:
// errors, row counts, booleans and rows.

func (c *libraryCall) resultsOf(op *Op) *Value {
	return c.make(func(typ string) *Value { return c.outcome(op, typ, c.f) })
}

// readOutcome is a method of a query's result, such as Scan or RowsAffected.
func (c *libraryCall) readOutcome() *Value {
	handle := c.receiver
	if c.f.Value != "" {
		handle = c.at(c.f.Value)
	}
	return c.forEach(c.alternatives(handle), func(handle *Value) *Value {
		if handle = handle.unboxed(); handle.kind == pointer {
			handle = handle.cell.top().value
		}
		if handle.kind != symbol || handle.Source.Op == nil {
			// Rows of a query that the trace did not see are stored data all the same.
			for _, into := range c.from(c.f.Into) {
				c.store(into, c.symbol(FromStore, ""))
			}
			return c.unknownResults(c.signature, FromUnknown, nil)
		}
		op := handle.Source.Op
		op.one = op.one || c.f.Has(catalog.One)
		c.fill(op, c.from(c.f.Into))
		return c.resultsOf(op)
	})
}

func isInteger(typ string) bool {
	return strings.HasPrefix(typ, "int") && len(typ) <= 5 || strings.HasPrefix(typ, "uint")
}

// outcome is what an operation returns as a value of a type.
func (m *machine) outcome(op *Op, typ string, f *catalog.Function) *Value {
	switch {
	case typ == errorType && op.Kind == Unreadable:
		return choose(op.Fails, newFault(failed, op), m.opaqueRow(op, typ))
	case typ == errorType:
		return m.errorOf(op)
	case op.Kind == Unreadable && (typ == "bool" || isInteger(typ)):
		return m.opaqueRow(op, typ)
	case typ == "bool" && f.Has(catalog.Seen):
		return boolean(op.Exists)
	case typ == "bool":
		return boolean(m.And(op.Fails.Not(), op.returned))
	case isInteger(typ) && f.Has(catalog.Seen):
		return choose(op.Exists, number(1), number(0))
	case isInteger(typ) && op.Access != nil:
		return m.count(op)
	}
	rows := m.row(op, typ)
	if rows.kind == symbol && !m.program.Own(typ) && typ != "?" && (!strings.HasPrefix(typ, "[]") || typ == "[]byte") {
		rows.Source.result = true
		if op.Access != nil && op.Access.Keyed && !strings.Contains(typ, ".") {
			return choose(m.And(op.Fails.Not(), op.returned), m.column(op, typ, 0), zero)
		}
		return rows
	}
	return choose(m.And(op.Fails.Not(), m.found(op)), rows, zero)
}

// count is the number of rows that an operation found or changed.
func (m *machine) count(op *Op) *Value {
	a, some := op.Access, number(1)
	switch {
	case a.Verb == sqltext.Select:
		some = m.row(op, "int")
		some.text = rowCount
	case a.Verb == sqltext.Insert && a.Conflict == sqltext.Overwrite && (len(a.ConflictColumns) == 0 || a.Keyed && len(a.ConflictSet) == 1 && a.ConflictSet[0].Additive && a.ConflictSet[0].Column == keyedValue) && len(a.ConflictWhere) == 0:
		return choose(op.Exists, number(2), some) // MySQL counts a replaced row twice, as a counter does its second step
	case a.Verb == sqltext.Insert && a.Conflict == sqltext.Fail:
		return choose(m.Or(op.Fails, m.Or(op.Exists, op.returned.Not())), number(0), some)
	}
	return choose(m.And(op.Fails.Not(), op.returned), some, number(0))
}

// found is the condition under which a row comes back. An aggregate always returns one.
func (m *machine) found(op *Op) logic.Lit {
	if a := op.Access; a != nil && len(a.outputs) > 0 && a.outputs[0].Kind >= sqltext.Count {
		op.one = false
		return logic.True
	}
	return op.returned
}

func (m *machine) row(op *Op, typ string) *Value {
	if op.Kind == Unreadable {
		return m.opaqueRow(op, typ)
	}
	origin := FromStore
	if op.Kind != StoreAccess {
		origin = FromProvider
	}
	v := m.symbol(origin, typ)
	v.Source.Op, v.nonEmpty, v.tx = op, true, op.Tx
	return v
}

func (m *machine) opaqueRow(op *Op, typ string) *Value {
	v := m.symbol(FromOpaque, typ)
	v.Source.Op = op
	return v
}

// column is the value of a query's output, by position.
func (m *machine) column(op *Op, typ string, position int) *Value {
	if op.Kind == Lock {
		return boolean(m.Atom())
	}
	if op.Access == nil || position >= len(op.Access.outputs) {
		v := m.row(op, typ)
		v.nonEmpty = m.program.Type(typ) != nil || strings.HasPrefix(typ, "[]")
		return v
	}
	switch output := op.Access.outputs[position]; {
	case m.program.Fields(strings.TrimLeft(typ, "*[]")) != nil && len(op.Access.outputs) > 1 && position == 0, output.Kind == sqltext.Star, strings.HasPrefix(typ, "[]") && typ != "[]byte":
		return m.row(op, typ)
	case output.Column == "xmax" && op.Access.Verb == sqltext.Insert:
		return boolean(op.Exists.Not()) // PostgreSQL's way to tell an insert from an update
	case output.Kind == sqltext.Count:
		return m.count(op)
	case output.Kind == sqltext.Exists || output.Kind == sqltext.NotExists:
		return choose(op.returned.Is(output.Kind == sqltext.Exists), number(1), number(0))
	default:
		v := m.row(op, typ)
		v.Source.Column = output.Column
		v.nonEmpty = output.Column == "" && output.Kind != sqltext.Aggregate || link.SameColumn(output.Column, "id")
		return v
	}
}

// fill stores what a query returned in the places that the code points it to.
func (m *machine) fill(op *Op, targets []*Value) {
	got := m.And(op.Fails.Not(), m.found(op))
	for i, into := range targets {
		typ := strings.TrimPrefix(m.typeOf(into), "*")
		v := m.column(op, typ, i)
		if len(targets) > 1 && v.kind == symbol && v.Source.Column == "" && op.Access != nil {
			// SELECT * scanned field by field: the field names the column.
			if p := m.likeliest(into).unboxed(); p.kind == pointer && p.cell.parent != nil {
				v.Source.Column, v.nonEmpty = m.program.ColumnOf(p.cell.field), false
			}
		}
		if op.Access != nil && op.Access.Verb == sqltext.Insert && len(op.Access.outputs) == 0 {
			m.storeWhen(op.Fails.Not(), into, v) // find or create fills the row either way
		} else {
			m.storeWhen(got, into, v)
		}
	}
}

// fillGeneratedID gives an inserted struct the key that the store generates.
func (m *machine) fillGeneratedID(row *Value, op *Op) {
	if p := m.likeliest(row).unboxed(); p.kind == pointer {
		for _, column := range m.program.Columns(p.cell.typ) {
			if column.Name == "id" && len(column.Path) == 1 && m.field(p, column.Path[0], column.Field.Type) == zero {
				id := m.row(op, column.Field.Type)
				id.Source.Column = column.Name
				m.storeWhen(op.returned, m.fieldAddress(p, column.Path[0], column.Field.Type), id)
			}
		}
	}
}
