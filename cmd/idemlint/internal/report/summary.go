package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/finding"
)

// WriteSummary prints stale entries, skips, and a last line that says what was
// found and what was checked.
func (r *Report) WriteSummary(w io.Writer, screen display.Screen) error {
	var b strings.Builder
	for _, remark := range r.copies() {
		fmt.Fprintf(&b, "idemlint: %s\n", display.Text(remark))
	}
	for _, e := range r.Stale {
		fmt.Fprintf(&b, "idemlint: stale baseline entry: %s\n", display.Text(fmt.Sprintf("%s: %s on %s in %s (%d gone)",
			r.Paths.File(e.File), e.Rule, e.Subject, cmp.Or(e.Function, "no function"), e.Count)))
	}
	if len(r.Stale) > 0 {
		b.WriteString("idemlint: run -write-baseline to drop stale entries, or they will excuse the same defect if it returns\n")
	}
	for _, f := range r.NewlyIgnored {
		fmt.Fprintf(&b, "idemlint: this change silences %s\n", display.Text(r.Paths.Line(f.Position)+": "+f.Rule+": "+f.Explanation()))
	}
	for _, g := range r.Gaps {
		if r.ListsGaps || !r.sawPaymentCode() {
			fmt.Fprintf(&b, "idemlint: %s\n", display.Text(r.gapLine(g)))
		}
	}
	for _, g := range r.Skipped {
		fmt.Fprintf(&b, "idemlint: %s\n", display.Lines(g.Message(r.Paths)))
	}
	verdict, style := r.verdict()
	fmt.Fprintf(&b, "%s %s\n", screen.Paint(style, verdict), r.extent())
	_, err := io.WriteString(w, b.String())
	return err
}

func (r *Report) gapLine(g finding.Gap) string {
	return "not checked: " + r.Paths.Line(g.Position) + ": " + g.Text
}

// copies warns where a new finding has a known twin. Nothing tells the two
// apart, so the one shown may be the old one.
func (r *Report) copies() []string {
	type identity struct {
		rule, function, subject string
		level                   finding.Level
	}
	known := map[identity]finding.Position{}
	for _, f := range r.Known {
		known[identity{f.Rule, cmp.Or(f.Function, f.File), f.Subject, f.Level}] = f.Position
	}
	var remarks []string
	for _, f := range r.Findings {
		if twin, ok := known[identity{f.Rule, cmp.Or(f.Function, f.File), f.Subject, f.Level}]; ok {
			remarks = append(remarks, fmt.Sprintf("%s has the same %s as %s; either may be the new one",
				r.Paths.Line(f.Position), f.Rule, r.Paths.Line(twin)))
		}
	}
	return remarks
}

func (r *Report) sawPaymentCode() bool {
	return r.Checked.Calls+r.Checked.Handlers+r.Checked.Jobs+r.HiddenNotes+len(r.Findings)+len(r.Known)+len(r.Ignored) > 0
}

func (r *Report) verdict() (string, display.Style) {
	adjective := ""
	if r.Compared {
		adjective = "new "
	}
	var counts []string
	style := display.Green
	for _, level := range []finding.Level{finding.Error, finding.Warning, finding.Note} {
		n := 0
		for _, f := range r.Findings {
			if f.Level == level {
				n++
			}
		}
		if n > 0 {
			if counts = append(counts, display.Count(n, adjective+string(level))); len(counts) == 1 {
				style = levelStyle(level)
			}
		}
	}
	found := strings.Join(counts, ", ")
	switch {
	case len(r.Skipped) > 0 && found != "":
		return "Incomplete: " + found + " in the rest.", display.Red
	case len(r.Skipped) > 0:
		return "Incomplete: some code was not analysed.", display.Red
	case found != "":
		return found + ".", style
	case !r.sawPaymentCode() && len(r.Gaps) > 0:
		return "Payment code was not checked.", display.Yellow
	case !r.sawPaymentCode():
		return "Found no payment code.", display.Yellow
	}
	return "No " + adjective + "findings.", style
}

func (r *Report) extent() string {
	c := r.Checked
	packages := display.Count(c.Packages, "package")
	if !r.sawPaymentCode() && len(r.Skipped)+len(r.Gaps) == 0 {
		return "There is no provider call, webhook handler or job in " + packages + "."
	}
	text := fmt.Sprintf("Checked %s, %s and %s in %s",
		display.Count(c.Calls, "provider call"), display.Count(c.Handlers, "webhook handler"), display.Count(c.Jobs, "job"), packages)
	if len(r.Known) > 0 {
		text += "; " + display.Count(len(r.Known), "known finding") + " not shown"
	}
	if len(r.Ignored) > 0 {
		text += "; " + display.Count(len(r.Ignored), "finding") + " ignored"
	}
	if len(r.Gaps) > 0 {
		text += "; " + display.Count(len(r.Gaps), "gap") + " not checked"
	}
	if r.HiddenNotes > 0 {
		text += "; " + display.Count(r.HiddenNotes, "note") + " hidden"
	}
	if r.HiddenNotes > 0 || len(r.Gaps) > 0 && !r.ListsGaps && r.sawPaymentCode() {
		text += " (use -strict)"
	}
	return text + "."
}
