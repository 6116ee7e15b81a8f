package rules

import (
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/model"
)

var collidingKey = Rule{
	ID:      "colliding-key",
	Summary: "Different operations share one idempotency key",
	Level:   finding.Error,
	call: func(_ *model.Model, c *model.Call) *finding.Finding {
		const harm = "replays the first operation or rejects the next"
		switch c.Defect {
		case model.Constant:
			return says(onCall(c, named(c.Op)+" is sent under a constant key"), finding.Error, "put the ID of the order or record in the key",
				"the key of %s is constant while its params vary, so %s %s", c.Call.Call, c.Provider.Name, harm)
		case model.LoopWide:
			return says(onCall(c, named(c.Op)+" is sent under one key in every iteration"), finding.Error, "put each item's ID in the key",
				"the key of %s stays the same across a loop whose params change, so %s %s", c.Call.Call, c.Provider.Name, harm)
		case model.Shared:
			f := onCall(c, named(c.Op)+" is sent under the same key", step(c.Other.Place, "%s is sent under the key", named(c.Other)))
			return says(f, finding.Error, "add a different suffix for each operation",
				"%s is sent under the key that %s has already used, so %s rejects it", c.Call.Call, c.Other.Call.Call, c.Provider.Name)
		case model.TooLong:
			return says(onCall(c, named(c.Op)+" is sent under the long key"), finding.Error, "shorten the key or hash it",
				"the constant parts of the key of %s pass %s's limit of %d bytes, so every call is refused", c.Call.Call, c.Provider.Name, c.Provider.KeyLimit)
		}
		return nil
	},
}
