package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Entry is a webhook handler or a job that reaches a defect.
type Entry struct {
	Position
	// Function is its full name, and Name the one in messages.
	Function, Name string
	// Events lists the event types for which it does; none means any.
	Events []string
	// Call is its own call towards the defect, in the function Caller. It is
	// set only where the defect is the entry's, and not a provider call's.
	Call   Position
	Caller string
}

// Explanation is the problem, and the entries that have it.
func (f Finding) Explanation() string {
	var names []string
	for _, e := range f.Reach() {
		if e.Caller != "" && len(e.Events) > 0 {
			names = append(names, e.Name+" on "+listed(e.Events))
		} else if e.Caller != "" {
			names = append(names, e.Name)
		}
	}
	if len(names) == 0 {
		return f.Problem
	}
	return f.Problem + " (in " + listed(names) + ")"
}

// Owner is the function whose fault it is: the first entry's, if an entry is at fault.
func (f Finding) Owner() string {
	if len(f.Entries) > 0 && f.Entries[0].Caller != "" {
		return f.Entries[0].Caller
	}
	return f.Function
}

// listed keeps a message to one line that can be read. JSON has all the names.
func listed(names []string) string {
	const shown = 4
	if len(names) > shown {
		names = append(names[:shown-1:shown-1], fmt.Sprint(len(names)-shown+1, " more"))
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// Reach lists each entry once, with the event types of all its calls.
func (f Finding) Reach() (entries []Entry) {
	for _, e := range f.Entries {
		i := slices.IndexFunc(entries, func(known Entry) bool { return known.Position == e.Position })
		switch {
		case i < 0:
			entries = append(entries, e)
		case len(e.Events) == 0:
			entries[i].Events = nil
		case len(entries[i].Events) > 0:
			entries[i].Events = slices.Compact(slices.Sorted(slices.Values(slices.Concat(entries[i].Events, e.Events))))
		}
	}
	return entries
}

// ByWeight orders the findings of one defect, the one that should stand for them first.
func ByWeight(a, b Finding) int {
	byPlace := func(a, b Step) int { return a.Compare(b.Position) }
	return cmp.Or(b.Level.Rank()-a.Level.Rank(), slices.CompareFunc(a.Flow, b.Flow, byPlace), cmp.Compare(a.Problem, b.Problem))
}

// Merge sorts findings, and makes one of those on each defect. Its flow also
// passes through the calls by which the others reach it.
func Merge(findings []Finding) (merged []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Or(Compare(a, b), ByWeight(a, b)) })
	for _, f := range findings {
		if len(merged) == 0 || Compare(merged[len(merged)-1], f) != 0 {
			merged = append(merged, f)
			continue
		}
		first := &merged[len(merged)-1]
		first.Entries = slices.Concat(first.Entries, f.Entries)
		for _, e := range f.Entries {
			if e.Caller != "" && !slices.ContainsFunc(first.Flow, func(s Step) bool { return s.Position == e.Call }) {
				first.Flow = slices.Insert(slices.Clone(first.Flow), len(first.Flow)-1, Step{e.Call, e.Name + " also gets there from here"})
			}
		}
	}
	return merged
}
