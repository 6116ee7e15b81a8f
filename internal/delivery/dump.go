package delivery

import (
	"fmt"
	"strings"
)

// String lists the effects, for tests and debugging. Operations are numbered as in the trace.
func (e *Entry) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s delivers to %s\n", e.SenderName(), strings.TrimSpace(e.Name()+" "+e.Path()))
	for _, effect := range e.Effects {
		fmt.Fprintf(&out, "  %d %s", effect.Index, effect.Kind)
		if effect.IsBookkeeping() {
			out.WriteString(", bookkeeping")
		}
		if !effect.IsOrdinary() {
			out.WriteString(", not in an ordinary run")
		} else if effect.Kind.NeedsGuard() {
			fmt.Fprintf(&out, ", %s", effect.Guard())
		}
		out.WriteString("\n")
	}
	return out.String()
}
