package display

import (
	"fmt"

	"github.com/idemlint/idemlint/internal/finding"
)

// Gap is a package or function that was not analysed.
type Gap struct {
	Name string
	// Position is zero when the cause has no one place.
	Position finding.Position
	Reason   string
}

// Message says what was not analysed, and why.
func (g Gap) Message(paths Paths) string {
	if g.Position.File == "" {
		return fmt.Sprintf("%s was not analysed: %s", g.Name, paths.Shorten(g.Reason))
	}
	return fmt.Sprintf("%s (%s) was not analysed: %s", g.Name, paths.Line(g.Position), paths.Shorten(g.Reason))
}

// JSONGap is a gap as the JSON formats give it.
type JSONGap struct {
	Name   string `json:"name"`
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Reason string `json:"reason"`
}

// JSONGaps converts gaps; none give an empty list, not null.
func (p Paths) JSONGaps(gaps []Gap) []JSONGap {
	list := make([]JSONGap, len(gaps))
	for i, g := range gaps {
		list[i] = JSONGap{g.Name, p.File(g.Position.File), g.Position.Line, p.Shorten(g.Reason)}
	}
	return list
}
