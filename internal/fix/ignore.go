package fix

import (
	"bytes"
	"slices"

	"github.com/idemlint/idemlint/internal/finding"
)

// reasonToFillIn holds the place of the reason, since an ignore without one is itself a finding.
const reasonToFillIn = "TODO: say why this is safe"

// Ignore puts an ignore comment above f's line in text. It needs no more of the
// file than that line, so it also works on one that does not parse.
func Ignore(text []byte, f finding.Finding) Choice {
	lines := slices.Collect(bytes.Lines(text))
	at := min(max(f.Line, 1), len(lines)+1) - 1
	var indent []byte
	if at < len(lines) {
		indent = lines[at][:len(lines[at])-len(bytes.TrimLeft(lines[at], " \t"))]
	}
	comment := endLinesLike(text, []byte(string(indent)+"//idemlint:ignore "+f.Rule+" "+reasonToFillIn+"\n"))
	return Choice{Title: "Ignore " + f.Rule + " here, with a reason", After: bytes.Join(slices.Insert(lines, at, comment), nil)}
}
