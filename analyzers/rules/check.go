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
		// unplaced holds the findings of the jobs that are on the payment path only if it enqueues them.
		unplaced = map[*ir.Func][]finding.Finding{}
		mu       sync.Mutex
	)
	m := discover.Build(p, limits, func(m *discover.Model, e *delivery.Entry) {
		ofEntry := judgeEntry(m, e)
		mu.Lock()
		defer mu.Unlock()
		switch {
		case e.IsPayment():
			found = append(found, onPaymentPath(ofEntry)...)
		case e.IsWebhook():
			found = append(found, ofEntry...)
		default:
			unplaced[e.Root] = append(unplaced[e.Root], ofEntry...)
		}
		visit(e)
	})
	for root, ofJob := range unplaced {
		dependsOnPath := slices.ContainsFunc(ofJob, func(f finding.Finding) bool { return f.Level != f.LevelOnPath })
		if dependsOnPath && m.IsEnqueuedByPayment(root) {
			ofJob = onPaymentPath(ofJob)
		}
		found = append(found, ofJob...)
	}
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

func onPaymentPath(findings []finding.Finding) []finding.Finding {
	for i, f := range findings {
		findings[i].Level = cmp.Or(f.LevelOnPath, f.Level)
	}
	return findings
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

// sign puts the rule's ID on findings.
func (r Rule) sign(findings ...finding.Finding) []finding.Finding {
	for i := range findings {
		findings[i].Rule = r.ID
	}
	return findings
}

// distinct sorts findings, and keeps one for each defect and each call by which
// an entry reaches it. Those stay apart until ignore comments have been applied.
func distinct(findings []finding.Finding) []finding.Finding {
	byCall := func(a, b finding.Entry) int { return cmp.Or(a.Compare(b.Position), a.Call.Compare(b.Call)) }
	sameWay := func(a, b finding.Finding) int {
		return cmp.Or(finding.Compare(a, b), slices.CompareFunc(a.Entries, b.Entries, byCall))
	}
	slices.SortStableFunc(findings, func(a, b finding.Finding) int { return cmp.Or(sameWay(a, b), finding.ByWeight(a, b)) })
	return slices.CompactFunc(findings, func(a, b finding.Finding) bool { return sameWay(a, b) == 0 })
}
