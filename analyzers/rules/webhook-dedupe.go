package rules

import (
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/model"
	"github.com/idemlint/idemlint/internal/trace"
)

const claimFirst = "claim the event ID with a unique insert in the work's transaction, and answer a duplicate with 2xx"

var webhookDedupe = Rule{
	ID:      "webhook-dedupe",
	Summary: "A webhook handler repeats its work when an event is delivered again",
	Level:   finding.Error,
	entry: func(m *model.Model, e *model.Entry) (found []finding.Finding) {
		if e.Provider == nil {
			return nil
		}
		for _, effect := range e.Distinct(func(effect *model.Effect) bool { return effect.Kind.Repeatable() && effect.Guard == nil }) {
			found = append(found, *says(onEntry(e, effect.Op, does(effect)+" each time"), finding.Error, claimFirst,
				"%s has no guard before it %s, so each redelivery from %s does so again", e.Name(), does(effect), e.Sender()))
		}
		if len(found) > 0 || m.Open {
			return found
		}
		for _, effect := range e.Effects {
			if doubt := doubtAbout(m, effect); doubt != "" {
				return append(found, *says(onEntry(e, effect.Op, does(effect)+" each time"), finding.Warning, claimFirst,
					"%s %s and %s, so a redelivery from %s may repeat the work", e.Name(), does(effect), doubt, e.Sender()))
			}
		}
		if e.Signal == nil || e.Guarded() {
			return nil
		}
		f := at(model.Blamed(e.Signal), "handler", []finding.Step{arrival(e), step(e.Signal.Place, "the event is taken with no guard")})
		if len(e.Effects) == 0 {
			return append(found, *says(f, finding.Warning, claimFirst, "%s has no guard and no effect yet, so work added to it will run on every redelivery from %s", e.Name(), e.Sender()))
		}
		return append(found, *says(f, finding.Note, "add a guard before any work that is not", "%s has no guard, so a redelivery from %s runs it again, though all that it does is safe to repeat", e.Name(), e.Sender()))
	},
}

// doubtAbout says why an effect is not shown to be safe, or returns "".
func doubtAbout(m *model.Model, effect *model.Effect) string {
	switch {
	case effect.Guard != nil && (effect.Guard.Strength != model.Unreadable || effect.Guard.Backed):
		return ""
	case effect.Guard != nil && effect.Guard.Test != nil && effect.Guard.Test.Access != nil:
		return "no schema shows a unique key behind " + named(effect.Guard.Test) + " before it"
	case effect.Guard != nil:
		return "the check before it cannot be read"
	case effect.Op.Kind == trace.Skipped:
		return "no guard is in view"
	case effect.Kind == model.Opaque:
		return "neither a guard nor that code is in view"
	case effect.Kind == model.MaybeInsert:
		return "neither a guard nor a unique key is in view"
	case effect.Kind == model.HandOff && !m.OtherRoots && !m.ConsumedSafely(effect.Op):
		return "neither a guard nor a unique message ID is in view"
	}
	return ""
}
