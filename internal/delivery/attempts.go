package delivery

import (
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// OnEveryAttempt strengthens a condition so that it holds on every attempt of a job.
// One that gives up by the count of attempts, or by the clock, does so on purpose.
func (e *Entry) OnEveryAttempt(condition logic.Lit) logic.Lit {
	if e.IsWebhook() {
		return condition
	}
	countsAttempts := map[logic.Lit]bool{}
	for _, test := range e.Tests {
		variesByAttempt := test.Subject.IsFresh() || test.Against != nil && test.Against.IsFresh()
		if variesByAttempt && !test.Subject.From(sym.FromStore) {
			for _, atom := range e.Atoms(test.Holds) {
				countsAttempts[atom] = e.Describe(atom).Op == nil
			}
		}
	}
	if len(countsAttempts) == 0 {
		return condition
	}
	return e.And(condition, e.Loosening(logic.True, func(atom logic.Lit) bool { return countsAttempts[atom] })(e.Refused).Not())
}
