package display

import (
	"fmt"

	"github.com/idemlint/idemlint/internal/finding"
)

// Skip is a package or function that was not analysed.
type Skip struct {
	Name string
	// Position is zero when the cause has no one place.
	Position finding.Position
	Reason   string
	// InPart means that the code around the cause was analysed.
	InPart bool
}

// Message says what was not analysed, and why.
func (g Skip) Message(paths Paths) string {
	if g.InPart {
		return fmt.Sprintf("%s was not analysed: %s; only the code around its errors was", g.Name, paths.Shorten(g.Reason))
	}
	if g.Position.File == "" {
		return fmt.Sprintf("%s was not analysed: %s", g.Name, paths.Shorten(g.Reason))
	}
	return fmt.Sprintf("%s (%s) was not analysed: %s", g.Name, paths.Line(g.Position), paths.Shorten(g.Reason))
}

// JSONSkip is a skip as the JSON formats give it.
type JSONSkip struct {
	Name   string `json:"name"`
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Reason string `json:"reason"`
}

// JSONSkips converts skips; none give an empty list, not null.
func (p Paths) JSONSkips(skips []Skip) []JSONSkip {
	list := make([]JSONSkip, len(skips))
	for i, g := range skips {
		list[i] = JSONSkip{g.Name, p.File(g.Position.File), g.Position.Line, p.Shorten(g.Reason)}
	}
	return list
}
