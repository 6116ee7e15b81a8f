package rules

import (
	"fmt"
	"time"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/sym"
)

var forgetfulDedupe = Rule{
	ID:      "forgetful-dedupe",
	Summary: "The only guard before an effect lives in memory, or expires before retries end",
	Level:   finding.Warning,
	entry: func(m *discover.Model, e *delivery.Entry) (found []finding.Finding) {
		for _, effect := range weaklyGuarded(e, guard.Forgetful) {
			g := effect.Guard()
			cause, when, remedy := "lives in process memory", "after a restart, or on another replica,", "keep the record in the database"
			if g.Flaw == guard.Expires {
				cause = fmt.Sprintf("forgets after %s while %s retries for %dh", span(g.Lifetime), e.SenderName(), e.Provider.RetryHours)
				when, remedy = "after that", "keep the record for longer than the retries last"
			}
			rated := ofRare(e, effect)
			if g.IsStandIn {
				rated, cause, remedy = onlyNote, "lives in process memory in one of its implementations", "run with the other one in production"
			}
			f := onEffect(e, effect, effect.Place, does(effect)+" again", step(e.SiteOf(g.Test, g.Test.Place), "this guard %s", cause))
			found = append(found, rated.give(f, remedy, "the only guard %s, so a redelivery %s %s again", cause, when, does(effect)))
		}
		return append(found, forgottenByQueue(m, e)...)
	},
}

// forgottenByQueue reports the hand-offs whose only guard is a key that the queue forgets too soon.
// A job that is retried needs its own guard anyway, and job-dedupe asks for that.
func forgottenByQueue(m *discover.Model, e *delivery.Entry) (found []finding.Finding) {
	if !e.IsWebhook() || m.Open {
		return nil
	}
	forgets := func(effect *delivery.Effect) bool {
		if effect.Op.Kind != sym.Publish || effect.InMemory {
			return false
		}
		window := m.WindowOf(effect.Op)
		return window > 0 && window < e.Horizon && m.StartsExposed(effect.Op) && effect.IsOrdinary() && !e.IsGuarded(effect.Op)
	}
	for _, effect := range effectsThat(e, func(k delivery.Kind) bool { return k == delivery.Safe }, forgets) {
		when := "after " + span(m.WindowOf(effect.Op))
		if m.WindowOf(effect.Op) < time.Second {
			when = "once the job has finished"
		}
		f := onEffect(e, effect, effect.Place, "starts the job again")
		found = append(found, warnOnPath.give(f, "have the job claim the event's ID in the transaction of its work",
			"the only guard is the key of %s, which is forgotten %s while %s retries for %dh, so a later redelivery runs the job again",
			named(effect.Op), when, e.SenderName(), e.Provider.RetryHours))
	}
	return found
}
