package rules

import (
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/outbound"
)

var unguardedCreate = Rule{
	ID:      "unguarded-create",
	Summary: "A create call to a provider that takes no idempotency key has no guard before it",
	Level:   finding.Error,
	call: func(_ *discover.Model, c *outbound.Call) *finding.Finding {
		if c.Defect != outbound.Unguarded {
			return nil
		}
		call := c.Request
		f := at(c.At, subjectOf(c.Op), towards(c.Op, c.Place, 0, named(c.Op)+" is reached with no guard"))
		cause := "takes no idempotency key for it"
		if c.SendsHeader {
			cause = "ignores the Idempotency-Key header"
		}
		return worded(f, levelOf(call.Class), "claim this one operation in your store first and keep the claim if the call fails, or look it up at "+c.Provider.Name+" and skip it if it is there",
			"nothing guards %s and %s %s, so a retry %s", call.Call, c.Provider.Name, cause, repeat(call))
	},
}
