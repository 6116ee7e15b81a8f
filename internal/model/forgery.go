package model

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/trace"
)

// Forgery is a way to act on an event whose signature was not checked.
type Forgery struct {
	// Effect is nil where the handler has none yet.
	Effect *trace.Op
	// Check is the signature check, if there is one; Skipped means that it can
	// be passed by, and not that its result is ignored.
	Check   *trace.Op
	Skipped bool
}

// Verification returns the entry's first signature check, or nil.
func (e *Entry) Verification() *trace.Op {
	if i := slices.IndexFunc(e.Ops, func(op *trace.Op) bool { return op.Kind == trace.Verify }); i >= 0 {
		return e.Ops[i]
	}
	return nil
}

// Forgery returns how a forged event is acted on, or nil.
func (e *Entry) Forgery() *Forgery {
	verified, checked := logic.False, logic.False
	for _, op := range e.Ops {
		if op.Kind == trace.Verify {
			verified, checked = e.Or(verified, e.And(op.When, op.Fails.Not())), e.Or(checked, op.When)
			// One pass cannot show that a loop over several secrets counts its failures.
			if op.Loop != nil && !op.Loop.Unrolled && e.LeavesOn(op.Loop, op) && e.possible(op, op.When, e.Refused) && e.possible(op, op.When, e.Accepted) {
				verified = e.Or(verified, op.When)
			}
		}
	}
	smooth := e.Smooth(nil)
	forged := func(conditions ...logic.Lit) bool {
		return e.Possible(e.And(e.All(conditions...), verified.Not()), func(atom logic.Lit) logic.Lit {
			if op := e.Describe(atom).Op; op != nil && op.Kind == trace.Verify {
				return atom
			}
			return smooth(atom)
		})
	}
	if e.Signal == nil {
		return nil
	}
	if len(e.Effects) == 0 && e.Verification() == nil && e.refetch() == nil {
		return &Forgery{}
	}
	for _, effect := range e.Effects {
		if check := e.Verification(); check != nil && effect.Index < check.Index && dataOf(effect.Op)&trace.FromEvent == 0 {
			continue // it prepares the check, as by loading the secret
		}
		if effect.Kind != Record && effect.Kind != Opaque && !effect.InMemory || effect.Kind == Increment || effect.Kind == Opaque && effect.Value.Origins&trace.FromEvent != 0 {
			if e.runsSmoothly(effect) && forged(effect.When, e.received) && !e.actsOnFetched(effect.Op) && !e.behindOpaqueCheck(effect.Op) {
				return &Forgery{effect.Op, e.Verification(), forged(effect.When, e.received, checked.Not())}
			}
		}
	}
	return nil
}

// runsSmoothly tells the handler's work from what it does only about a failure, such as an alert.
func (e *Entry) runsSmoothly(effect *Effect) bool {
	return slices.ContainsFunc(e.Effects, func(same *Effect) bool {
		return same.Place.Instr == effect.Place.Instr && Blamed(same.Op).Instr == Blamed(effect.Op).Instr && e.possible(nil, same.When)
	})
}

func (e *Entry) refetch() *trace.Op {
	if i := slices.IndexFunc(e.Ops, func(op *trace.Op) bool { return op.Kind == trace.ProviderCall && op.Call.Class == catalog.Reads }); i >= 0 {
		return e.Ops[i]
	}
	return nil
}

// actsOnFetched reports whether an effect needs the provider's own copy, and takes its data or its cue from that.
func (e *Entry) actsOnFetched(effect *trace.Op) bool {
	fetched := logic.False
	var fetches []*trace.Op
	for _, op := range e.Ops[:effect.Index] {
		if op.Kind == trace.ProviderCall && op.Call.Class == catalog.Reads {
			fetched, fetches = e.Or(fetched, op.When), append(fetches, op)
		}
	}
	if fetched == logic.False || e.possible(nil, effect.When, fetched.Not()) {
		return false
	}
	// The one thing that it may take from the body is the ID by which the copy was fetched.
	for _, v := range valuesOf(effect) {
		for _, input := range e.Inputs(v, trace.FromRequest) {
			if !slices.ContainsFunc(fetches, func(fetch *trace.Op) bool { return fetch.Value.Holds(input.Value) }) {
				return false
			}
		}
	}
	return true
}

// behindOpaqueCheck reports whether code that is not in view, and was handed the signature, must agree first.
func (e *Entry) behindOpaqueCheck(effect *trace.Op) bool {
	return e.gatedBy(effect, func(test *trace.Test) bool {
		source := test.Subject.Source
		return source != nil && source.Op != nil && source.Op.Kind == trace.Opaque && source.Op.Value.Origins&(trace.FromHeader|trace.FromRequest) != 0 && source.Op.Value.Origins&trace.FromEvent == 0
	})
}

func (e *Entry) gatedBy(effect *trace.Op, wanted func(*trace.Test) bool) bool {
	return slices.ContainsFunc(e.Tests, func(test *trace.Test) bool {
		return wanted(test) && (!e.possible(nil, effect.When, test.Holds) || !e.possible(nil, effect.When, test.Holds.Not()))
	})
}
