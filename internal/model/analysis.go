package model

import (
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/trace"
)

// analysis answers questions about one trace.
type analysis struct {
	*trace.Trace
	model *Model
	// horizon is how long the sender keeps retrying, in hours.
	horizon int

	checks    []*check
	checksOn  map[logic.Lit][]*check
	blockages map[logic.Lit]blockage
	// smooth rewrites a condition for a run in which nothing goes wrong.
	smooth  func(logic.Lit) logic.Lit
	answers map[logic.Lit]bool
	// never holds the atoms of conflicts that cannot happen.
	never     map[logic.Lit]bool
	caches    map[string]bool
	committed map[*trace.Op]logic.Lit
	writes    map[string][]*trace.Op
	guards    map[*trace.Op]*Guard
}

func (m *Model) analyse(t *trace.Trace) *analysis {
	a := &analysis{
		Trace: t, model: m,
		never: map[logic.Lit]bool{}, committed: map[*trace.Op]logic.Lit{},
		writes: map[string][]*trace.Op{}, guards: map[*trace.Op]*Guard{},
	}
	for _, op := range t.Ops {
		switch {
		case op.Kind == trace.Commit && op.Tx != nil:
			a.committed[op.Tx] = t.Or(a.committed[op.Tx], t.And(op.When, op.Fails.Not()))
		case isWrite(op):
			a.writes[op.Access.Table] = append(a.writes[op.Access.Table], op)
			if op.Access.Verb == sqltext.Insert && m.uniquenessOf(op) == notUnique {
				a.never[op.Exists] = true
			}
		}
	}
	a.findCaches()
	a.smooth, a.answers = t.Assuming(a.given(nil)), map[logic.Lit]bool{}
	a.findChecks()
	a.checksOn, a.blockages = map[logic.Lit][]*check{}, map[logic.Lit]blockage{}
	for i, c := range a.checks {
		c.index = i
		for _, atom := range slices.Compact(slices.Sorted(slices.Values(c.atoms))) {
			a.checksOn[atom] = append(a.checksOn[atom], c)
		}
	}
	return a
}

// findCaches finds the key-value families that hold copies of stored rows. A
// hit there changes nothing, so every lookup is taken to miss.
func (a *analysis) findCaches() {
	a.caches = map[string]bool{}
	for _, op := range a.Ops {
		if isCache(op) && op.Access.Verb == sqltext.Insert && op.Access.Set[1].Value.IsCopy() {
			a.caches[op.Access.Table] = true
		}
	}
	for _, op := range a.Ops {
		if a.inCache(op) {
			a.never[op.Exists] = true
		}
	}
}

func (a *analysis) inCache(op *trace.Op) bool { return isCache(op) && a.caches[op.Access.Table] }

// given describes a run in which nothing goes wrong, except that failing, if set, fails.
func (a *analysis) given(failing *trace.Op) logic.Given {
	smooth := a.Smooth(failing)
	return func(atom logic.Lit) logic.Lit {
		if a.never[atom] {
			return logic.False
		}
		return smooth(atom)
	}
}

// possible asks whether conditions can all hold in such a run.
func (a *analysis) possible(failing *trace.Op, conditions ...logic.Lit) bool {
	if failing != nil {
		return a.Possible(a.All(conditions...), a.given(failing))
	}
	goal := logic.True
	for _, condition := range conditions {
		goal = a.And(goal, a.smooth(condition))
	}
	answer, ok := a.answers[goal]
	if !ok {
		answer = a.Possible(goal, nil)
		a.answers[goal] = answer
	}
	return answer
}

// lasting is the condition under which an operation runs and is not rolled back.
func (a *analysis) lasting(op *trace.Op) logic.Lit {
	if committed, ok := a.committed[op.Tx]; ok {
		return a.And(op.When, committed)
	}
	return op.When
}
