package rules

import (
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
)

var requestDedupe = Rule{
	ID:      "request-dedupe",
	Summary: "A route fulfils a payment again each time that the browser confirms it",
	Level:   finding.Error,
	request: func(_ *discover.Model, e *delivery.Entry) (found []finding.Finding) {
		fulfilsAgain := func(effect *delivery.Effect) bool {
			return effect.Confirmation() != nil && effect.IsUnguarded() && effect.Stake() == delivery.Value
		}
		for _, effect := range effectsThat(e, delivery.Kind.Repeatable, fulfilsAgain) {
			read := effect.Confirmation()
			f := onEffect(e, effect, e.UnguardedWay(effect.Op), does(effect)+" each time", step(e.SiteOf(read, read.Place), "%s says that it is paid, however often it is asked", named(read)))
			found = append(found, ofUnguarded(e, effect).give(f, guardFor(e, effect),
				"nothing guards %s once the payment is confirmed, so a second click or a reload %s again", named(effect.Op), doesNamed(effect)))
		}
		return found
	},
}
