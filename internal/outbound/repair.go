package outbound

import (
	"maps"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/sym"
)

// findRepair looks for the fix for a call with no key, where the right key is
// certain. A wrong one would merge two real payments.
func (j *Judge) findRepair(c *Call) {
	c.MetadataKey = keyInMetadata(c.Request)
	isPlainCall := c.Request.SDK && c.Provider.Key != "" && c.Loop == nil && c.Place.Frame.Depth == 0
	// With fresh params a retry's would differ, which the provider refuses under one key.
	if !isPlainCall || c.Sometimes || c.Request.Class == catalog.Minor || c.Value.IsFresh() {
		return
	}
	if c.MetadataKey == "" {
		c.MayUseEventID = !j.Program.Open || len(j.Program.Callers(j.Root)) == 0
	} else if j.canMoveKey(c) {
		c.Repair = &finding.Repair{Kind: finding.KeyFromMetadata, Entry: c.MetadataKey}
	}
}

var separators = strings.NewReplacer("-", "", "_", "")

// keyInMetadata finds an entry that is spelled like the key's header. It changes only the advice.
func keyInMetadata(r *sym.Request) string {
	for _, name := range slices.Sorted(maps.Keys(r.Metadata)) {
		if strings.EqualFold(separators.Replace(name), separators.Replace(catalog.KeyHeader)) {
			return name
		}
	}
	return ""
}

func (j *Judge) canMoveKey(c *Call) bool {
	key := c.Request.Metadata[c.MetadataKey]
	usesItToo := func(op *sym.Op) bool {
		if op == c.Op || op.Kind != sym.ProviderCall {
			return false
		}
		entry := op.Request.Metadata[c.MetadataKey]
		return sym.Same(op.Key, key) || entry != nil && sym.Same(entry, key)
	}
	// A bare parameter or header may be empty or fresh for all that this function shows.
	isStable := key.Origins != 0 && !key.From(sym.FromFresh|sym.FromHeader) && key.ConstantLength() > 0
	return isStable && j.First(usesItToo) == nil
}
