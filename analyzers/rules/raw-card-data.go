package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/model"
)

var rawCardData = Rule{
	ID:      "raw-card-data",
	Summary: "A card number or security code passes through the server",
	Level:   finding.Error,
	call: func(m *model.Model, c *model.Call) *finding.Finding {
		// A number and its security code are one defect.
		first := slices.IndexFunc(m.Calls, func(other *model.Call) bool {
			return other.Defect == model.RawCard && other.At.Frame.Func == c.At.Frame.Func
		})
		if c.Defect != model.RawCard || m.Calls[first] != c {
			return nil
		}
		return says(at(c.At, subjectOf(c.Op), towards(c.Op, 0, "the "+c.Text+" is put in the params")), finding.Error,
			"collect the card in the browser, and send the server only its token",
			"a %s reaches %s's params from this server, so the server and its logs are in PCI scope", c.Text, c.Provider.Name)
	},
}
