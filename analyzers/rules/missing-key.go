package rules

import (
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/outbound"
)

var missingKey = Rule{
	ID:      "missing-key",
	Summary: "A create call to a provider that takes an idempotency key is sent without one",
	Level:   finding.Error,
	call: func(_ *discover.Model, c *outbound.Call) *finding.Finding {
		if c.Defect != outbound.Keyless && c.Defect != outbound.MayLackKey {
			return nil
		}
		call, level := c.Request, levelOf(c.Request.Class)
		f := onCall(c, named(c.Op)+" is sent with no key")
		switch {
		case c.Defect == outbound.MayLackKey:
			f = onCall(c, named(c.Op)+" may be sent with no key", step(c.Mint.Place, "the key is read from a header that may be absent"))
			if level == finding.Error {
				level = finding.Warning
			}
			if c.HasPrefix {
				return worded(f, level, "reject a request that lacks the header",
					"the key of %s is a constant and the %s request header, which may be absent, so all the requests without it share one key", named(c.Op), c.Mint.Name)
			}
			return worded(f, level, "reject a request that lacks the header", "the key of %s is the %s request header, which may be absent, so that client's retry %s", named(c.Op), c.Mint.Name, repeat(call))
		case c.Lookup != nil:
			return afterLookup(c)
		case c.Sometimes:
			return worded(f, level, "set the key on every path", "%s has an idempotency key on only some paths, so a retry on the others %s", named(c.Op), repeat(call))
		case c.MetadataKey != "":
			f.Repair = c.Repair
			return worded(f, level, "send it as the idempotency key", "the key of %s is only in its metadata, on which %s does not dedupe, so a retry %s", call.Call, c.Provider.Name, repeat(call))
		case call.KeyHeader != "":
			return worded(f, level, keyAdvice(c), "%s has no %s header, so a retry %s", named(c.Op), call.KeyHeader, repeat(call))
		case call.Identifier != "" && c.Provider.KeyHeader == "":
			return worded(f, level, keyAdvice(c), "%s has no %s, so a retry %s", named(c.Op), call.Identifier, repeat(call))
		case call.Identifier != "":
			return worded(f, level, keyAdvice(c), "%s has neither %s nor an idempotency key, so a retry %s", named(c.Op), call.Identifier, repeat(call))
		}
		f.Repair = c.Repair
		return worded(f, level, keyAdvice(c), "%s has no idempotency key, so a retry %s", named(c.Op), repeat(call))
	},
}

// afterLookup reports a create that is made only once the provider's own list was asked for the object.
func afterLookup(c *outbound.Call) *finding.Finding {
	f := onCall(c, named(c.Op)+" is sent with no key", step(c.Lookup.Place, "%s looks for the object first", named(c.Lookup)))
	if c.LookupFailsOpen {
		return worded(f, finding.Warning, "stop when the list fails",
			"%s has no idempotency key and is also sent when %s fails, so a retry %s", named(c.Op), c.Lookup.Request.Call, repeat(c.Request))
	}
	return worded(f, finding.Note, keyAdvice(c),
		"%s has no idempotency key, so a run that overlaps another after %s %s", named(c.Op), c.Lookup.Request.Call, repeat(c.Request))
}
