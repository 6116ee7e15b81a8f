// Package rules holds the rules, one to a file with its page beside it. A rule
// is a short query over the model, and the wording of what it finds. It knows
// nothing of SSA, SDK names or output formats.
package rules

import (
	"embed"
	"fmt"
	"maps"
	"slices"

	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/model"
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
	Findings []finding.Finding
	// Calls, Handlers and Jobs say where those that were checked are.
	Calls, Handlers, Jobs []finding.Position
	Failures              []ir.Failure
}

// Check runs every rule.
func Check(p *link.Program) Result {
	_, result := check(p, func(*model.Entry) {})
	return result
}

// check also shows each webhook and job to visit, while its trace is there.
func check(p *link.Program, visit func(*model.Entry)) (*model.Model, Result) {
	var result Result
	m := model.Build(p, func(m *model.Model, e *model.Entry) {
		visit(e)
		for _, rule := range All() {
			if rule.entry != nil && e.Settled() {
				m.Contain(e.Root, rule.ID, func() { result.add(rule, rule.entry(m, e)...) })
			}
		}
	})
	for _, rule := range All() {
		for _, c := range m.Calls {
			m.Contain(c.Root, rule.ID, func() {
				if rule.call != nil {
					if f := rule.call(m, c); f != nil {
						result.add(rule, *f)
					}
				}
			})
		}
		if rule.program != nil && !m.Open && !m.OtherRoots {
			result.add(rule, rule.program(m)...)
		}
	}
	// One defect may be reached in several ways; the most serious stands for them.
	slices.SortStableFunc(result.Findings, func(a, b finding.Finding) int { return b.Level.Rank() - a.Level.Rank() })
	slices.SortStableFunc(result.Findings, finding.Compare)
	result.Findings = slices.CompactFunc(result.Findings, func(a, b finding.Finding) bool { return finding.Compare(a, b) == 0 })

	calls := map[finding.Position]bool{}
	for _, c := range m.Calls {
		if c.Provider != nil && c.Call != nil {
			calls[position(c.At)] = true
		}
	}
	result.Calls = slices.SortedFunc(maps.Keys(calls), finding.Position.Compare)
	for _, e := range m.Webhooks {
		result.Handlers = append(result.Handlers, e.Root.Position(e.Root.Place))
	}
	for _, j := range m.Jobs {
		result.Jobs = append(result.Jobs, j.Position())
	}
	result.Failures = m.Failures
	return m, result
}

func (r *Result) add(rule Rule, findings ...finding.Finding) {
	for i, f := range findings {
		// Warnings of one rule on one line of a handler are mended together.
		if f.Level != finding.Error && slices.ContainsFunc(findings[:i], func(earlier finding.Finding) bool { return earlier.Position == f.Position }) {
			continue
		}
		f.Rule = rule.ID
		r.Findings = append(r.Findings, f)
	}
}

func says(f finding.Finding, level finding.Level, remedy, problem string, args ...any) *finding.Finding {
	f.Level, f.Problem, f.Remedy = level, fmt.Sprintf(problem, args...), remedy
	return &f
}
