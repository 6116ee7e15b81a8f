package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/finding"
)

func (r *Report) writePlain(w io.Writer) error {
	for _, f := range r.Findings {
		if _, err := fmt.Fprintln(w, display.Text(r.Paths.Column(f.Position)+": "+f.Message()+" "+r.tagOf(f))); err != nil {
			return err
		}
	}
	return nil
}

// tagOf gives a piped line the level and, if it is on another line, the harm's place.
func (r *Report) tagOf(f finding.Finding) string {
	if len(f.Flow) > 0 {
		if harm := f.Flow[len(f.Flow)-1]; harm.File != f.File || harm.Line != f.Line {
			return fmt.Sprintf("[%s, effect at %s]", f.Level, r.Paths.Line(harm.Position))
		}
	}
	return "[" + string(f.Level) + "]"
}

func levelStyle(l finding.Level) display.Style {
	switch l {
	case finding.Error:
		return display.Red
	case finding.Warning:
		return display.Yellow
	}
	return display.Cyan
}

func (r *Report) writeTerminal(w io.Writer, screen display.Screen) error {
	const fixLabel = "  fix: "
	var b strings.Builder
	src := sources{}
	for _, f := range r.Findings {
		style := levelStyle(f.Level)
		fmt.Fprintf(&b, "%s: %s\n", screen.Paint(display.Bold, display.Text(r.Paths.Column(f.Position))), screen.Paint(style, string(f.Level)+" "+f.Rule))
		fmt.Fprintf(&b, "  %s\n\n", screen.Wrap(f.Explanation(), 2))
		if before, after, ok := src.split(f.Position); ok {
			b.WriteString(excerpt(f.Line, before, after, screen, style) + "\n")
		}
		// A flow that only points at the excerpt adds nothing to it.
		if len(f.Flow) > 1 || len(f.Flow) == 1 && f.Flow[0].Position != f.Position {
			b.WriteString(screen.Steps(f.Flow, r.Paths, 2) + "\n")
		}
		fmt.Fprintf(&b, "%s%s\n\n", screen.Paint(display.Green, fixLabel), screen.Wrap(f.Remedy, len(fixLabel)))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// excerpt shows a line, split at the finding's column, and marks the name there.
func excerpt(line int, before, after string, screen display.Screen, style display.Style) string {
	const cut = "..."
	number := strconv.Itoa(line)
	gutter := func(label string) string {
		return screen.Paint(display.Faint, fmt.Sprintf("  %*s | ", len(number), label))
	}
	inert := func(code string) []rune { return []rune(display.Text(strings.ReplaceAll(code, "\t", " "))) }
	left, right := inert(strings.TrimLeft(before, " \t")), inert(after)

	// A line that the terminal folds would put the mark under the wrong code.
	if room := screen.Width - len(number) - len("   | "); room > 4*len(cut) && display.Width(string(left)+string(right)) > room {
		if keep := room / 2; display.Width(string(left)) > keep {
			left = left[max(0, len(left)-keep):]
			for display.Width(string(left)) > keep-len(cut) {
				left = left[1:]
			}
			left = append([]rune(cut), left...)
		}
		if keep := room - display.Width(string(left)); display.Width(string(right)) > keep {
			right = right[:min(len(right), keep)]
			for display.Width(string(right)) > keep-len(cut) {
				right = right[:len(right)-1]
			}
			right = append(right, []rune(cut)...)
		}
	}

	name := string(right)
	if end := strings.IndexAny(name, " ([{.,"); end >= 0 {
		name = name[:end]
	}
	mark := strings.Repeat(" ", display.Width(string(left))) + screen.Paint(style, strings.Repeat("^", max(1, display.Width(name))))
	return gutter(number) + string(left) + string(right) + "\n" + gutter("") + mark + "\n"
}
