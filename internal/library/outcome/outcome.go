// Package outcome turns what an operation did into the values that the code
// reads: errors, row counts, booleans and rows.
package outcome

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// Results returns a call's results, given its operation.
func Results(c *eval.Call, op *sym.Op) *sym.Value {
	return c.Make(func(typ ir.Type) *sym.Value { return As(c.Machine, op, typ, c.Entry) })
}

// OpOf returns the operation whose rows and counts a value gives, or nil.
func OpOf(m *eval.Machine, handle *sym.Value) *sym.Op {
	if !handle.IsHandle() {
		return nil
	}
	if handle.IsInput() {
		m.Boundary.NeedCaller()
	}
	return handle.Source.Op
}

// Error is the error that an operation returns.
func Error(op *sym.Op) *sym.Value {
	err := sym.Nil
	refusesDuplicate := op.IsInsert() && op.Access.Conflict == sqltext.Fail || op.Kind == sym.Publish || op.Kind == sym.Lock
	if refusesDuplicate {
		err = sym.Choose(op.Skipped, sym.Nil, sym.Choose(op.Exists, sym.NewFault(catalog.ConflictError, op), sym.Nil))
	}
	if op.NeedsRow {
		err = sym.Choose(op.Returned, err, sym.NewFault(catalog.MissingError, op))
	}
	return sym.Choose(op.Fails, sym.NewFault(eval.Failed, op), err)
}

// As is what an operation returns as a value of a type, through the function or field f.
func As(m *eval.Machine, op *sym.Op, typ ir.Type, f *catalog.Function) *sym.Value {
	isCount := typ.IsInteger()
	switch {
	case typ == ir.ErrorType && op.Kind == sym.Unreadable:
		return sym.Choose(op.Fails, sym.NewFault(eval.Failed, op), Row(m, op, typ))
	case typ == ir.ErrorType || m.Program.Means(typ, catalog.CallError):
		return Error(op)
	case op.Kind == sym.Unreadable && (typ == ir.BoolType || isCount):
		return Row(m, op, typ)
	case f.Has(catalog.Inserted):
		return ifInserted(m, op, typ)
	case typ == ir.BoolType && f.Has(catalog.Seen):
		return sym.NewBool(op.Exists)
	case typ == ir.BoolType:
		return sym.NewBool(m.And(op.Fails.Not(), op.Returned))
	case isCount && f.Has(catalog.Seen):
		return oneIf(op.Exists)
	case isCount && op.Access != nil:
		return count(m, op)
	}
	isRows := m.Program.Own(typ) || typ == ir.ParamType || typ.IsList() && typ != ir.BytesType
	switch {
	case isRows:
		return sym.Choose(m.And(op.Fails.Not(), found(op)), Row(m, op, typ), sym.Nil)
	case op.IsInsert() && op.Access.KeyValue && f.Has(catalog.Seen) && typ == ir.AnyType:
		return heldAfter(m, op)
	case op.Access != nil && (op.Access.Keyed && typ.Package() == "" || typ == ir.StringType && len(op.Access.Outputs) == 1):
		return sym.Choose(m.And(op.Fails.Not(), op.Returned), column(m, op, typ, 0), sym.Nil)
	}
	handle := Row(m, op, typ)
	handle.Source.Handle = true
	return handle
}

// heldAfter is what a key holds after a claim: a value of the type that every run puts there.
func heldAfter(m *eval.Machine, claim *sym.Op) *sym.Value {
	if offered := claim.Access.Set[1].Value; offered.Kind == sym.Box {
		return sym.NewBox(offered.Type, Row(m, claim, offered.Type))
	}
	return Row(m, claim, ir.AnyType)
}

// ifInserted is a count or an ID that only an upsert which made a new row returns.
func ifInserted(m *eval.Machine, op *sym.Op, typ ir.Type) *sym.Value {
	if !op.IsInsert() {
		return m.Symbol(sym.FromOpaque, typ) // an option that was not seen may make it an upsert
	}
	isNew := m.And(op.Fails.Not(), op.Exists.Not())
	if typ.IsInteger() {
		return oneIf(isNew)
	}
	return sym.Choose(isNew, Row(m, op, typ), sym.Nil)
}

func oneIf(condition logic.Lit) *sym.Value {
	return sym.Choose(condition, sym.NewNumber(1), sym.NewNumber(0))
}

// count is the number of rows that an operation found or changed.
func count(m *eval.Machine, op *sym.Op) *sym.Value {
	switch a := op.Access; {
	case a.Verb == sqltext.Select:
		rows := Row(m, op, ir.IntType)
		rows.Source.RowCount = true
		return sym.Choose(m.And(op.Fails.Not(), op.Returned), rows, sym.NewNumber(0))
	case a.Verb == sqltext.Insert && countsTwice(a):
		return sym.Choose(op.Exists, sym.NewNumber(2), sym.NewNumber(1))
	case a.Verb == sqltext.Insert && a.Conflict == sqltext.Fail:
		return oneIf(m.All(op.Fails.Not(), op.Exists.Not(), op.Returned))
	}
	return oneIf(m.And(op.Fails.Not(), op.Returned))
}

// countsTwice recognises MySQL's upsert, which counts a replaced row twice, and a
// key-value counter, which gives two on its second step.
func countsTwice(a *sym.Access) bool {
	isCounter := a.KeyValue && sym.AnyAdditive(a.ConflictSet)
	return a.Conflict == sqltext.Overwrite && len(a.ConflictWhere) == 0 && (len(a.ConflictColumns) == 0 || isCounter)
}

// found is the condition under which a row comes back. An aggregate always returns one.
func found(op *sym.Op) logic.Lit {
	if op.Kind == sym.Unreadable {
		return logic.True // what it returns is unknown, and so may be empty
	}
	if aggregates(op) {
		op.NeedsRow = false
		return logic.True
	}
	return op.Returned
}

func aggregates(op *sym.Op) bool {
	if op.Access == nil || len(op.Access.Outputs) == 0 {
		return false
	}
	isFlag := func(output sqltext.Output) bool {
		return output.Kind == sqltext.Exists || output.Kind == sqltext.NotExists
	}
	return op.Access.Outputs[0].Kind >= sqltext.Count || slices.ContainsFunc(op.Access.Outputs, isFlag)
}

// Row is data that an operation returned.
func Row(m *eval.Machine, op *sym.Op, typ ir.Type) *sym.Value {
	v := m.Symbol(sym.FromOpaque, typ)
	if v.Source.Op = op; op.Kind == sym.Unreadable {
		return v
	}
	if v.Origins, v.NonEmpty, v.Tx = sym.FromProvider, true, op.Tx; op.Kind == sym.StoreAccess {
		v.Origins = sym.FromStore
	}
	return v
}

// insertedFlag is PostgreSQL's way to tell an insert from an update in an upsert's result.
const insertedFlag = "xmax"

// column is the value of a query's output, by position.
func column(m *eval.Machine, op *sym.Op, typ ir.Type, position int) *sym.Value {
	if op.Kind == sym.Lock {
		return sym.NewBool(m.Atom())
	}
	v := Row(m, op, typ)
	if op.Access == nil || position >= len(op.Access.Outputs) {
		v.NonEmpty = m.Program.Decl(typ) != nil && !m.Program.Underlying(typ).IsBasic() || typ.IsList()
		return v
	}
	output := op.Access.Outputs[position]
	takesWholeRow := m.Program.Fields(typ.Base()) != nil && len(op.Access.Outputs) > 1 && position == 0
	switch {
	case takesWholeRow || output.Kind == sqltext.Star || typ.IsList() && typ != ir.BytesType:
		return v
	case output.Column == insertedFlag && op.IsInsert():
		return sym.NewBool(op.Exists.Not())
	case output.Kind == sqltext.Count:
		return count(m, op)
	case output.Kind == sqltext.Exists || output.Kind == sqltext.NotExists:
		return oneIf(op.Returned.Is(output.Kind == sqltext.Exists))
	}
	if written := overwritten(op.Access, output.Column); written != nil {
		return written
	}
	v.Source.Column = output.Column
	v.NonEmpty = output.Column == "" && output.Kind != sqltext.Aggregate || op.Access.IsKey(output.Column)
	return v
}

// overwritten returns the fresh value that an insert puts in a column whatever was there, or nil.
func overwritten(a *sym.Access, column string) *sym.Value {
	written := a.ConflictSet
	if a.Verb == sqltext.Insert && a.Conflict == sqltext.Fail {
		written = a.Set
	}
	for _, set := range written {
		keepsNothing := len(a.ConflictWhere) == 0 && !set.Conditional && !set.Additive && !set.Value.From(sym.FromUnknown)
		if orm.SameColumn(set.Column, column) && keepsNothing && set.Value.IsFresh() {
			return set.Value
		}
	}
	return nil
}

// Fill stores what a query returned in the places that the code points it to.
func Fill(m *eval.Machine, op *sym.Op, targets []*sym.Value) {
	got := m.And(op.Fails.Not(), found(op))
	if op.IsInsert() && len(op.Access.Outputs) == 0 {
		got = op.Fails.Not() // find or create fills the row either way
	}
	for i, into := range targets {
		v := column(m, op, m.ModelType(into).Deref(), i)
		if p := m.Concrete(into); len(targets) > 1 && op.Access != nil && p.Kind == sym.Pointer && p.Cell.Field.Name != "" && v.Kind == sym.Symbol && v.Source.Column == "" {
			// SELECT * scanned field by field: the field names the column.
			v.Source.Column, v.NonEmpty = orm.ColumnName(m.Program.Field(p.Cell.Field)), false
		}
		m.DisturbBehind(into, v)
		m.StoreWhen(got, into, v)
	}
}
