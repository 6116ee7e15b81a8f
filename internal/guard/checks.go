package guard

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// Check is a test and the ways in which a first run may change its outcome.
type Check struct {
	// Op is nil for the tests of what a library looked up.
	Op *sym.Op
	// options lists the writes that may change the outcome, in program order.
	options []option
	// atoms are those that its outcome is made of.
	atoms []logic.Lit
	// expiry holds the tests that compare the row found with the clock.
	expiry []*eval.Test
	// anyMatch is the condition that a value which cannot be read is empty, or equals what it is compared with.
	anyMatch logic.Lit
	index    int
	// outcomes and certain are worked out when they are first needed.
	outcomes []logic.Lit
	certain  *Guard
}

// option is a write with the outcomes that it may leave. Writes of one value share those.
type option struct {
	record   *sym.Op
	outcomes []Guard
	// when is the condition under which a write of one of several values stores this one.
	when logic.Lit
}

func (c *Check) add(record *sym.Op, outcomes ...Guard) { c.addIf(logic.True, record, outcomes...) }

func (c *Check) addIf(when logic.Lit, record *sym.Op, outcomes ...Guard) {
	if len(outcomes) > 0 {
		c.options = append(c.options, option{record, outcomes, when})
	}
}

// find returns the first of the write's outcomes that matches.
func (o option) find(matches func(Guard) bool) (Guard, bool) {
	for _, guard := range o.outcomes {
		if guard.Record = o.record; matches(guard) {
			return guard, true
		}
	}
	return Guard{}, false
}

// Last returns a matching guard of the last write that has one.
func (c *Check) Last(matches func(Guard) bool) (Guard, bool) {
	for _, o := range slices.Backward(c.options) {
		if guard, ok := o.find(matches); ok {
			return guard, true
		}
	}
	return Guard{}, false
}

// IsChecked reports whether an operation's outcome belongs to a check.
func (a *Analysis) IsChecked(op *sym.Op) bool { return a.checksOn[op.Exists] != nil }

func (a *Analysis) addCheck(c *Check) {
	if len(c.options) == 0 {
		return
	}
	c.index, a.Checks = len(a.Checks), append(a.Checks, c)
	slices.Sort(c.atoms)
	for _, atom := range slices.Compact(c.atoms) {
		a.checksOn[atom] = append(a.checksOn[atom], c)
	}
}

func (a *Analysis) findChecks() {
	a.hasDatabase = a.hasItsPools()
	tests := TestsByOp(a.Trace, func(op *sym.Op) bool {
		return op == nil || op.Kind != sym.StoreAccess || len(a.writes[op.Access.Table]) > 0
	})
	for _, op := range a.Ops {
		if !a.InCache(op) {
			a.addChecksOf(op, tests[op])
		}
	}
	unseen := &Check{}
	a.addEitherWay(unseen, Guard{Strength: Unreadable}, tests[nil].Tests)
	a.addCheck(unseen)
}

// hasItsPools is the condition that no pool which the code tests is nil.
func (a *Analysis) hasItsPools() logic.Lit {
	present := logic.True
	for _, test := range a.Tests {
		if a.testsPool(test) {
			present = a.And(present, test.Holds.Not())
		}
	}
	return present
}

func (a *Analysis) testsPool(test *eval.Test) bool {
	return test.Against == nil && a.Program.Means(test.Subject.Type, catalog.Pool)
}

func (a *Analysis) addChecksOf(op *sym.Op, tested Tested) {
	tests := tested.Tests
	c := &Check{Op: op, atoms: []logic.Lit{op.Exists}}
	switch {
	case op.IsWrite():
		a.addClaim(c, clockTests(tests))
		a.addInsertsInstead(c)
		a.addClosingWrites(c)
	case op.IsRead() && !isKeyedOnFresh(op.Access):
		a.addLookups(c)
		c.expiry = clockTests(tests)
	case op.ReadsProvider():
		a.addProviderLookup(c, tests)
		a.addProviderSteps(c, tests)
	case op.Kind == sym.Publish && op.Exists != logic.False && !op.Key.IsFresh():
		c.add(op, Guard{Test: op, Strength: Atomic, Repeat: op.Exists})
	}
	mayAskStore := op.Kind == sym.Unreadable || op.Kind == sym.Opaque && op.Value.From(sym.FromDelivery|sym.FromParam)
	if op.Kind == sym.StoreAccess && !isKeyedOnFresh(op.Access) {
		a.addColumnChecks(op, tested)
		a.addHiddenConditions(op)
	} else if mayAskStore {
		a.addEitherWay(c, Guard{Test: op, Strength: Unreadable}, tests)
	}
	a.addCheck(c)
}

// clockTests picks the tests that compare a stored value with the clock.
func clockTests(tests []*eval.Test) []*eval.Test {
	return slices.DeleteFunc(slices.Clone(tests), func(t *eval.Test) bool {
		return !t.Subject.IsFresh() && (t.Against == nil || !t.Against.IsFresh())
	})
}

// addClaim adds a write that tells a repeat from the first run. One in memory may leave its expiry to the code.
func (a *Analysis) addClaim(c *Check, expiry []*eval.Test) {
	op := c.Op
	claim := Guard{Test: op, Record: op, Strength: Atomic, Repeat: op.Exists.Not()}
	switch {
	case op.IsInsert():
		if !a.CanFind(op) || a.isReleased(op) {
			return
		}
		if claim.Repeat = op.Exists; a.Tables.UniquenessOf(op) == UnknownKeys {
			claim.Strength = Unreadable
		}
	case isKeyedOnFresh(op.Access), op.IsUpdate() && !GuardsItself(op.Access):
		return
	}
	outcomes := []Guard{claim}
	if op.InMemory {
		outcomes = append(outcomes, a.eitherWay(claim, expiry)...)
	}
	c.add(op, outcomes...)
}

// addInsertsInstead lets an update serve as the lookup of an insert that follows when it matches no row.
func (a *Analysis) addInsertsInstead(c *Check) {
	update := c.Op
	if !update.IsUpdate() || len(c.options) > 0 || isKeyedOnFresh(update.Access) {
		return
	}
	for _, insert := range a.writes[update.Access.Table] {
		if insert.IsInsert() && update.Precedes(insert) && MayFind(update.Access, insert.Access) && !a.Normally(insert.When, update.Exists) {
			c.add(insert, Guard{Test: update, Record: insert, Strength: Racy, Repeat: update.Exists})
		}
	}
}

// addClosingWrites lets an update serve as a lookup, where a later write ends its match, as "done" ends that
// of a lease. The lease also keeps a concurrent run out.
func (a *Analysis) addClosingWrites(c *Check) {
	update := c.Op
	if !update.IsUpdate() || len(c.options) > 0 || isKeyedOnFresh(update.Access) {
		return
	}
	strength := Racy
	if takesLease(update.Access) {
		strength = Atomic
	}
	for _, write := range a.writes[update.Access.Table] {
		if write.IsUpdate() && update.Precedes(write) && excludes(write.Access, update.Access.Where) {
			c.add(write, Guard{Test: update, Record: write, Strength: strength, Repeat: update.Exists.Not()})
		}
	}
}

// takesLease recognises an update that moves a time, on condition of how that compares with the clock.
func takesLease(update *sym.Access) bool {
	return slices.ContainsFunc(update.Where, func(c sym.Condition) bool {
		set := changes(update, c.Column)
		return set != nil && set.Value.IsFresh() && c.ComparesWithClock()
	})
}

// isReleased recognises a claim that is only a lock: a run that succeeds deletes it.
func (a *Analysis) isReleased(claim *sym.Op) bool {
	released := logic.False
	for _, op := range a.writes[claim.Access.Table] {
		if op.IsDelete() && claim.MayPrecede(op) {
			released = a.Or(released, op.When)
		}
	}
	for _, op := range a.byKind[sym.Unreadable] {
		if claim.Access.Keyed && claim.MayPrecede(op) {
			released = a.Or(released, op.When)
		}
	}
	return released != logic.False && !a.Normally(claim.When, claim.Exists.Not(), a.Returns, a.Refused.Not(), released.Not())
}

// undoesOnFailure recognises the delete of what the run inserted after a lookup, which a run that succeeds may leave.
func (a *Analysis) undoesOnFailure(write, lookup *sym.Op) bool {
	return write.IsDelete() && write.Access.Keyed && slices.ContainsFunc(a.writes[write.Access.Table], func(mark *sym.Op) bool {
		return mark.IsInsert() && lookup.Precedes(mark) && mark.Precedes(write) && a.Needs(write.When, lookup) && !a.isReleased(mark)
	})
}

// savesRowAgain recognises an upsert that runs only once an insert has made the row which a lookup asks for.
func (a *Analysis) savesRowAgain(write, lookup *sym.Op) bool {
	return write.IsInsert() && write.Access.Conflict == sqltext.Overwrite && slices.ContainsFunc(a.writes[write.Access.Table], func(first *sym.Op) bool {
		isPlainInsert := first.IsInsert() && first.Access.Conflict == sqltext.Fail
		return isPlainInsert && first.Precedes(write) && MayFind(lookup.Access, first.Access) && a.Entails(write.When, first.When)
	})
}

// addLookups finds the writes after which a lookup finds its row, or no longer does.
func (a *Analysis) addLookups(c *Check) {
	read, found := c.Op.Access, a.All(c.Op.Exists, a.hasItsIDs(c.Op), a.hasDatabase)
	for _, write := range a.writes[read.Table] {
		guard := Guard{Test: c.Op, Record: write, Strength: Racy, Repeat: found}
		switch {
		case write.Precedes(c.Op) && a.Entails(c.Op.When, write.When):
			continue // it reads what this same run wrote
		case a.undoesOnFailure(write, c.Op), a.savesRowAgain(write, c.Op):
			continue
		case write.IsDelete() || write.IsUpdate() && excludes(write.Access, read.Where):
			guard.Repeat = c.Op.Exists.Not()
		case write.IsInsert() && !MayFind(read, write.Access), write.IsUpdate() && !includes(write.Access, read.Where):
			continue
		}
		c.add(guard.Record, guard)
	}
}

func (a *Analysis) addEitherWay(c *Check, guard Guard, tests []*eval.Test) {
	for _, test := range tests {
		if guard.Strength == Unreadable && test.Subject.Type != ir.ErrorType {
			c.anyMatch = a.Or(c.anyMatch, test.Holds)
		}
		c.atoms = append(c.atoms, a.Atoms(test.Holds)...)
	}
	c.add(guard.Record, a.eitherWay(guard, tests)...)
}

// eitherWay lists both outcomes of tests whose result on a repeat cannot be worked out.
func (a *Analysis) eitherWay(guard Guard, tests []*eval.Test) (outcomes []Guard) {
	base := cmp.Or(guard.Repeat, logic.True)
	guard.Guessed = true
	for _, test := range tests {
		// An opaque call that fails, or returns nothing, stops the work on the first run too.
		testsFailure := test.Against == nil && guard.Strength == Unreadable && !a.isFlag(test.Subject)
		for _, truth := range []bool{true, false} {
			if !testsFailure || truth == (test.Subject.Type == ir.ErrorType) {
				guard.Repeat = a.And(base, a.outcomeOfTest(test, truth))
				outcomes = append(outcomes, guard)
			}
		}
	}
	return outcomes
}

// outcomeOfTest is the condition that a test comes out one way. An error that matches another is not nil.
func (a *Analysis) outcomeOfTest(test *eval.Test, truth bool) logic.Lit {
	if err := test.Subject; truth && test.Against != nil && err.Type == ir.ErrorType && err.Tested {
		return a.And(test.Holds, err.Emptiness.Not())
	}
	return test.Holds.Is(truth)
}

func (a *Analysis) isFlag(v *sym.Value) bool {
	typ := a.Program.Underlying(v.Type)
	return typ == ir.BoolType || typ.IsInteger()
}
