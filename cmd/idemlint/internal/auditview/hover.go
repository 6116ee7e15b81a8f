package auditview

import (
	"fmt"
	"strings"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/audit"
	"github.com/idemlint/idemlint/internal/finding"
)

// mostEffectsInHover keeps a large handler's entry to what a pop-up can show.
const mostEffectsInHover = 20

// hoverPrinter accumulates a list that reads well as Markdown and as plain text.
type hoverPrinter struct {
	Printer
	// quote keeps text from the user's code from acting as markup.
	quote func(string) string
	out   strings.Builder
}

// Hover describes the provider calls, webhooks and jobs on one line, for an
// editor's pop-up. It is empty if there are none.
func (p Printer) Hover(file string, line int, inMarkdown bool) string {
	h := &hoverPrinter{Printer: p, quote: display.Text}
	if inMarkdown {
		h.quote = display.CodeSpan
	}
	for _, c := range p.Calls {
		if c.File == file && c.Line == line {
			h.call(c)
		}
	}
	for _, e := range p.Entries {
		if e.File == file && e.Line == line {
			h.entry(e)
		}
	}
	return strings.TrimSpace(h.out.String())
}

func (h *hoverPrinter) printf(format string, args ...any) { fmt.Fprintf(&h.out, format, args...) }

func (h *hoverPrinter) heading(title string, rules []string) {
	h.printf("\nidemlint: %s\n\n", h.quote(title))
	if len(rules) > 0 {
		h.printf("- Findings: %s\n", strings.Join(rules, ", "))
	}
}

func (h *hoverPrinter) step(s finding.Step) string {
	return h.quote(s.Text) + " at " + h.quote(h.Paths.Line(s.Position))
}

func (h *hoverPrinter) call(c audit.Call) {
	h.heading(c.Provider+" "+c.Operation, c.Rules)
	h.printf("- Key: %s\n", h.quote(c.Key))
	for _, class := range callClasses {
		if class.name == c.Class {
			h.printf("- %s\n", class.title)
		}
	}
}

func (h *hoverPrinter) entry(e audit.Entry) {
	h.heading(entryTitle(e), e.Rules)
	switch {
	case unverified(e):
		h.printf("- Not verified\n")
	case e.Verification.File != "":
		h.printf("- Verified: %s\n", h.step(e.Verification))
	}
	if len(e.Effects) == 0 {
		h.printf("- No effects seen\n")
	}
	shown := 0
	for _, g := range h.doubts().byGuard(e) {
		if g.guard == nil {
			h.printf("- No guard\n")
		} else {
			h.printf("- Guard (%s): %s\n", g.guard.Strength, h.step(g.guard.Step))
		}
		for _, effect := range g.effects {
			if shown == mostEffectsInHover {
				h.printf("- The rest is in the output of \"idemlint audit\"\n")
				return
			}
			shown++
			h.printf("  - %s: %s\n", effect.outcome, h.step(effect.Step))
		}
	}
}
