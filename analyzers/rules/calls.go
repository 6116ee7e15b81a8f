package rules

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
)

// judgeCalls runs a call rule. Many calls may pass through one faulty line, as when a
// client mints every key. That is one defect, and its most serious finding stands for it.
func judgeCalls(m *discover.Model, rule Rule) (found []finding.Finding) {
	for _, c := range m.Calls {
		m.Contain(c.Root, rule.ID, func() {
			if f := rule.call(m, c); f != nil {
				found = append(found, rule.sign(*f)...)
			}
		})
	}
	found = distinct(found)
	slices.SortStableFunc(found, func(a, b finding.Finding) int {
		return cmp.Or(a.Compare(b.Position), b.Level.Rank()-a.Level.Rank())
	})
	return slices.CompactFunc(found, func(a, b finding.Finding) bool { return a.Position == b.Position })
}
