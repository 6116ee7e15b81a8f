package display

import (
	"fmt"
	"strings"

	"github.com/idemlint/idemlint/internal/finding"
)

// JSONStep is a place and what happens there, as the JSON formats give it.
type JSONStep struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Text   string `json:"text"`
}

// JSONStep converts one step.
func (p Paths) JSONStep(s finding.Step) JSONStep {
	return JSONStep{p.File(s.File), s.Line, s.Column, s.Text}
}

// JSONSteps converts steps; none give an empty list, not null.
func (p Paths) JSONSteps(steps []finding.Step) []JSONStep {
	list := make([]JSONStep, len(steps))
	for i, s := range steps {
		list[i] = p.JSONStep(s)
	}
	return list
}

// Steps lays steps out in two columns, each line after indent spaces. Where
// the places would squeeze the text, each text goes below its place.
func (s Screen) Steps(steps []finding.Step, paths Paths, indent int) string {
	const narrowestText = 40
	widest := 0
	for _, step := range steps {
		widest = max(widest, Width(Text(paths.Line(step.Position))))
	}
	var b strings.Builder
	for _, step := range steps {
		place := Text(paths.Line(step.Position))
		column, gap := indent+widest+2, widest+2-Width(place)
		fmt.Fprintf(&b, "%*s%s", indent, "", s.Paint(Cyan, place))
		if s.Width > 0 && s.Width-column < narrowestText {
			column, gap = indent+2, indent+2
			b.WriteByte('\n')
		}
		fmt.Fprintf(&b, "%*s%s\n", gap, "", s.Wrap(step.Text, column))
	}
	return b.String()
}
