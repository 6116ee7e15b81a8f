package model

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/trace"
)

// check is a test and the ways in which a first run may change its outcome.
type check struct {
	op *trace.Op
	// atoms are those that its outcome is made of.
	atoms   []logic.Lit
	options []Guard
	// expiry holds the tests that compare the row found with the clock.
	expiry []*trace.Test
	// anyMatch is the condition that a value which cannot be read is empty, or equals what it is compared with.
	anyMatch logic.Lit
	index    int
	pruned   bool
}

func (a *analysis) findChecks() {
	tests := map[*trace.Op][]*trace.Test{}
	for _, test := range a.Tests {
		for _, source := range testedOps(test) {
			tests[source] = append(tests[source], test)
		}
	}
	for _, op := range a.Ops {
		if a.inCache(op) {
			continue
		}
		c := &check{op: op, atoms: []logic.Lit{op.Exists}}
		switch {
		case isWrite(op):
			a.addClaim(c)
		case isRead(op) && !keyedOnFresh(op.Access):
			a.addLookups(c)
			c.expiry = slices.DeleteFunc(slices.Clone(tests[op]), func(t *trace.Test) bool { return !isFresh(t.Subject) && (t.Against == nil || !isFresh(t.Against)) })
		case op.Kind == trace.ProviderCall && op.Call.Class == catalog.Reads:
			a.addProviderLookup(c, tests[op])
		case op.Kind == trace.Publish && op.Exists != logic.False && !isFresh(op.Key):
			c.options = []Guard{{Test: op, Record: op, Strength: Atomic, repeat: op.Exists}}
		}
		if op.Kind == trace.StoreAccess && !keyedOnFresh(op.Access) {
			a.addColumnTests(op, tests[op])
		} else if op.Kind == trace.Unreadable || op.Kind == trace.Skipped || op.Kind == trace.Opaque && op.Value.Origins&(trace.FromDelivery|trace.FromParam) != 0 {
			a.addEitherWay(c, Guard{Test: op, Strength: Unreadable}, tests[op])
		}
		if len(c.options) > 0 {
			a.checks = append(a.checks, c)
		}
	}
	if unseen := tests[nil]; len(unseen) > 0 {
		c := &check{}
		a.addEitherWay(c, Guard{Strength: Unreadable}, unseen)
		a.checks = append(a.checks, c)
	}
}

// testedOps lists the operations whose results a test reads. Nil stands for a library's store.
func testedOps(test *trace.Test) (ops []*trace.Op) {
	const stored = trace.FromStore | trace.FromProvider | trace.FromOpaque
	for _, side := range []*trace.Value{test.Subject, test.Against} {
		if side == nil || side.Origins&stored == 0 {
			continue
		}
		for part := range side.Walk(stored) {
			if s := part.Source; s != nil && (s.Op != nil || part.Origins == trace.FromOpaque) && !slices.Contains(ops, s.Op) {
				ops = append(ops, s.Op)
			}
		}
	}
	return ops
}

func (a *analysis) addClaim(c *check) {
	op := c.op
	claim := Guard{Test: op, Record: op, Strength: Atomic, repeat: op.Exists.Not()}
	switch access := op.Access; {
	case access.Verb == sqltext.Insert:
		if claim.repeat = op.Exists; a.model.uniquenessOf(op) == unknownKeys {
			claim.Strength = Unreadable
		}
		if a.never[op.Exists] || a.isReleased(op) {
			return
		}
	case keyedOnFresh(access):
		return
	case access.Verb == sqltext.Update && !guardsItself(access):
		return
	}
	c.options = []Guard{claim}
}

// isReleased recognises a claim that is only a lock: a run that succeeds deletes it.
func (a *analysis) isReleased(claim *trace.Op) bool {
	released := logic.False
	for _, op := range a.Ops[claim.Index+1:] {
		if claim.Access.Keyed && op.Kind == trace.Unreadable || isWrite(op) && op.Access.Verb == sqltext.Delete && op.Access.Table == claim.Access.Table {
			released = a.Or(released, op.When)
		}
	}
	return released != logic.False && !a.possible(nil, claim.When, claim.Exists.Not(), a.Returns, a.Refused.Not(), released.Not())
}

// addLookups finds the writes after which a lookup finds its row, or no longer does.
func (a *analysis) addLookups(c *check) {
	read := c.op.Access
	for _, write := range a.writes[read.Table] {
		w := write.Access
		guard := Guard{Test: c.op, Record: write, Strength: Racy, repeat: c.op.Exists}
		switch {
		case write.Index < c.op.Index && a.Implies(c.op.When, write.When):
			continue // it reads what this same run wrote
		case w.Verb == sqltext.Delete || w.Verb == sqltext.Update && excludes(w, read.Where):
			guard.repeat = c.op.Exists.Not()
		case w.Verb == sqltext.Insert && !mayFind(read, w):
			continue
		case w.Verb == sqltext.Update && !slices.ContainsFunc(read.Where, func(c trace.Condition) bool {
			set := changes(w, c.Column)
			return set != nil && afterWriting(c, set) == holds
		}):
			continue
		}
		c.options = append(c.options, guard)
	}
}

// mayFind reports whether a lookup can find the row that an insert makes.
func mayFind(read, insert *trace.Access) bool {
	keyed := len(read.Where) == 0
	for _, c := range read.Where {
		set := assigned(insert.Set, c.Column)
		if set == nil || c.Operator != sqltext.Equal || c.Loose {
			keyed = keyed || set != nil || insert.SetsMore
			continue
		}
		if isFresh(set.Value) || len(c.Values) == 1 && equalValues(set.Value, c.Values[0]) == fails {
			return false
		}
		keyed = true
	}
	return keyed
}

// addColumnTests adds a check for each column that is read, tested and changed.
func (a *analysis) addColumnTests(read *trace.Op, tests []*trace.Test) {
	var columns []string
	byColumn := map[string][]*trace.Test{}
	for _, test := range tests {
		for _, column := range testedColumns(test, read) {
			if byColumn[column] == nil {
				columns = append(columns, column)
			}
			byColumn[column] = append(byColumn[column], test)
		}
	}
	for _, column := range columns {
		c := &check{op: read}
		for _, write := range a.writes[read.Access.Table] {
			if set := changes(write.Access, column); set != nil && !set.Additive && write.Index > read.Index {
				a.addWrittenValue(c, Guard{Test: read, Record: write, Strength: Racy}, set.Value, byColumn[column])
			}
		}
		if len(c.options) > 0 {
			a.checks = append(a.checks, c)
		}
	}
}

func testedColumns(test *trace.Test, read *trace.Op) (columns []string) {
	for _, side := range []*trace.Value{test.Subject, test.Against} {
		if side == nil {
			continue
		}
		for part := range side.Walk(trace.FromStore) {
			if s := part.Source; s != nil && s.Op == read && s.Column != "" && !slices.ContainsFunc(columns, func(c string) bool { return link.SameColumn(c, s.Column) }) {
				columns = append(columns, s.Column)
			}
		}
	}
	return columns
}

// addWrittenValue adds the outcome of a column's tests once a value is written to it.
func (a *analysis) addWrittenValue(c *check, guard Guard, written *trace.Value, tests []*trace.Test) {
	for _, value := range a.Cases(written) {
		if value.Value.Stored() != nil && value.Value.Stored().Op == guard.Test {
			continue
		}
		guard.repeat = guard.Test.Exists
		var undecided []*trace.Test
		for _, test := range tests {
			c.atoms = append(c.atoms, a.Atoms(test.Holds)...)
			if result := testAfter(test, value.Value); result == cannotTell {
				undecided = append(undecided, test)
			} else {
				guard.repeat = a.And(guard.repeat, test.Holds.Is(result == holds))
			}
		}
		if len(undecided) < len(tests) {
			c.options = append(c.options, guard)
		}
		a.addEitherWay(c, guard, undecided)
	}
}

func testAfter(test *trace.Test, written *trace.Value) outcome {
	subject, against := test.Subject, test.Against
	if against != nil && subject.Stored() == nil {
		subject, against = against, subject
	}
	switch {
	case subject.Stored() == nil || test.Ordered:
		return cannotTell
	case against == nil:
		return outcomeOf(written.IsEmpty() || written.IsNull() || equalValues(written, trace.False) == holds)
	}
	return equalValues(written, against)
}

// addEitherWay adds both outcomes of tests whose result on a repeat cannot be worked out.
func (a *analysis) addEitherWay(c *check, guard Guard, tests []*trace.Test) {
	base := guard.repeat
	if base == logic.False {
		base = logic.True
	}
	for _, test := range tests {
		if guard.Strength == Unreadable && !test.Subject.IsError() {
			c.anyMatch = a.Or(c.anyMatch, test.Holds)
		}
		c.atoms = append(c.atoms, a.Atoms(test.Holds)...)
		for _, truth := range []bool{true, false} {
			// An opaque call that fails, or returns nothing, stops the work on the first run too.
			isError := test.Against == nil && guard.Strength == Unreadable && !test.Subject.IsFlag()
			if guard.repeat = a.And(base, test.Holds.Is(truth)); !isError || truth == test.Subject.IsError() {
				guard.guessed = true
				c.options = append(c.options, guard)
			}
		}
	}
}

// addProviderLookup lets a read of the provider's records guard a create of the same kind.
func (a *analysis) addProviderLookup(c *check, tests []*trace.Test) {
	for _, create := range a.Ops[c.op.Index:] {
		if create.Kind == trace.ProviderCall && create.Provider == c.op.Provider && create.Call.Class != catalog.Reads && create.Call.Class != catalog.Harmless && !create.Call.TakesKey {
			guard := Guard{Test: c.op, Record: create, Strength: Racy, repeat: c.op.Exists}
			if sameResource(c.op.Call.Call, create.Call.Call) {
				c.options = append(c.options, guard)
				a.addEitherWay(c, guard, tests)
			}
		}
	}
}

// sameResource reports whether a read can show what a create makes. A charge
// on a subscription shows among the transactions, so for it any list will do.
func sameResource(read, create string) bool {
	last := func(call string) string {
		segments := slices.DeleteFunc(strings.Split(call, "/"), func(s string) bool { return s == "*" })
		return segments[len(segments)-1]
	}
	return last(read) == last(create) || !strings.HasSuffix(last(create), "s") && !strings.HasSuffix(read, "*")
}
