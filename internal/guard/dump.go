package guard

import (
	"fmt"
)

// String describes a guard, for tests and debugging. Operations are numbered as in the trace.
func (g *Guard) String() string {
	if g == nil {
		return "no guard"
	}
	text := g.Strength.String() + " guard"
	if g.Test != nil {
		text += fmt.Sprintf(", tested by %d", g.Test.Index)
	}
	if g.Record != nil {
		text += fmt.Sprintf(", recorded by %d", g.Record.Index)
	}
	if g.Flaw != NoFlaw {
		text += ": " + [...]string{"", "in memory", "expires", "unlocked", "ignored lock", "not unique", "untested", "absent row", "apart", "fails open"}[g.Flaw]
	}
	return text
}
