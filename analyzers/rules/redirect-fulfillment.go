package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/guard"
)

var redirectFulfillment = Rule{
	ID:      "redirect-fulfillment",
	Summary: "An order is confirmed only when the buyer's browser returns",
	Level:   finding.Warning,
	program: func(m *discover.Model) (found []finding.Finding) {
		for _, r := range m.Returns {
			effect := firstFulfillment(r.Entry)
			if effect == nil || slices.ContainsFunc(m.Sweeps(), func(s discover.Sweep) bool { return s.Writes && s.Fetch.Provider == r.Call.Provider }) {
				continue
			}
			f := onEntry(r.Entry, effect.Op, effect.Place.Blamed(), named(effect.Op)+" runs only here")
			f.Entries = nil // the message names the page
			f.Flow = slices.Insert(f.Flow, 0, step(r.Call.Place, "%s sends the buyer back to %s", r.Call.Provider.Name, r.URL))
			found = append(found, *worded(f.Finding, finding.Warning, "fulfil from a "+r.Call.Provider.Name+" webhook as well",
				"only the return to %s reaches %s, with no webhook or sweep behind it, so a buyer who closes the tab pays and gets nothing", r.URL, named(effect.Op)))
		}
		return found
	},
}

// firstFulfillment returns the first thing that a return page stores or sends, or nil.
func firstFulfillment(e *delivery.Entry) *delivery.Effect {
	for _, effect := range e.Effects {
		stores := effect.IsWrite() && !effect.InMemory && !guard.MayBeCache(effect.Op)
		if !effect.Place.Frame.Middleware && (stores && effect.IsReachable() || effect.Kind.Repeatable() && effect.IsOrdinary()) && !effect.IsBookkeeping() {
			return effect
		}
	}
	return nil
}
