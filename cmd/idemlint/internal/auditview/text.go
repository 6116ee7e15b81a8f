package auditview

import (
	"fmt"
	"io"
	"strings"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/finding"
)

// textPrinter accumulates the terminal form.
type textPrinter struct {
	Printer
	screen display.Screen
	out    strings.Builder
}

// WriteText prints the audit for a terminal. The answers come last, where they
// stay in view.
func (p Printer) WriteText(w io.Writer, screen display.Screen) error {
	t := &textPrinter{Printer: p, screen: screen}
	t.calls()
	t.entries()
	t.schemaFiles()
	t.section("Unique keys assumed", p.AssumedKeys)
	t.section("Gaps", p.gaps())
	t.section("Not resolved", p.otherUnresolved())
	if len(p.Skipped) > 0 {
		t.heading("Not analysed", len(p.Skipped))
		for _, g := range p.Skipped {
			t.printf("  %s\n", display.Lines(g.Message(p.Paths)))
		}
		t.printf("\n")
	}
	t.printf("%s\n", screen.Paint(display.Bold, "Answers"))
	for i, a := range p.answers() {
		t.printf("\n  %d. %s\n", i+1, screen.Wrap(a.Question, 5))
		verdict := string(a.Verdict) + ":"
		t.printf("     %s%s\n", screen.Paint(mark(a, display.Green, display.Red, display.Yellow), verdict),
			strings.TrimPrefix(screen.Wrap(verdict+" "+a.Reason, 5), verdict))
		t.out.WriteString(screen.Steps(a.Evidence, p.Paths, 7))
	}
	_, err := io.WriteString(w, t.out.String())
	return err
}

func (t *textPrinter) printf(format string, args ...any) {
	fmt.Fprintf(&t.out, format, args...)
}

func (t *textPrinter) heading(title string, count int) {
	t.printf("%s (%d)\n\n", t.screen.Paint(display.Bold, title), count)
}

// section prints steps under a heading, if there are any.
func (t *textPrinter) section(title string, steps []finding.Step) {
	if len(steps) > 0 {
		t.heading(title, len(steps))
		t.out.WriteString(t.screen.Steps(steps, t.Paths, 2) + "\n")
	}
}

func (t *textPrinter) schemaFiles() {
	t.heading("Schema files read", len(t.SchemaFiles))
	for _, file := range t.SchemaFiles {
		t.printf("  %s\n", display.Text(t.Paths.File(file)))
	}
	if len(t.SchemaFiles) > 0 {
		t.printf("\n")
	}
}

func (t *textPrinter) place(at finding.Position) string {
	return t.screen.Paint(display.Cyan, display.Text(t.Paths.Line(at)))
}

// item prints a call's or entry's first line. Its findings go below if they do not fit.
func (t *textPrinter) item(indent int, title string, at finding.Position, rules []string) {
	title = display.Text(title)
	t.printf("%*s%s  %s", indent, "", title, t.place(at))
	if len(rules) > 0 {
		list := "[" + strings.Join(rules, ", ") + "]"
		t.printf("%s%s", t.gap(indent, title+"  "+t.Paths.Line(at), list), t.screen.Paint(display.Red, list))
	}
	t.printf("\n")
}

// gap goes between a line and what follows it: two spaces if that fits, or else a new line.
func (t *textPrinter) gap(indent int, line, next string) string {
	if t.screen.Width > 0 && indent+display.Width(line+"  "+next) > t.screen.Width {
		return "\n" + strings.Repeat(" ", indent+2)
	}
	return "  "
}

func (t *textPrinter) calls() {
	t.heading("Provider writes", len(t.Calls))
	for _, g := range t.callGroups() {
		t.printf("  %s (%d)\n", g.title, len(g.calls))
		for _, c := range g.calls {
			t.item(4, c.Provider+" "+c.Operation, c.Position, c.Rules)
			t.printf("      %s\n", t.screen.Wrap("key: "+c.Key, 6))
		}
		t.printf("\n")
	}
}

func (t *textPrinter) entries() {
	t.heading("Webhooks and jobs", len(t.Entries))
	d := t.doubts()
	for _, e := range t.Entries {
		t.item(2, entryTitle(e)+": "+shortName(e.Function), e.Position, e.Rules)
		switch {
		case unverified(e):
			t.printf("    %s\n", t.screen.Paint(display.Red, "not verified"))
		case e.Verification.File != "":
			t.step(4, "verified", display.Green, e.Verification)
		}
		if len(e.Effects) == 0 {
			t.printf("    no effects seen\n")
		}
		for _, g := range d.byGuard(e) {
			if g.guard == nil {
				t.printf("    no guard\n")
			} else {
				t.step(4, g.guard.Strength+" guard", goodIf(holds(g.guard)), g.guard.Step)
			}
			for _, effect := range g.effects {
				t.step(6, string(effect.outcome), goodIf(!effect.exposed()), effect.Step)
			}
		}
		t.printf("\n")
	}
}

func goodIf(good bool) display.Style {
	if good {
		return display.Green
	}
	return display.Red
}

// step prints "label: text  place", and moves the place down if it does not fit.
func (t *textPrinter) step(indent int, label string, style display.Style, s finding.Step) {
	label += ":"
	text := t.screen.Wrap(label+" "+s.Text, indent+2)
	gap := t.gap(indent, text[strings.LastIndex(text, "\n")+1:], t.Paths.Line(s.Position))
	if rest, ok := strings.CutPrefix(text, label); ok {
		text = t.screen.Paint(style, label) + rest
	}
	t.printf("%*s%s%s%s\n", indent, "", text, gap, t.place(s.Position))
}
