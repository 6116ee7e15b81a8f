package rules

import (
	"fmt"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/guard"
)

var forgetfulDedupe = Rule{
	ID:      "forgetful-dedupe",
	Summary: "The only guard before an effect lives in memory, or expires before retries end",
	Level:   finding.Warning,
	entry: func(_ *discover.Model, e *delivery.Entry) (found []finding.Finding) {
		for _, effect := range weaklyGuarded(e, guard.Forgetful) {
			g := effect.Guard()
			cause, when, remedy := "lives in process memory", "after a restart, or on another replica,", "keep the record in the database"
			if g.Flaw == guard.Expires {
				cause = fmt.Sprintf("forgets after %s while %s retries for %dh", span(g.Lifetime), e.SenderName(), e.Provider.RetryHours)
				when, remedy = "after that", "keep the record for longer than the retries last"
			}
			f := onEffect(e, effect, effect.Place, does(effect)+" again", step(e.SiteOf(g.Test, g.Test.Place), "this guard %s", cause))
			found = append(found, ofRare(effect).give(f, remedy, "the only guard %s, so a redelivery %s %s again", cause, when, does(effect)))
		}
		return found
	},
}
