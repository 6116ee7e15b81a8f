package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/model"
)

var redirectFulfillment = Rule{
	ID:      "redirect-fulfillment",
	Summary: "An order is confirmed only when the buyer's browser returns",
	Level:   finding.Warning,
	program: func(m *model.Model) (found []finding.Finding) {
		for _, r := range m.Returns {
			effect := r.Fulfilment()
			if effect == nil || slices.ContainsFunc(m.Sweeps(), func(s model.Sweep) bool { return s.Writes && s.Fetch.Provider == r.Call.Provider }) {
				continue
			}
			f := onEntry(r.Entry, effect.Op, named(effect.Op)+" runs only here")
			f.Flow = slices.Insert(f.Flow, 0, step(r.Call.Place, "%s sends the buyer back to %s", r.Call.Provider.Name, r.URL))
			found = append(found, *says(f, finding.Warning, "fulfil from a "+r.Call.Provider.Name+" webhook as well",
				"only the return to %s reaches %s, with no webhook or sweep behind it, so a buyer who closes the tab pays and gets nothing", r.URL, named(effect.Op)))
		}
		return found
	},
}
