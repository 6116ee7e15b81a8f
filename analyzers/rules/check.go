package rules

import (
	"cmp"
	"slices"
	"sync"

	"github.com/idemlint/idemlint/internal/budget"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
)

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
	_, result := check(p, budget.Default, func(*delivery.Entry) {})
	return result
}

// check also shows each webhook and job to visit, one at a time, while its trace is there.
func check(p *link.Program, limits budget.Limits, visit func(*delivery.Entry)) (*discover.Model, Result) {
	var (
		found []finding.Finding
		mu    sync.Mutex
	)
	m := discover.Build(p, limits, func(m *discover.Model, e *delivery.Entry) {
		ofEntry := judgeEntry(m, e)
		mu.Lock()
		defer mu.Unlock()
		found = append(found, ofEntry...)
		visit(e)
	})
	result := Result{Findings: distinct(append(found, judgeProgram(m)...)), Failures: m.Failures()}
	for _, c := range m.Calls {
		if c.Provider != nil && c.Request != nil {
			result.Calls = append(result.Calls, position(c.At))
		}
	}
	slices.SortFunc(result.Calls, finding.Position.Compare)
	result.Calls = slices.Compact(result.Calls)
	for _, e := range m.Webhooks() {
		result.Handlers = append(result.Handlers, e.Root.Position(e.Root.Place))
	}
	for _, j := range m.Jobs() {
		result.Jobs = append(result.Jobs, j.Position())
	}
	return m, result
}

func judgeEntry(m *discover.Model, e *delivery.Entry) (found []finding.Finding) {
	for _, rule := range All() {
		if rule.entry != nil && e.Settled() {
			m.Contain(e.Root, rule.ID, func() { found = append(found, rule.sign(rule.entry(m, e)...)...) })
		}
	}
	return found
}

func judgeProgram(m *discover.Model) (found []finding.Finding) {
	for _, rule := range All() {
		if rule.program != nil && !m.Open && !m.OtherRoots {
			found = append(found, rule.sign(rule.program(m)...)...)
		}
		if rule.call != nil {
			found = append(found, judgeCalls(m, rule)...)
		}
	}
	return found
}

// sign puts the rule's ID on findings. Its warnings on one line are mended together, so one stands for them.
func (r Rule) sign(findings ...finding.Finding) (signed []finding.Finding) {
	taken := map[finding.Position]bool{}
	for _, f := range findings {
		if f.Level == finding.Error || !taken[f.Position] {
			f.Rule, taken[f.Position] = r.ID, true
			signed = append(signed, f)
		}
	}
	return signed
}

// distinct sorts findings. One defect may be reached in several ways; the most
// serious stands for them, whichever was found first.
func distinct(findings []finding.Finding) []finding.Finding {
	byPlace := func(a, b finding.Step) int { return a.Compare(b.Position) }
	slices.SortStableFunc(findings, func(a, b finding.Finding) int {
		return cmp.Or(finding.Compare(a, b), b.Level.Rank()-a.Level.Rank(), slices.CompareFunc(a.Flow, b.Flow, byPlace), cmp.Compare(a.Problem, b.Problem))
	})
	return slices.CompactFunc(findings, func(a, b finding.Finding) bool { return finding.Compare(a, b) == 0 })
}
