package guard

import (
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Analysis answers questions about one trace. It is not safe for concurrent use.
type Analysis struct {
	*effect.Trace
	Tables *Tables
	// Horizon is how long the sender keeps retrying; zero if that is not known.
	Horizon time.Duration
	// Checks lists the tests that may be guards, in program order.
	Checks []*Check
	// InNormalRun rewrites a condition for a run in which nothing goes wrong.
	InNormalRun func(logic.Lit) logic.Lit

	checksOn                  map[logic.Lit][]*Check
	testsOn                   map[logic.Lit]*eval.Test
	blockages, plainBlockages map[logic.Lit]blockage
	blocked                   map[logic.Lit]bool
	guards                    map[*sym.Op]*Guard
	plain                     map[*sym.Op][]Guard
	answers                   map[[2]logic.Lit]bool
	// hasDatabase is the condition that no pool is nil. A lookup that only that would skip is still a guard.
	hasDatabase logic.Lit
	// impossible holds the conflicts, hits and outcomes of tests that cannot happen.
	impossible   map[logic.Lit]bool
	kindTests    []kindTest
	grown        []storedList
	caches       map[string]bool
	taken        map[*sym.Op]logic.Lit
	committed    map[*sym.Op]logic.Lit
	transactions map[*sym.Op]*transaction
	columnWrites map[tableColumn][]columnWrite
	locks        map[*sym.Op][]*sym.Op
	mentions     map[logic.Lit]func(logic.Lit) bool
	writes       map[string][]*sym.Op
	byKind       map[sym.OpKind][]*sym.Op
}

// New analyses a trace.
func New(t *effect.Trace, tables *Tables) *Analysis {
	a := &Analysis{
		Trace: t, Tables: tables,
		checksOn: map[logic.Lit][]*Check{}, blockages: map[logic.Lit]blockage{}, plainBlockages: map[logic.Lit]blockage{}, guards: map[*sym.Op]*Guard{}, plain: map[*sym.Op][]Guard{},
		blocked: map[logic.Lit]bool{}, answers: map[[2]logic.Lit]bool{}, impossible: map[logic.Lit]bool{}, caches: map[string]bool{},
		taken:    map[*sym.Op]logic.Lit{},
		mentions: map[logic.Lit]func(logic.Lit) bool{}, locks: map[*sym.Op][]*sym.Op{}, columnWrites: map[tableColumn][]columnWrite{}, transactions: map[*sym.Op]*transaction{}, committed: map[*sym.Op]logic.Lit{}, writes: map[string][]*sym.Op{}, byKind: map[sym.OpKind][]*sym.Op{},
	}
	for _, op := range t.Ops {
		a.index(op)
	}
	// A hit in a cache of stored rows changes nothing, so every lookup there is taken to miss.
	for _, op := range a.byKind[sym.StoreAccess] {
		if a.InCache(op) {
			a.impossible[op.Exists] = true
		}
	}
	a.ruleOutEmptyIDs()
	a.ruleOutMissingPools()
	a.ruleOutUnpaidKinds()
	a.InNormalRun = t.Assuming(a.without(t.Normal))
	a.findChecks()
	return a
}

func (a *Analysis) index(op *sym.Op) {
	a.byKind[op.Kind] = append(a.byKind[op.Kind], op)
	if op.Kind == sym.Commit && op.Tx != nil {
		for _, tx := range a.begins(op.Tx) {
			a.committed[tx] = a.Or(a.committed[tx], a.And(op.When, op.Fails.Not()))
		}
	}
	if !op.IsWrite() {
		return
	}
	table := op.Access.Table
	a.writes[table] = append(a.writes[table], op)
	if op.IsInsert() && (op.Access.Replaces || a.Tables.UniquenessOf(op) == NeverConflicts) {
		a.impossible[op.Exists] = true
	}
	if op.IsInsert() && MayBeCache(op) && op.Access.Set[1].Value.IsCopy() {
		a.caches[table] = true
	}
}

// OfKind lists the operations of a kind.
func (a *Analysis) OfKind(kind sym.OpKind) []*sym.Op { return a.byKind[kind] }

// WritesTo lists the writes to a table.
func (a *Analysis) WritesTo(table string) []*sym.Op { return a.writes[table] }

// InCache reports whether an operation uses a key-value family that holds copies of stored rows.
func (a *Analysis) InCache(op *sym.Op) bool { return MayBeCache(op) && a.caches[op.Access.Table] }

// CanFind reports whether an operation can meet a row, key or entity that is already there.
func (a *Analysis) CanFind(op *sym.Op) bool {
	return op.Exists != logic.False && !a.impossible[op.Exists]
}

// without takes from a description of runs the outcomes that cannot happen.
func (a *Analysis) without(run logic.Given) logic.Given {
	return func(atom logic.Lit) logic.Lit {
		if a.impossible[atom] {
			return logic.False
		}
		if a.impossible[atom.Not()] {
			return logic.True
		}
		return run(atom)
	}
}

// Normally reports whether conditions can all hold in a run in which nothing goes wrong.
// A series of questions is quicker if they have the same first condition.
func (a *Analysis) Normally(conditions ...logic.Lit) bool {
	question := [2]logic.Lit{a.InNormalRun(conditions[0]), logic.True}
	for _, condition := range conditions[1:] {
		question[1] = a.And(question[1], a.InNormalRun(condition))
	}
	answer, ok := a.answers[question]
	if !ok {
		answer = a.PossibleWith(question[0], question[1])
		a.answers[question] = answer
	}
	return answer
}

// IfFails reports whether conditions can all hold in a run in which one operation fails, and nothing else goes wrong.
func (a *Analysis) IfFails(op *sym.Op, conditions ...logic.Lit) bool {
	return a.Possible(a.All(conditions...), a.failing(op))
}

// IfErrs is IfFails by the code alone, whatever the database then does with the transaction.
func (a *Analysis) IfErrs(op *sym.Op, conditions ...logic.Lit) bool {
	return a.Possible(a.All(conditions...), a.without(a.Failing(op)))
}

// failing describes such a run. A write that fails takes its transaction's commit with it, where the database has it so.
func (a *Analysis) failing(op *sym.Op) logic.Given {
	run := a.without(a.Failing(op))
	changesRows := op.IsWrite() || op.Kind == sym.Publish || op.Kind == sym.NoChange
	if op.Tx == nil || !changesRows || a.Tables.commitsWithout(op) {
		return run
	}
	return func(atom logic.Lit) logic.Lit {
		if described := a.Describe(atom); described.Kind == eval.Failure && described.Op.Kind == sym.Commit && a.ShareTransaction(op, described.Op) {
			return logic.True
		}
		return run(atom)
	}
}

// InFailingRun rewrites a condition for such a run.
func (a *Analysis) InFailingRun(op *sym.Op, condition logic.Lit) logic.Lit {
	return a.Assuming(a.failing(op))(condition)
}

// RunsWith reports whether a normal run that reaches an operation can also reach another.
func (a *Analysis) RunsWith(op, other *sym.Op) bool {
	reached, also := a.InNormalRun(op.WhenFirst), a.InNormalRun(other.When)
	if a.Entails(reached, also) {
		return a.Normally(op.WhenFirst)
	}
	return !a.Excludes(reached, also) && a.Normally(op.WhenFirst, other.When)
}

// Needs reports whether a normal run that meets a condition has run an operation.
func (a *Analysis) Needs(condition logic.Lit, op *sym.Op) bool {
	return !a.Normally(condition, op.When.Not())
}

// Decides reports whether a normal run that meets a condition does so on only one outcome of a test.
func (a *Analysis) Decides(test, condition logic.Lit) bool {
	return a.Normally(condition, test) != a.Normally(condition, test.Not())
}

// AnyTestIn reports whether a condition, in a normal run, mentions a test that is wanted.
func (a *Analysis) AnyTestIn(condition logic.Lit, wanted func(*eval.Test) bool) bool {
	if a.testsOn == nil {
		a.testsOn = map[logic.Lit]*eval.Test{}
		for _, test := range a.Tests {
			a.testsOn[a.atomOf(test)] = test
		}
	}
	return slices.ContainsFunc(a.Atoms(a.InNormalRun(condition)), func(atom logic.Lit) bool {
		return a.testsOn[atom] != nil && wanted(a.testsOn[atom])
	})
}

// MentionsTest reports whether a condition, in a normal run, mentions one test. Questions about that test share their work.
func (a *Analysis) MentionsTest(condition logic.Lit, test *eval.Test) bool {
	return a.mentioning(a.atomOf(test))(a.InNormalRun(condition))
}

func (a *Analysis) mentioning(atom logic.Lit) func(logic.Lit) bool {
	if a.mentions[atom] == nil {
		a.mentions[atom] = a.Mentioning(func(other logic.Lit) bool { return other == atom })
	}
	return a.mentions[atom]
}

// atomOf is the last atom that a test mentions. The others are those of earlier tests of its subject.
func (a *Analysis) atomOf(test *eval.Test) logic.Lit {
	if context, more := a.Circuit.Inputs(test.Holds); context != logic.False {
		return more.Positive()
	}
	return test.Holds.Positive()
}
