package rules

import (
	"slices"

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
		if c.Provider.KeyHeader != "" {
			cause = "gets no key for this one call from the SDK"
		} else if c.SendsHeader {
			cause = "ignores the Idempotency-Key header"
		}
		if c.Fallen != nil {
			f.Flow = slices.Insert(f.Flow, 0, step(c.Fallen.Place, "%s is not kept when the call fails", named(c.Fallen)))
			return worded(f, levelOf(call.Class), "commit the claim before the call and keep it when the call fails, then settle it by looking the result up at "+c.Provider.Name,
				"%s guards %s only once that has succeeded and %s %s, so after a lost response a retry %s", named(c.Fallen), call.Call, c.Provider.Name, cause, repeat(call))
		}
		return worded(f, levelOf(call.Class), "claim this one operation in your store first and keep the claim if the call fails, or look it up at "+c.Provider.Name+" and skip it if it is there",
			"nothing guards %s and %s %s, so a retry %s", call.Call, c.Provider.Name, cause, repeat(call))
	},
}
