package model

import (
	"maps"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/trace"
)

func (c *Call) keyInMetadata() string {
	for _, name := range slices.Sorted(maps.Keys(c.Call.Metadata)) {
		if strings.EqualFold(strings.NewReplacer("-", "", "_", "").Replace(name), "idempotencykey") {
			return name
		}
	}
	return ""
}

// repair returns the fix for a call with no key, where the right key is certain.
// A wrong one would merge two real payments.
func (j *judge) repair(c *Call) *finding.Repair {
	if !c.Call.SDK || c.Provider.Key == "" || c.Loop != nil || c.Place.Frame.Depth > 0 || c.Sometimes || c.Call.Class == catalog.Minor {
		return nil
	}
	if isFresh(c.Value) {
		return nil // a retry's params would differ, which the provider refuses under one key
	}
	if entry := c.MetadataKey; entry != "" {
		key := c.Call.Metadata[entry]
		reused := slices.ContainsFunc(j.Ops, func(op *trace.Op) bool {
			return op != c.Op && op.Kind == trace.ProviderCall && (trace.Same(op.Key, key) || op.Call.Metadata[entry] != nil && trace.Same(op.Call.Metadata[entry], key))
		})
		// A bare parameter or header may be empty or fresh for all that this function shows.
		if reused || key.Origins == 0 || key.Origins&(trace.FromFresh|trace.FromHeader) != 0 || key.ConstantLength() == 0 {
			return nil
		}
		return &finding.Repair{Kind: finding.KeyFromMetadata, Entry: entry}
	}
	if j.Open && len(j.Callers(c.Place.Frame.Func)) > 0 {
		return nil
	}
	return j.eventKey(c)
}

// eventKey allows the event's ID as the key of the only write that a delivery makes to the provider.
func (m *Model) eventKey(c *Call) *finding.Repair {
	i := slices.IndexFunc(m.Webhooks, func(e *Entry) bool { return e.Root == c.Place.Frame.Func && e.Provider == c.Provider })
	if i < 0 {
		return nil
	}
	e := m.Webhooks[i]
	var own *trace.Op
	for _, op := range e.Ops {
		if op.Place.Instr == c.Place.Instr {
			own = op
		}
	}
	check := e.Verification()
	if own == nil || own.Loop != nil || check == nil || check.Place.Frame != own.Place.Frame || slices.ContainsFunc(e.Effects, func(other *Effect) bool {
		return other.Op != own && other.Kind == Provider && other.Call.Class != catalog.Harmless && e.possible(nil, own.When, other.When)
	}) {
		return nil
	}
	return &finding.Repair{Kind: finding.KeyFromEvent, Source: check.Place.Site().Position()}
}
