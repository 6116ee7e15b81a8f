package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

var overlappingEvents = Rule{
	ID:      "overlapping-events",
	Summary: "Two event types that come for one payment each add the same value",
	Level:   finding.Error,
	entry: func(_ *discover.Model, e *delivery.Entry) (found []finding.Finding) {
		if !e.IsWebhook() {
			return nil
		}
		var reported []string
		grants := grantsOf(e)
		for i, second := range grants {
			first := slices.IndexFunc(grants[:i], func(first grant) bool {
				return !slices.Contains(reported, does(first.Effect)) && overlap(e, first, second)
			})
			if first < 0 {
				continue
			}
			other := grants[first]
			reported = append(reported, does(second.Effect))
			f := onEffect(e, second.Effect, second.Place, does(second.Effect)+" on "+second.event, step(e.SiteOf(other.Op, other.Place), "%s on %s", does(other.Effect), other.event))
			f.Entries[0].Events = slices.Sorted(slices.Values([]string{other.event, second.event}))
			found = append(found, levels{finding.Error, finding.Warning}.give(f, "do this on one of the two types, or claim the ID of the payment that both carry",
				"%s sends both %s and %s for one payment, each with its own event ID, and each %s", e.SenderName(), other.event, second.event, does(second.Effect)))
		}
		return found
	},
}

// grant is an effect that adds value, on one type of event.
type grant struct {
	*delivery.Effect
	event string
}

// grantsOf leaves out the effects with no guard at all. The guard that webhook-dedupe asks for comes first.
func grantsOf(e *delivery.Entry) (grants []grant) {
	mayOverlap := func(event string) bool { return e.Provider.OverlapOf(event, event) != nil }
	if !slices.ContainsFunc(e.NamedTypes(), mayOverlap) {
		return nil
	}
	addsValue := func(effect *delivery.Effect) bool {
		if effect.Kind == delivery.Safe {
			return effect.IsLedgerEntryOfEvent() && effect.IsOrdinary()
		}
		isAmount := effect.Kind != delivery.Insert || effect.StoresAmount()
		return isAmount && effect.IsOrdinary() && e.IsGuarded(effect.Op) && effect.Stake() == delivery.Value
	}
	mayAdd := func(k delivery.Kind) bool {
		return k == delivery.Increment || k == delivery.Insert || k == delivery.Safe
	}
	for _, effect := range effectsThat(e, mayAdd, addsValue) {
		types, _ := e.EventTypes(effect.When, nil)
		for _, event := range types {
			if mayOverlap(event) {
				grants = append(grants, grant{effect, event})
			}
		}
	}
	return grants
}

func overlap(e *delivery.Entry, a, b grant) bool {
	pair := e.Provider.OverlapOf(a.event, b.event)
	if pair == nil || a.event == b.event || does(a.Effect) != does(b.Effect) {
		return false
	}
	// One branch for both types of one object puts each payment to the same tests twice.
	isTestedAlike := pair.SameObject && a.Effect == b.Effect
	if !isTestedAlike && (leavesSomeOut(e, a, pair) || leavesSomeOut(e, b, pair)) {
		return false
	}
	isShared := func(test *sym.Op) bool { return mayBeShared(e, test, pair, a.event, b.event) }
	return !e.IsGuardedBy(a.Op, isShared) && !e.IsGuardedBy(b.Op, isShared)
}

// leavesSomeOut reports whether a grant rests on a field that tells the payments of one event type from another's.
func leavesSomeOut(e *delivery.Entry, g grant, pair *catalog.Overlap) bool {
	reached := e.And(g.When, e.HasType(g.event))
	for _, test := range e.Tests {
		if !e.ReadsField(test.Subject, pair.ApartBy) {
			continue
		}
		if outcome, isKnown := outcomeIfShared(e, test, pair); isKnown {
			reached = e.And(reached, outcome)
		} else if !e.Normally(reached, test.Holds) || !e.Normally(reached, test.Holds.Not()) {
			return true
		}
	}
	return !e.Normally(reached)
}

// outcomeIfShared is how a comparison with a constant comes out for a payment that comes as both types.
func outcomeIfShared(e *delivery.Entry, test *eval.Test, pair *catalog.Overlap) (outcome logic.Lit, isKnown bool) {
	if test.Subject.Kind != sym.Symbol || test.Ordered || test.Against == nil || test.Against.Unboxed().Kind != sym.Text {
		return logic.False, false
	}
	for field, value := range pair.SharedWhen {
		if e.ReadsField(test.Subject, []string{field}) {
			return test.Holds.Is(test.Against.Unboxed().Text == value), true
		}
	}
	return logic.False, false
}

// mayBeShared reports whether a check can have one key on both types of event.
func mayBeShared(e *delivery.Entry, test *sym.Op, pair *catalog.Overlap, a, b string) bool {
	if test.Access == nil {
		return true
	}
	key := sym.Derive(e.Tables.KeyOf(test)...)
	if e.HoldsOnType(key, a, e.IsEventsID) || e.HoldsOnType(key, b, e.IsEventsID) || e.HoldsOnType(key, a, e.IsType) {
		return false
	}
	return pair.SameObject || !e.HoldsOnType(key, a, e.IsObjectsID) || !e.HoldsOnType(key, b, e.IsObjectsID)
}
