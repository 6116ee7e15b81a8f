package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/outbound"
)

var rawCardData = Rule{
	ID:      "raw-card-data",
	Summary: "A card number or security code passes through the server",
	Level:   finding.Error,
	call: func(m *discover.Model, c *outbound.Call) *finding.Finding {
		// A number and its security code are one defect.
		first := slices.IndexFunc(m.Calls, func(other *outbound.Call) bool {
			return other.Defect == outbound.RawCard && other.At.Frame.Func == c.At.Frame.Func
		})
		if c.Defect != outbound.RawCard || m.Calls[first] != c {
			return nil
		}
		return worded(at(c.At, subjectOf(c.Op), towards(c.Op, c.Place, 0, "the "+c.Text+" is put in the params")), finding.Error,
			"collect the card in the browser, and send the server only its token",
			"a %s reaches %s's params from this server, so the server and its logs are in PCI scope", c.Text, c.Provider.Name)
	},
}
