package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/client"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the ways in which a request proves who sent it.

// verification gives the conditions under which some signature check passes, and under which one runs.
func verification(e *delivery.Entry) (verified, checked logic.Lit) {
	for _, op := range e.OfKind(sym.Verify) {
		if checked = e.Or(checked, op.When); ignoresVerdict(e, op) {
			continue
		}
		verified = e.Or(verified, e.And(op.When, op.Fails.Not()))
		// One pass cannot show that a loop over several secrets counts its failures.
		if e.TriesSeveral(op) && !op.Loop.Unrolled && e.IfFails(op, op.When, e.Accepted) {
			verified = e.Or(verified, op.When)
		}
	}
	if checked != logic.False {
		verified = e.Any(verified, e.And(checked.Not(), bringsToken(e)), bringsDigest(e))
	}
	return verified, checked
}

// ignoresVerdict recognises a check by the provider, of whose answer nothing but the status decides
// on the work. The provider answers 200 for a forged event too.
func ignoresVerdict(e *delivery.Entry, check *sym.Op) bool {
	if check.Value == nil || !check.Value.From(sym.FromProvider) || check.Value.Kind != sym.Symbol {
		return false
	}
	request := check.Value.Source.Op
	isAnswer := func(v *sym.Value) bool { return v.Source != nil && v.Source.Op == request }
	mayBeVerdict := func(v *sym.Value) bool {
		return v.Type != ir.ErrorType && !client.IsStatus(v) && (v.From(sym.FromOpaque) || v.Contains(sym.FromProvider, isAnswer))
	}
	return !slices.ContainsFunc(e.Tests, func(test *eval.Test) bool {
		return mayBeVerdict(test.Subject) && slices.ContainsFunc(e.Effects, func(effect *delivery.Effect) bool { return e.Decides(test.Holds, e.And(check.When, effect.When)) })
	})
}

// bringsToken is the condition that a header equals a setting, and is known not to be empty.
// Where a route serves several senders, one of them may prove itself so.
func bringsToken(e *delivery.Entry) (brings logic.Lit) {
	for _, test := range e.Tests {
		if test.Against == nil || test.Ordered {
			continue
		}
		header, secret := test.Subject, test.Against
		if !header.From(sym.FromHeader) {
			header, secret = secret, header
		}
		if header.Origins != sym.FromHeader || secret.IsConstant() || !secret.OnlyFrom(sym.FromParam|sym.FromGlobal|sym.FromUnknown) {
			continue
		}
		for _, side := range []*sym.Value{header, secret} {
			if side.Tested {
				brings = e.Or(brings, e.And(test.Holds, side.Emptiness.Not()))
			}
		}
	}
	return brings
}

// bringsDigest is the condition that a part of the request equals a text which is computed from the request and a setting.
// Where a route serves several senders, one of them may sign with a plain hash.
func bringsDigest(e *delivery.Entry) (brings logic.Lit) {
	isDigest := func(v *sym.Value) bool {
		return v.Kind == sym.Derived && v.From(sym.FromRequest) && v.From(sym.FromParam|sym.FromGlobal|sym.FromStore)
	}
	isBrought := func(v *sym.Value) bool {
		return v.From(sym.FromDelivery) && !v.From(sym.FromParam|sym.FromGlobal|sym.FromStore) && !e.Program.Underlying(v.Type).IsNumeric()
	}
	for _, test := range e.Tests {
		if a, b := test.Subject, test.Against; b != nil && !test.Ordered && (isDigest(a) && isBrought(b) || isDigest(b) && isBrought(a)) {
			brings = e.Or(brings, test.Holds)
		}
	}
	return brings
}
