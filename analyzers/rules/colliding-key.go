package rules

import (
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/outbound"
)

var collidingKey = Rule{
	ID:      "colliding-key",
	Summary: "Different operations share one idempotency key",
	Level:   finding.Error,
	call: func(_ *discover.Model, c *outbound.Call) *finding.Finding {
		const harm = "replays the first operation or rejects the next"
		switch c.Defect {
		case outbound.Constant:
			return worded(onCall(c, named(c.Op)+" is sent under a constant key"), finding.Error, keyAdvice(c),
				"the key of %s is constant while its params vary, so %s %s", c.Request.Call, c.Provider.Name, harm)
		case outbound.LoopWide:
			return worded(onCall(c, named(c.Op)+" is sent under one key in every iteration"), finding.Error, "put each item's ID in the key",
				"the key of %s stays the same across a loop whose params change, so %s %s", c.Request.Call, c.Provider.Name, harm)
		case outbound.Shared:
			f := onCall(c, named(c.Op)+" is sent under the same key", step(c.Other.Place, "%s is sent under the key", named(c.Other)))
			return worded(f, finding.Error, "add a different suffix for each operation",
				"%s is sent under the key that %s has already used, so %s rejects it", c.Request.Call, c.Other.Request.Call, c.Provider.Name)
		case outbound.TooLong:
			return worded(onCall(c, named(c.Op)+" is sent under the long key"), finding.Error, "shorten the key or hash it",
				"the constant parts of the key of %s pass %s's limit of %d bytes, so every call is refused", c.Request.Call, c.Provider.Name, c.Provider.KeyLimit)
		}
		return nil
	},
}
