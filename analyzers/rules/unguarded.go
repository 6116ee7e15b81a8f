package rules

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file holds what webhook-dedupe and job-dedupe share.

// repeated reports the effects that every redelivery has again.
func repeated(e *delivery.Entry, redelivery string) (found []finding.Finding) {
	effects := effectsThat(e, delivery.Kind.Repeatable, (*delivery.Effect).IsUnguarded)
	claimOf, isReportedAtWork := keylessClaims(e, effects)
	for _, effect := range effects {
		if isReportedAtWork[effect] {
			continue
		}
		way := e.UnguardedWay(effect.Op)
		f := alongWay(e, effect.Op, way, lineToGuard(e, effect, way), does(effect)+" each time", nil)
		if isShared := effect.When != effect.WhenFirst; isShared {
			f.Entries[0].Events, _ = e.EventTypes(effect.When, e.IsUnblocked)
		}
		rated := ofUnguarded(e, effect)
		if check := e.SkippedCheck(effect.Op); check != nil {
			f.Flow = slices.Insert(f.Flow, 1, step(e.SiteOf(check, check.Place), "some runs skip %s", named(check)))
			found = append(found, rated.give(f, "make that check on every way here", "%s guards %s on only some paths, so on the others %s %s again", named(check), named(effect.Op), redelivery, doesNamed(effect)))
			continue
		}
		found = append(found, rated.give(f, guardFor(e, cmp.Or(claimOf[effect], effect)), "nothing guards %s, so %s %s again", named(effect.Op), redelivery, doesNamed(effect)))
	}
	return found
}

// lineToGuard is the effect's own line, unless another way to that line has a
// guard. The fault is then in the last call that this way does not share with it.
func lineToGuard(e *delivery.Entry, effect *delivery.Effect, way sym.Place) sym.Place {
	site := e.SiteOf(effect.Op, way)
	for _, same := range e.Effects {
		if same.Place.Instr != effect.Place.Instr || e.SiteOf(same.Op, same.Place).Instr != site.Instr {
			continue
		}
		guarded := e.GuardedWay(same.Op)
		if guarded.Frame == nil || !same.IsOrdinary() || e.SiteOf(same.Op, guarded).Instr != site.Instr {
			continue
		}
		mine, other := site, e.SiteOf(same.Op, guarded)
		for mine.Instr == other.Instr && mine.Frame.Caller.Frame != nil && other.Frame.Caller.Frame != nil {
			mine, other = ownCaller(e, mine), ownCaller(e, other)
		}
		if !mine.Frame.Middleware && !mine.Frame.Func.Generated() {
			return mine
		}
	}
	return site
}

// ownCaller is the call of a place's function. It passes over a helper that runs whatever
// function it is handed, as for a transaction, since no guard could go there.
func ownCaller(e *delivery.Entry, p sym.Place) sym.Place {
	p = p.Frame.Caller
	for e.Program.TakesFunc(p.Frame.Func) && p.Frame.Caller.Frame != nil {
		p = p.Frame.Caller
	}
	return p
}

// stableID names what a guard should be keyed on.
func stableID(e *delivery.Entry) string {
	if e.IsWebhook() {
		return "the event's ID"
	}
	if e.IsClient {
		return "the payment's ID"
	}
	return "a stable ID in the message"
}

func claimFirst(e *delivery.Entry) string {
	return "claim " + stableID(e) + " with a unique insert in the work's transaction, and treat a duplicate as done"
}

// guardFor advises a guard that fits an effect. What leaves the database cannot join its transaction.
func guardFor(e *delivery.Entry, effect *delivery.Effect) string {
	switch {
	case effect.Kind == delivery.Insert && !effect.Access.KeyValue, effect.Kind == delivery.MaybeInsert:
		return "store " + stableID(e) + " in a unique column of " + effect.Access.Table + ", and treat its conflict as done"
	case effect.Access != nil && !effect.Access.KeyValue, effect.Kind == delivery.Opaque:
		return claimFirst(e)
	case effect.Op.Kind == sym.Mail || effect.Op.Kind == sym.Post:
		return "send it under an idempotency key made from " + stableID(e) + ", or claim that ID first and release it if the send fails"
	}
	return "claim " + stableID(e) + " first, and release it if this fails"
}
