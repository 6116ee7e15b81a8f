package effect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file writes summaries and traces as text, for tests and debugging.

// String lists the summary and those below it, each once.
func (s *Summary) String() string {
	var all []*Summary
	s.visit(map[*Summary]bool{}, func(s *Summary) { all = append(all, s) })
	var out strings.Builder
	for number, s := range all {
		p := s.Printer()
		fmt.Fprintf(&out, "summary %d: %s\n", number, link.Short(s.Func.ID))
		s.steps(func(op *sym.Op) {
			fmt.Fprintf(&out, "  %d %s when %s\n", slices.Index(s.Ops, op), p.Op(op), p.Condition(op.When))
		}, func(index int) {
			c := s.calls[index]
			fmt.Fprintf(&out, "  call %d of summary %d when %s\n", index+1, slices.Index(all, c.callee), p.Condition(c.when))
		})
	}
	return out.String()
}

// String lists the operations, each with the lines that lead to it.
func (t *Trace) String() string {
	var out strings.Builder
	p := t.Printer()
	fmt.Fprintf(&out, "trace of %s\n", link.Short(t.Root.ID))
	for _, op := range t.Ops {
		fmt.Fprintf(&out, "  %d at %s: %s when %s\n", op.Index, op.Place.Lines(), p.Op(op), p.Condition(op.When))
	}
	if t.Mode.Delivers() {
		fmt.Fprintf(&out, "  accepted when %s\n", p.Condition(t.Accepted))
	} else {
		fmt.Fprintf(&out, "  returns %s\n", p.Value(sym.Gather(t.Results...)))
	}
	return out.String()
}
