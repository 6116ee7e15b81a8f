package audit

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/finding"
)

// Merge adds up the audits of several modules, of which there is at least one.
// What two of them share is listed once.
func Merge(reports []Report) Report {
	all := reports[0]
	if len(reports) == 1 {
		return all
	}
	for _, r := range reports[1:] {
		all.Calls, all.Entries = append(all.Calls, r.Calls...), append(all.Entries, r.Entries...)
		all.Unresolved, all.Gaps = append(all.Unresolved, r.Unresolved...), append(all.Gaps, r.Gaps...)
		all.SchemaFiles, all.AssumedKeys = append(all.SchemaFiles, r.SchemaFiles...), append(all.AssumedKeys, r.AssumedKeys...)
		for i := range min(len(all.Answers), len(r.Answers)) {
			all.Answers[i] = mergeAnswers(all.Answers[i], r.Answers[i])
		}
	}
	all.Calls = distinct(all.Calls, func(a, b Call) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Operation, b.Operation), cmp.Compare(a.Key, b.Key), slices.Compare(a.Rules, b.Rules))
	})
	all.Entries = distinct(all.Entries, func(a, b Entry) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Route, b.Route), slices.Compare(a.Rules, b.Rules))
	})
	all.Unresolved, all.AssumedKeys = distinct(all.Unresolved, compareSteps), distinct(all.AssumedKeys, compareSteps)
	all.Gaps, all.SchemaFiles = finding.Distinct(all.Gaps), distinct(all.SchemaFiles, cmp.Compare[string])
	return all
}

func mergeAnswers(a, b Answer) Answer {
	switch {
	case b.weight() > a.weight():
		return b
	case b.weight() == a.weight():
		a.Evidence = distinct(append(a.Evidence, b.Evidence...), compareSteps)
	}
	return a
}

// weight says whose answer stands for several modules: a fault beats a doubt,
// and that beats safety. But one module that reconciles is enough.
func (a Answer) weight() int {
	switch {
	case a.Verdict == CannotTell && len(a.Evidence) == 0:
		return 0 // the module has nothing to do with the question
	case a.Verdict == CannotTell:
		return 2
	case a.Safe == (a.ID == Reconciles):
		return 3
	}
	return 1
}

func compareSteps(a, b finding.Step) int {
	return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Text, b.Text))
}

func distinct[T any](items []T, compare func(a, b T) int) []T {
	slices.SortStableFunc(items, compare)
	return slices.CompactFunc(items, func(a, b T) bool { return compare(a, b) == 0 })
}
