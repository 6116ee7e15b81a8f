package rules

import (
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/model"
	"github.com/idemlint/idemlint/internal/trace"
)

var unstableKey = Rule{
	ID:      "unstable-key",
	Summary: "An idempotency key holds the clock, a random value or an attempt number",
	Level:   finding.Error,
	call: func(_ *model.Model, c *model.Call) *finding.Finding {
		if c.Defect != model.Fresh {
			return nil
		}
		const derive = "derive it from the ID of the order or record"
		source, origin := c.Mint.Name, c.Mint.Place
		f := onCall(c, named(c.Op)+" is keyed on it", step(origin, "%s is new on each run", source))
		if maker := origin.Frame.Func.ID; link.Declared(maker) != f.Function {
			source += " (in " + link.Short(maker) + ")"
		}
		level, harm, remedy := finding.Warning, "is not recognised", derive+", or drop it"
		switch {
		case c.Kind == trace.StoreAccess && c.Reach == model.Redelivered:
			return nil // the delivery rules report the effect that it fails to guard
		case c.Kind == trace.StoreAccess:
			return says(f, level, derive, "the key of %s comes from %s, so a retry never finds the first run's record and repeats the work", named(c.Op), source)
		case c.Kind == trace.Mail && c.Reach == model.Redelivered:
			return nil
		case c.Kind == trace.ProviderCall && c.Call.Class != catalog.Harmless:
			if harm = repeat(c.Call); c.Call.Class == catalog.Money {
				level, remedy = finding.Error, derive
			}
		}
		switch {
		case c.Cover == model.OneDay:
			return says(f, finding.Note, "key it on the stored billing date", "the key of %s comes from %s, so a retry after midnight %s", named(c.Op), source, harm)
		case c.Cover == model.Nothing || c.Reach == model.Redelivered:
			return says(f, level, remedy, "the key of %s comes from %s, so a retry %s", named(c.Op), source, harm)
		case c.Reach == model.ByRequest && level == finding.Error:
			return says(f, finding.Warning, derive+", or read the stored key back", "the key of %s is minted from %s for each request, so a second click %s", named(c.Op), source, harm)
		}
		return says(f, finding.Note, derive+", or store it and read it back", "the key of %s comes from %s and covers one run only, so a rerun %s", named(c.Op), source, harm)
	},
}
