package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/guard"
)

const claimFirst = "claim the event ID with a unique insert in the work's transaction, and answer a duplicate with 2xx"

var webhookDedupe = Rule{
	ID:      "webhook-dedupe",
	Summary: "A webhook handler repeats its work when an event is delivered again",
	Level:   finding.Error,
	entry: func(m *discover.Model, e *delivery.Entry) (found []finding.Finding) {
		if !e.IsWebhook() {
			return nil
		}
		for _, effect := range e.Distinct(func(effect *delivery.Effect) bool { return effect.IsUnguarded() && !effect.IsBookkeeping() }) {
			found = append(found, *worded(onUnguarded(e, effect), finding.Error, claimFirst,
				"%s has no guard before it %s, so each redelivery from %s does so again", e.Name(), does(effect), e.SenderName()))
		}
		if len(found) > 0 || m.Open {
			return found
		}
		for _, effect := range e.Effects {
			if doubt := doubtAbout(m, effect); doubt != "" && !effect.IsBookkeeping() {
				return append(found, *worded(onEntry(e, effect.Op, does(effect)+" each time"), finding.Warning, claimFirst,
					"%s %s and %s, so a redelivery from %s may repeat the work", e.Name(), does(effect), doubt, e.SenderName()))
			}
		}
		if i := slices.IndexFunc(e.Effects, (*delivery.Effect).IsUnguarded); i >= 0 {
			return append(found, *worded(onUnguarded(e, e.Effects[i]), finding.Note, claimFirst,
				"%s has no guard before it %s, so each redelivery from %s repeats that bookkeeping", e.Name(), does(e.Effects[i]), e.SenderName()))
		}
		if e.Signal == nil || e.Guarded() {
			return nil
		}
		f := at(e.Signal.Place.Blamed(), "handler", []finding.Step{arrival(e), step(e.Signal.Place, "the event is taken with no guard")})
		if len(e.Effects) == 0 {
			return append(found, *worded(f, finding.Warning, claimFirst, "%s has no guard and no effect yet, so work added to it will run on every redelivery from %s", e.Name(), e.SenderName()))
		}
		return append(found, *worded(f, finding.Note, "add a guard before any work that is not", "%s has no guard, so a redelivery from %s runs it again, though all that it does is safe to repeat", e.Name(), e.SenderName()))
	},
}

// doubtAbout says why an effect is not shown to be safe, or returns "".
func doubtAbout(m *discover.Model, effect *delivery.Effect) string {
	switch {
	case effect.Guard() != nil && (effect.Guard().Strength != guard.Unreadable || effect.Guard().Backed):
		return ""
	case effect.Guard() != nil && effect.Guard().Test != nil && effect.Guard().Test.Access != nil:
		return "no schema shows a unique key behind " + named(effect.Guard().Test) + " before it"
	case effect.Guard() != nil:
		return "the check before it cannot be read"
	case effect.Kind == delivery.Opaque:
		return "neither a guard nor that code is in view"
	case effect.Kind == delivery.MaybeInsert:
		return "neither a guard nor a unique key is in view"
	case effect.Kind == delivery.HandOff && !m.OtherRoots && !m.ConsumedSafely(effect.Op):
		return "neither a guard nor a unique message ID is in view"
	}
	return ""
}
