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
		const derive = "derive it from the ID of the order or record"
		source, origin := c.Mint.Name, c.Mint.Place
		f := onCall(c, named(c.Op)+" is keyed on it", step(origin, "%s is new on each run", source))
		if maker := origin.Frame.Func.ID; ir.Declared(maker) != f.Function {
			source += " (in " + link.Short(maker) + ")"
		}
		level, harm, remedy := finding.Warning, "is not recognised", derive+", or drop it"
		switch {
		case c.Kind == sym.StoreAccess && c.Reach == outbound.Redelivered:
			return nil // the delivery rules report the effect that it fails to guard
		case c.Kind == sym.StoreAccess:
			return worded(f, level, derive, "the key of %s comes from %s, so a retry never finds the first run's record and repeats the work", named(c.Op), source)
		case c.Kind == sym.Mail && c.Reach == outbound.Redelivered:
			return nil
		case c.Kind == sym.ProviderCall && c.Request.Class != catalog.Harmless:
			if harm = repeat(c.Request); c.Request.Class == catalog.Money {
				level, remedy = finding.Error, derive
			}
		}
		switch {
		case c.Cover == outbound.OneDay:
			return worded(f, finding.Note, "key it on the stored billing date", "the key of %s comes from %s, so a retry after midnight %s", named(c.Op), source, harm)
		case c.Cover == outbound.Nothing || c.Reach == outbound.Redelivered:
			return worded(f, level, remedy, "the key of %s comes from %s, so a retry %s", named(c.Op), source, harm)
		case c.Reach == outbound.ByRequest && level == finding.Error:
			return worded(f, finding.Warning, derive+", or read the stored key back", "the key of %s is minted from %s for each request, so a second click %s", named(c.Op), source, harm)
		}
		return worded(f, finding.Note, derive+", or store it and read it back", "the key of %s comes from %s and covers one run only, so a rerun %s", named(c.Op), source, harm)
	},
}
