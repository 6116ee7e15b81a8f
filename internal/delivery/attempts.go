package delivery

import (
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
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
		if measuresAttempts(test) {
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

// measuresAttempts recognises a test of the attempt's number, or a comparison with a deadline.
func measuresAttempts(test *eval.Test) bool {
	compared := test.Subject
	if test.Against != nil {
		compared = sym.Derive(test.Subject, test.Against)
	}
	isAttempt := func(v *sym.Value) bool { return v.Kind == sym.Symbol && v.Source.PerDelivery }
	isOrder := test.Ordered || test.Subject.Type == ir.BoolType
	return !test.Subject.From(sym.FromStore) && compared.IsFresh() && (isOrder || compared.Contains(sym.FromFresh, isAttempt))
}
