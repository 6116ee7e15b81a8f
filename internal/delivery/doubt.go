package delivery

import (
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file gives code the benefit of the doubt where it decides on something that cannot be read.

// OnEveryAttempt strengthens a condition so that it holds on every attempt of a job.
// One that gives up on its last attempt does so on purpose.
func (e *Entry) OnEveryAttempt(condition logic.Lit) logic.Lit {
	countsAttempts := map[logic.Lit]bool{}
	for _, test := range e.Tests {
		if !e.IsWebhook() && (test.Subject.IsFresh() || test.Against != nil && test.Against.IsFresh()) && !test.Subject.From(sym.FromStore) {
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

// WhateverIsTestedAfter weakens a condition to hold on either outcome of each unreadable test that follows
// an operation: of its error, say, or of the status that was sent.
func (e *Entry) WhateverIsTestedAfter(op *sym.Op, condition logic.Lit) logic.Lit {
	before := map[logic.Lit]bool{}
	for _, atom := range e.Atoms(op.WhenFirst) {
		before[atom] = true
	}
	return e.Loosening(logic.True, func(atom logic.Lit) bool {
		kind := e.Describe(atom).Kind
		return !before[atom] && kind != eval.Failure && kind != eval.Outcome
	})(condition)
}
