package rules

import (
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/outbound"
	"github.com/idemlint/idemlint/internal/sym"
)

// keyAdvice says what to key a call on. A key that is too wide is as harmful as
// none: the provider answers the next operation with the result of the first.
func keyAdvice(c *outbound.Call) string {
	if c.Kind != sym.ProviderCall {
		return "make the key once for each operation, store it, and send it with every attempt"
	}
	advice := c.Request.Advice
	switch {
	case c.Repair != nil && c.Repair.Kind == finding.KeyFromEvent:
		return "key it on the event's ID, with a suffix for this call"
	case c.RecordID != "" && advice.WithID != "":
		return strings.ReplaceAll(advice.WithID, catalog.IDMark, c.RecordID)
	case advice.Text != "":
		return advice.Text
	case c.Request.Class == catalog.Harmless:
		return "send no key, since this call is safe to repeat"
	}
	return "key it on the ID of a stored record that stands for this one operation"
}
