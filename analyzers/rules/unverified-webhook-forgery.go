package rules

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// forgery is a way to act on an event whose signature was not checked.
type forgery struct {
	// effect is nil where the handler has none yet.
	effect *sym.Op
	// check is the signature check, if there is one; skipped means that it can
	// be passed by, and not that its result is ignored.
	check   *sym.Op
	skipped bool
	// switched means that it works only once an operator has set a switch.
	switched bool
}

// forgeryOf returns how a forged event is acted on, or nil.
func forgeryOf(e *delivery.Entry) *forgery {
	check := e.Verification()
	if e.Signal == nil || check == nil && needsNoSignature(e) {
		return nil
	}
	if !e.HasEffects() && check == nil && e.First((*sym.Op).ReadsProvider) == nil {
		return &forgery{}
	}
	verified, checked := verification(e)
	withAnySignature := e.Assuming(func(atom logic.Lit) logic.Lit {
		if op := e.Describe(atom).Op; op != nil && op.Kind == sym.Verify {
			return atom
		}
		return e.Normal(atom)
	})
	forged := withAnySignature(e.And(e.Or(e.Received, skipsOwnCheck(e, check)), verified.Not()))
	// One question settles a handler that verifies, however many effects it has.
	if !e.Possible(e.And(forged, withAnySignature(anyActionOnEvent(e, check))), nil) {
		return nil
	}
	byDefault := withAnySignature(defaultSettings(e, verified))
	var onceSwitched *forgery
	for _, effect := range e.Effects {
		reached := e.And(forged, withAnySignature(effect.When))
		if !actsOnEvent(e, effect, check) || !e.Possible(reached, nil) || mayLogRejection(e, effect) {
			continue
		}
		if !isOrdinaryWork(e, effect) || effect.IsBookkeeping() || actsOnFetched(e, effect.Op) || isBehindOpaqueCheck(e, effect.Op) {
			continue
		}
		found := &forgery{effect: effect.Op, check: nearestCopy(e, check, effect.Op), switched: !e.Possible(e.And(reached, byDefault), nil)}
		if !found.switched {
			reached = e.And(reached, byDefault)
		}
		found.skipped = e.Possible(e.And(reached, withAnySignature(checked.Not())), nil)
		if !found.switched {
			return found
		}
		onceSwitched = cmp.Or(onceSwitched, found)
	}
	return onceSwitched
}

// skipsOwnCheck is the condition that the signature or the secret is empty, where nothing else is then asked of
// a request. A sender that only its check shows has no other mark; a route that asks for something else has other users.
func skipsOwnCheck(e *delivery.Entry, check *sym.Op) (skips logic.Lit) {
	if check == nil || e.Signal.Kind != sym.Verify || check.Value == nil {
		return logic.False
	}
	acts := e.InNormalRun(anyActionOnEvent(e, check))
	for _, test := range e.Tests {
		if test.Against != nil || !check.Value.Holds(test.Subject) || e.Normally(check.When, test.Holds) {
			continue
		}
		given := func(isEmpty bool) logic.Lit {
			return e.Assuming(func(atom logic.Lit) logic.Lit {
				if atom == test.Holds {
					return logic.Of(isEmpty)
				}
				return atom
			})(acts)
		}
		if !e.Possible(e.And(given(false), given(true).Not()), nil) {
			skips = e.Or(skips, test.Holds)
		}
	}
	return skips
}

// nearestCopy picks the last copy of a check before an effect. Middleware with two ways on runs all that follows twice.
func nearestCopy(e *delivery.Entry, check, effect *sym.Op) *sym.Op {
	for _, op := range slices.Backward(e.OfKind(sym.Verify)) {
		if check != nil && op.Place.Instr == check.Place.Instr && op.Precedes(effect) {
			return op
		}
	}
	return check
}

// defaultSettings is the condition that no switch is set. A switch is a setting that can be left
// empty while events are still verified and handled. A secret is none, nor is a flag that turns the check on.
func defaultSettings(e *delivery.Entry, verified logic.Lit) logic.Lit {
	if verified == logic.False {
		return logic.True
	}
	var acts, unset []logic.Lit
	for _, effect := range e.Effects {
		acts = append(acts, effect.When)
	}
	handled := e.And(verified, e.Any(acts...))
	decisive := map[logic.Lit]bool{}
	for _, atom := range slices.Concat(e.Atoms(verified), e.Atoms(e.Any(acts...))) {
		decisive[atom] = true
	}
	for _, test := range e.Tests {
		ifEmpty, ok := outcomeIfUnset(test)
		if ok && slices.ContainsFunc(e.Atoms(ifEmpty), func(atom logic.Lit) bool { return decisive[atom] }) && e.Normally(handled, ifEmpty) {
			unset = append(unset, ifEmpty)
		}
	}
	// Settings that stand in for each other, as two secrets do, cannot all be left empty.
	if all := e.All(unset...); e.Normally(handled, all) {
		return all
	}
	return logic.True
}

// outcomeIfUnset gives the outcome of a test of the program's settings, where the setting is empty.
func outcomeIfUnset(test *eval.Test) (outcome logic.Lit, testsSetting bool) {
	if !test.Subject.OnlyFrom(sym.FromParam|sym.FromGlobal|sym.FromUnknown) || test.Ordered {
		return logic.False, false
	}
	if test.Against == nil {
		return test.Holds, true
	}
	return test.Holds.Not(), test.Against.IsConstant()
}

func anyActionOnEvent(e *delivery.Entry, check *sym.Op) logic.Lit {
	var actions []logic.Lit
	for _, effect := range e.Effects {
		if actsOnEvent(e, effect, check) {
			actions = append(actions, effect.When)
		}
	}
	return e.Any(actions...)
}

func actsOnEvent(e *delivery.Entry, effect *delivery.Effect, check *sym.Op) bool {
	// What comes before the check and takes nothing from the event prepares it, as by loading the secret.
	isOnWayToCheck := check != nil && slices.ContainsFunc(e.OfKind(sym.Verify), func(same *sym.Op) bool {
		return same.Place.Instr == check.Place.Instr && effect.Precedes(same) && !e.Excludes(effect.When, same.When)
	})
	isBehindHandler := isOnWayToCheck && check.Place.Frame.Middleware && !effect.Place.Frame.Middleware
	// Until something shows whose request it is, its data is not yet known as an event's.
	updatesEarly := effect.IsUpdate() && effect.Origins()&sym.FromRequest != 0 && effect.Precedes(e.Signal)
	takesFromEvent := effect.Origins()&sym.FromEvent != 0 || updatesEarly
	if isOnWayToCheck && !isBehindHandler && !takesFromEvent {
		return false
	}
	switch effect.Kind {
	case delivery.Record:
		return false
	case delivery.Opaque:
		isStatementOnRequest := check == nil && effect.Op.Kind == sym.Unreadable && effect.Value.From(sym.FromRequest)
		return effect.Value.From(sym.FromEvent) || isStatementOnRequest
	}
	return !effect.InMemory || effect.Kind == delivery.Increment
}

// isOrdinaryWork tells the handler's work from what it does only about a failure, such as an alert.
func isOrdinaryWork(e *delivery.Entry, effect *delivery.Effect) bool {
	return slices.ContainsFunc(e.Effects, func(same *delivery.Effect) bool {
		return same.Place.Instr == effect.Place.Instr && same.Place.Blamed().Instr == effect.Place.Blamed().Instr && e.Normally(same.When)
	})
}

// mayLogRejection recognises work that is not in view, and that only a failure runs.
func mayLogRejection(e *delivery.Entry, effect *delivery.Effect) bool {
	return effect.Kind == delivery.Opaque && !e.Normally(effect.When)
}

// actsOnFetched reports whether an effect needs the provider's own copy, and takes its data or its cue from that.
func actsOnFetched(e *delivery.Entry, effect *sym.Op) bool {
	fetched := logic.False
	var sent []*sym.Value
	for _, op := range e.OfKind(sym.ProviderCall) {
		if op.ReadsProvider() && op.MayPrecede(effect) {
			fetched, sent = e.Or(fetched, op.When), append(sent, op.Value)
		}
	}
	if fetched == logic.False || e.Normally(effect.When, fetched.Not()) {
		return false
	}
	// It may take from the body only the ID by which the copy was fetched, and a time to note.
	data := slices.DeleteFunc(effect.Data(), func(v *sym.Value) bool { return v.Type.Deref() == ir.TimeType })
	isUnfetched := func(input sym.Alternative) bool { return !sym.Derive(sent...).Holds(input.Value) }
	return !slices.ContainsFunc(e.Inputs(sym.Derive(data...), sym.FromRequest), isUnfetched)
}

// isBehindOpaqueCheck reports whether code that is not in view, and was handed the signature, must agree first.
func isBehindOpaqueCheck(e *delivery.Entry, effect *sym.Op) bool {
	return slices.ContainsFunc(e.Tests, func(test *eval.Test) bool {
		source := test.Subject.Source
		if source == nil || source.Op == nil || source.Op.Kind != sym.Opaque {
			return false
		}
		handed := source.Op.Value
		return handed.From(sym.FromHeader|sym.FromRequest) && !handed.From(sym.FromEvent) && e.Decides(test.Holds, effect.When)
	})
}
