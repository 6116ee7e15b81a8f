package guard

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the checks that read a column, test it in Go and then change it.

func (a *Analysis) addColumnChecks(read *sym.Op, tested Tested) {
	for _, column := range tested.columns {
		if a.IsAllowance(read, column) {
			continue
		}
		c, tests := &Check{Op: read}, tested.byColumn[column]
		// Writes of one value differ only in their record.
		outcomes := map[*sym.Value][]Guard{}
		for _, write := range a.writesOf(read.Access.Table, column) {
			if !read.MayPrecede(write.op) || addsOtherRow(write.op, read) || seedsDefaults(write.op, read) {
				continue
			}
			value := a.asTested(write.value, write.op)
			isCompared := func(test *eval.Test) bool {
				m, isMove := a.moveIn(test)
				return test.Subject == value || test.Against == value || isMove && m.involves(value)
			}
			mayTellValue := func(test *eval.Test) bool {
				return isCompared(test) || comparesWithText(test) || a.sameTestOf(value, test) != nil
			}
			if !value.IsConstant() && !slices.ContainsFunc(tests, mayTellValue) {
				value = anything
			}
			if _, ok := outcomes[value]; !ok {
				outcomes[value] = a.outcomesAfter(read, value, tests)
			}
			if write.op.IsInsert() && isBlank(value) {
				// A row that starts at zero, such as a new wallet, marks nothing as done.
				c.addIf(write.when, write.op, slices.DeleteFunc(slices.Clone(outcomes[value]), func(g Guard) bool { return g.Guessed })...)
			} else {
				c.addIf(write.when, write.op, outcomes[value]...)
			}
		}
		if a.Work(len(c.options)); len(c.options) > 0 {
			for _, test := range tests {
				c.atoms = append(c.atoms, a.Atoms(test.Holds)...)
			}
			a.addCheck(c)
		}
	}
}

// IsAllowance recognises a rate limiter's bucket: a number in memory that the clock fills up again.
// It holds a repeat back no more than any other request.
func (a *Analysis) IsAllowance(op *sym.Op, column string) bool {
	isClock := func(v *sym.Value) bool {
		return v.Kind == sym.Symbol && a.Program.Catalog.NamesField(catalog.Clock, v.Source.Text)
	}
	isRefill := func(v *sym.Value) bool { return v.Kind == sym.Sum && v.Contains(sym.FromFresh, isClock) }
	return op.InMemory && slices.ContainsFunc(a.writes[op.Access.Table], func(write *sym.Op) bool {
		set := assigned(write.Access.Set, column)
		return set != nil && set.Additive && set.Value.Contains(sym.FromFresh, isRefill)
	})
}

// asTested returns the constant that a part of the event is known to equal by the time of a write, or else that part.
func (a *Analysis) asTested(written *sym.Value, write *sym.Op) *sym.Value {
	if written.Kind != sym.Symbol || !written.From(sym.FromEvent) {
		return written
	}
	for _, test := range a.Tests {
		if test.Subject == written && !test.Ordered && test.Against != nil && test.Against.IsConstant() && a.Entails(write.When, test.Holds) {
			return test.Against
		}
	}
	return written
}

// addsOtherRow recognises an insert whose row a read's conditions rule out.
func addsOtherRow(write, read *sym.Op) bool {
	rulesOut := func(c sym.Condition) bool {
		set := assigned(write.Access.Set, c.Column)
		return set != nil && c.Operator == sqltext.Equal && !c.Loose && len(c.Values) == 1 && equalValues(set.Value, c.Values[0]) == fails
	}
	return write.IsInsert() && len(write.Access.ConflictSet) == 0 && slices.ContainsFunc(read.Access.Where, rulesOut)
}

// seedsDefaults recognises the insert of a fixed row that a read did not find, such as the program's settings. It marks no work as done.
func seedsDefaults(write, read *sym.Op) bool {
	return write.IsInsert() && len(write.Access.ConflictSet) == 0 && read.Origins()&^sym.FromGlobal == 0 &&
		sym.Derive(write.Data()...).OnlyFrom(sym.FromGlobal|sym.FromFresh)
}

// SeedsDefaults reports whether a write only supplies the fixed row that an earlier read did not find.
func (a *Analysis) SeedsDefaults(write *sym.Op) bool {
	return write.IsInsert() && slices.ContainsFunc(a.byKind[sym.StoreAccess], func(read *sym.Op) bool {
		isEarlierRead := read.IsRead() && read.Access.Table == write.Access.Table && read.MayPrecede(write)
		return isEarlierRead && seedsDefaults(write, read) && a.Needs(write.When, read) && !a.Normally(write.When, read.Exists)
	})
}

// anything stands for the written values of which the tests can tell only that they are not empty.
var anything = &sym.Value{Kind: sym.Symbol, Source: &sym.Source{}}

// comparesWithText recognises a test against a composed value, which a written one may equal without being it.
func comparesWithText(test *eval.Test) bool {
	isComposed := func(v *sym.Value) bool {
		return v != nil && (v.Kind == sym.Concat || v.Kind == sym.Derived || v.Kind == sym.Box)
	}
	return !test.Ordered && (test.Subject.Stored() != nil && isComposed(test.Against) || test.Against != nil && test.Against.Stored() != nil && isComposed(test.Subject))
}

type tableColumn struct{ table, column string }

// columnWrite is a value that an operation may give a column. Equal constants are one value.
type columnWrite struct {
	op    *sym.Op
	value *sym.Value
	when  logic.Lit
}

func (a *Analysis) writesOf(table, column string) []columnWrite {
	writes, ok := a.columnWrites[tableColumn{table, column}]
	if ok {
		return writes
	}
	var constants []*sym.Value
	for _, op := range a.writes[table] {
		set := changes(op.Access, column)
		if set == nil || set.Additive {
			continue
		}
		for _, alt := range a.Alternatives(set.Value.Unboxed()) {
			value := alt.Value
			if writesBack(op.Access, sym.Assignment{Column: column, Value: value}) {
				continue
			}
			if i := slices.IndexFunc(constants, func(known *sym.Value) bool { return sym.Same(known, value) }); i >= 0 {
				value = constants[i]
			} else if value.IsConstant() {
				constants = append(constants, value)
			}
			writes = append(writes, columnWrite{op, value, alt.When})
		}
	}
	a.columnWrites[tableColumn{table, column}] = writes
	return writes
}

// outcomesAfter lists the outcomes that a column's tests may have once a value is written to it.
func (a *Analysis) outcomesAfter(read *sym.Op, written *sym.Value, tests []*eval.Test) (outcomes []Guard) {
	guard := Guard{Test: read, Strength: Racy, Repeat: read.Exists, OfColumn: true}
	var undecided []*eval.Test
	for _, test := range tests {
		if result := a.testAfter(test, written); result != cannotTell {
			guard.Repeat = a.And(guard.Repeat, test.Holds.Is(result == holds))
		} else if alike := a.sameTestOf(written, test); alike != nil {
			guard.Repeat = a.And(guard.Repeat, a.Choose(alike.Holds, test.Holds, test.Holds.Not()))
		} else {
			undecided = append(undecided, test)
		}
	}
	if len(undecided) < len(tests) {
		outcomes = append(outcomes, guard)
	}
	return append(outcomes, a.eitherWay(guard, undecided)...)
}

// sameTestOf finds where the code compares a part of the event with the constant that a column is tested for.
// Once that part is written to the column, the two tests agree.
func (a *Analysis) sameTestOf(written *sym.Value, ofColumn *eval.Test) *eval.Test {
	if !written.From(sym.FromEvent) || ofColumn.Ordered || ofColumn.Against == nil || !ofColumn.Against.IsConstant() {
		return nil
	}
	for _, test := range a.Tests {
		if test.Subject == written && !test.Ordered && test.Against != nil && sym.Same(test.Against, ofColumn.Against) {
			return test
		}
	}
	return nil
}

func (a *Analysis) testAfter(test *eval.Test, written *sym.Value) outcome {
	if m, isMove := a.moveIn(test); isMove {
		return a.moveAfter(m, written)
	}
	subject, against := test.Subject, test.Against
	if against != nil && subject.Stored() == nil {
		subject, against = against, subject
	}
	switch {
	case subject.Stored() == nil || test.Ordered:
		return cannotTell
	case against == nil:
		return outcomeOf(isBlank(written))
	}
	return equalValues(written, against)
}

// isBlank recognises zero, false, NULL and the empty text, as Go or SQL spells them.
func isBlank(v *sym.Value) bool {
	return v.IsEmpty() || v.IsNull() || equalValues(v, sym.NewBool(logic.False)) == holds
}
