package rules

import (
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/outbound"
	"github.com/idemlint/idemlint/internal/sym"
)

var unstableKey = Rule{
	ID:      "unstable-key",
	Summary: "An idempotency key holds the clock, a random value or an attempt number",
	Level:   finding.Error,
	call: func(_ *discover.Model, c *outbound.Call) *finding.Finding {
		if c.Defect != outbound.Fresh {
			return nil
		}
		source, origin := c.Mint.Name, c.Mint.Place
		f := onCall(c, named(c.Op)+" is keyed on it", step(origin, "%s is new on each run", source))
		if maker := origin.Frame.Func.ID; ir.Declared(maker) != f.Function {
			source += " (in " + link.Short(maker) + ")"
		}
		level, harm, remedy := finding.Warning, "is not recognised", keyAdvice(c)
		isRedelivered := c.Reach == outbound.Redelivered
		switch {
		case isRedelivered && (c.Kind == sym.StoreAccess || c.Kind == sym.Mail):
			return nil // the delivery rules report the effect that it fails to guard
		case c.Kind == sym.StoreAccess:
			return worded(f, level, "use a key that the caller sends again with its retry",
				"the key of %s comes from %s, so a retry never finds the first run's record and repeats the work", named(c.Op), source)
		case c.Kind != sym.ProviderCall && !isRedelivered && !c.InRetry:
			level = finding.Note // nothing in view sends it again
		case c.Kind == sym.ProviderCall && c.Request.Class != catalog.Harmless:
			harm = repeat(c.Request)
			if c.Request.Class == catalog.Money {
				level = finding.Error
			}
		}
		switch {
		case c.Cover == outbound.OneDay && c.Reach == outbound.ByClock && c.SelectsAgain:
			return worded(f, finding.Warning, "look the payment up first, since a provider forgets even a stable key, and key it on the stored debt alone",
				"the key of %s comes from %s, and the next period's sweep selects the same debt, so after a lost response it %s", named(c.Op), source, harm)
		case c.Cover == outbound.OneRun && c.Reach == outbound.ByClock:
			return worded(f, level, "reuse the stored attempt while its outcome is unknown",
				"the key of %s is minted from %s in each sweep, so after a lost response the next sweep %s", named(c.Op), source, harm)
		case c.Cover == outbound.OneDay:
			return worded(f, finding.Note, "key it on the stored billing date", "the key of %s comes from %s, so a retry after midnight %s", named(c.Op), source, harm)
		case c.Cover == outbound.Nothing || isRedelivered:
			return worded(f, level, remedy, "the key of %s comes from %s, so a retry %s", named(c.Op), source, harm)
		case c.Reach == outbound.ByRequest && level == finding.Error:
			return worded(f, finding.Warning, remedy, "the key of %s is minted from %s for each request, so a second click %s", named(c.Op), source, harm)
		}
		return worded(f, finding.Note, remedy, "the key of %s comes from %s and covers one run only, so a rerun %s", named(c.Op), source, harm)
	},
}
