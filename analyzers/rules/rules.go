// Package rules holds the rules, one to a file with its page beside it. A rule
// is a short query over the model, and the wording of what it finds. It knows
// nothing of SSA, SDK names or output formats.
package rules

import (
	"embed"
	"fmt"
	"slices"

	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/passes/link"
	"github.com/idemlint/idemlint/passes/model"
	"github.com/idemlint/idemlint/passes/summary"
)

// Rule is one kind of defect.
type Rule struct {
	ID      string
	Summary string
	// Level is the highest that it reports.
	Level finding.Level

	// A rule judges calls, entries or the whole program.
	call    func(*model.Model, *model.Call) *finding.Finding
	entry   func(*model.Model, *model.Entry) []finding.Finding
	program func(*model.Model) []finding.Finding
}

// All lists the rules. The last two are about ignore comments, which package engine checks.
func All() []Rule {
	return []Rule{
		missingKey, unguardedCreate, unstableKey, collidingKey,
		webhookDedupe, jobDedupe, racyDedupe, forgetfulDedupe, lostEvent, rejectedDuplicate, unverifiedWebhook,
		redirectFulfillment, rawCardData,
		{ID: "bad-ignore", Summary: "An ignore comment has no reason, or names no rule", Level: finding.Error},
		{ID: "unused-ignore", Summary: "An ignore comment silences nothing", Level: finding.Warning},
	}
}

//go:embed *.md
var pages embed.FS

// Page is the rule's manual page, in Markdown.
func (r Rule) Page() string {
	page, _ := pages.ReadFile(r.ID + ".md") // a test checks that each rule has one
	return string(page)
}

// Result is what the rules found.
type Result struct {
	// Findings are sorted, and include notes.
	Findings              []finding.Finding
	Calls, Handlers, Jobs int
	Failures              []summary.Failure
}

// Check runs every rule.
func Check(p *link.Program) Result { return check(model.Build(p)) }

func check(m *model.Model) Result {
	var result Result
	for _, rule := range All() {
		result.Findings = append(result.Findings, rule.run(m)...)
	}
	// One defect may be reached in several ways; the most serious stands for them.
	slices.SortStableFunc(result.Findings, func(a, b finding.Finding) int { return b.Level.Rank() - a.Level.Rank() })
	slices.SortStableFunc(result.Findings, finding.Compare)
	result.Findings = slices.CompactFunc(result.Findings, func(a, b finding.Finding) bool { return finding.Compare(a, b) == 0 })

	calls := map[finding.Position]bool{}
	for _, c := range m.Calls {
		if c.Provider != nil && c.Op.Call != nil {
			calls[position(c.At)] = true
		}
	}
	result.Calls = len(calls)
	for _, e := range m.Entries {
		if e.Provider != nil {
			result.Handlers++
		} else {
			result.Jobs++
		}
	}
	result.Failures = slices.Clone(m.Failures)
	return result
}

func (r Rule) run(m *model.Model) (found []finding.Finding) {
	for _, c := range m.Calls {
		if r.call != nil {
			m.Contain(c.Trace.Root, r.ID, func() {
				if f := r.call(m, c); f != nil {
					found = append(found, *f)
				}
			})
		}
	}
	for _, e := range m.Entries {
		if r.entry != nil && e.Settled() {
			m.Contain(e.Root, r.ID, func() { found = append(found, r.entry(m, e)...) })
		}
	}
	if r.program != nil && !m.Open {
		found = append(found, r.program(m)...)
	}
	for i := range found {
		found[i].Rule = r.ID
	}
	return found
}

func says(f finding.Finding, level finding.Level, remedy, problem string, args ...any) *finding.Finding {
	f.Level, f.Problem, f.Remedy = level, fmt.Sprintf(problem, args...), remedy
	return &f
}
