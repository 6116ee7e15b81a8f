package auditview

import (
	"fmt"
	"io"
	"strings"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/finding"
)

// A list longer than this is folded away, unless it holds a finding.
const longestOpenList = 8

// markdownPrinter accumulates the Markdown form.
type markdownPrinter struct {
	Printer
	out strings.Builder
}

// WriteMarkdown prints the audit for a CI job's summary. A page is read from
// the top, so the answers come first.
func (p Printer) WriteMarkdown(w io.Writer) error {
	m := &markdownPrinter{Printer: p}
	m.printf("# Payment audit\n\n")
	if len(p.Skipped) > 0 {
		m.printf("**This audit is incomplete.**\n\n")
		for _, g := range p.Skipped {
			m.printf("- Skipped: %s\n", display.Markdown(g.Message(p.Paths)))
		}
		m.printf("\n")
	}
	for i, a := range p.answers() {
		m.printf("### %d. %s\n\n%s **%s**: %s\n\n", i+1, display.Markdown(a.Question), mark(a, "✅", "❌", "❔"), a.Verdict, display.Markdown(a.Reason))
		m.steps("Evidence", a.Evidence)
	}
	m.entries()
	m.calls()
	m.schemaFiles()
	m.section("Unique keys assumed", "Key", p.AssumedKeys)
	m.section("Gaps", "What was not checked", p.gaps())
	m.section("Not resolved", "Calls and SQL", p.otherUnresolved())
	_, err := io.WriteString(w, strings.TrimSuffix(m.out.String(), "\n"))
	return err
}

func (m *markdownPrinter) printf(format string, args ...any) {
	fmt.Fprintf(&m.out, format, args...)
}

// fold hides what body prints behind a summary, if asked to.
func (m *markdownPrinter) fold(folded bool, summary string, body func()) {
	if folded {
		m.printf("<details><summary>%s</summary>\n\n", summary)
		defer m.printf("</details>\n\n")
	}
	body()
	m.printf("\n")
}

func (m *markdownPrinter) row(cells ...string) {
	m.printf("| %s |\n", strings.Join(cells, " | "))
}

func (m *markdownPrinter) header(cells ...string) {
	m.row(cells...)
	m.printf("|%s\n", strings.Repeat("---|", len(cells)))
}

func (m *markdownPrinter) place(at finding.Position) string {
	return display.Markdown(m.Paths.Line(at))
}

func (m *markdownPrinter) step(s finding.Step) string {
	return display.Markdown(s.Text) + " (" + m.place(s.Position) + ")"
}

func (m *markdownPrinter) steps(title string, steps []finding.Step) {
	if len(steps) == 0 {
		return
	}
	m.fold(len(steps) > longestOpenList, fmt.Sprintf("%s (%d)", title, len(steps)), func() {
		m.header("Place", title)
		for _, s := range steps {
			m.row(m.place(s.Position), display.Markdown(s.Text))
		}
	})
}

// section prints a table of steps under a heading, if there are any.
func (m *markdownPrinter) section(heading, column string, steps []finding.Step) {
	if len(steps) > 0 {
		m.printf("## %s (%d)\n\n", heading, len(steps))
		m.steps(column, steps)
	}
}

func (m *markdownPrinter) schemaFiles() {
	m.printf("## Schema files read (%d)\n\n", len(m.SchemaFiles))
	if len(m.SchemaFiles) == 0 {
		return
	}
	m.fold(len(m.SchemaFiles) > longestOpenList, display.Count(len(m.SchemaFiles), "file"), func() {
		for _, file := range m.SchemaFiles {
			m.printf("- %s\n", display.Markdown(m.Paths.File(file)))
		}
	})
}

func ruleList(ids []string) string {
	if len(ids) == 0 {
		return ""
	}
	return "`" + strings.Join(ids, "`, `") + "`"
}

func (m *markdownPrinter) entries() {
	m.printf("## Webhooks and jobs (%d)\n\n", len(m.Entries))
	if len(m.Entries) == 0 {
		return
	}
	d := m.doubts()
	source, omitted := diagram(m.Entries, d)
	m.printf("```mermaid\n%s```\n\n", source)
	if omitted > 0 {
		m.printf("The diagram leaves out %d of them, and draws those with findings first.\n\n", omitted)
	}
	for _, e := range m.Entries {
		m.printf("### %s\n\n- Handler: %s\n", display.Markdown(entryTitle(e)), m.step(finding.Step{Position: e.Position, Text: shortName(e.Function)}))
		switch {
		case unverified(e):
			m.printf("- **Not verified**\n")
		case e.Verification.File != "":
			m.printf("- Verified: %s\n", m.step(e.Verification))
		}
		if len(e.Rules) > 0 {
			m.printf("- Findings: %s\n", ruleList(e.Rules))
		}
		if len(e.Effects) == 0 {
			m.printf("- No effects seen\n\n")
			continue
		}
		m.printf("\n")
		m.fold(len(e.Rules) == 0 && len(e.Effects) > longestOpenList, display.Count(len(e.Effects), "effect"), func() {
			m.header("Effect", "On a redelivery", "Guard")
			for _, effect := range e.Effects {
				j := d.judge(effect)
				outcome, guard := string(j.outcome), "none"
				if j.exposed() {
					outcome = "**" + outcome + "**"
				}
				if g := effect.Guard; g != nil {
					guard = g.Strength + ": " + m.step(g.Step)
				}
				m.row(m.step(effect.Step), outcome, guard)
			}
		})
	}
}

func (m *markdownPrinter) calls() {
	m.printf("## Provider writes (%d)\n\n", len(m.Calls))
	for _, g := range m.callGroups() {
		m.printf("### %s\n\n", g.title)
		m.fold(g.routine && len(g.calls) > longestOpenList, display.Count(len(g.calls), "call"), func() {
			m.header("Call", "Place", "Key", "Findings")
			for _, c := range g.calls {
				m.row(display.Markdown(c.Provider+" "+c.Operation), m.place(c.Position), display.Markdown(c.Key), ruleList(c.Rules))
			}
		})
	}
}
