package audit

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/finding"
)

// Printer writes a report in each format.
type Printer struct {
	Report
	// Gaps make the report incomplete.
	Gaps  []display.Gap
	Paths display.Paths
}

// Only returns the report without the calls, entries and unresolved steps of
// other files. The answers stay: they are about the whole program.
func (r Report) Only(keep func(file string) bool) Report {
	r.Calls = slices.DeleteFunc(slices.Clone(r.Calls), func(c Call) bool { return !keep(c.File) })
	r.Entries = slices.DeleteFunc(slices.Clone(r.Entries), func(e Entry) bool { return !keep(e.File) })
	r.Unresolved = slices.DeleteFunc(slices.Clone(r.Unresolved), func(s finding.Step) bool { return !keep(s.File) })
	return r
}

// callGroup is the calls of one class.
type callGroup struct {
	title string
	calls []Call
	// routine groups hold nothing that a repeat makes worse, and no finding.
	routine bool
}

// callGroups puts the calls that matter most first.
func (r Report) callGroups() []callGroup {
	var groups []callGroup
	for _, class := range []struct{ name, title string }{
		{"money", "A repeat moves money"},
		{"duplicate", "A repeat leaves a second object"},
		{"minor", "A repeat leaves something minor"},
		{"harmless", "A repeat is harmless"},
	} {
		g := callGroup{title: class.title, routine: class.name == "minor" || class.name == "harmless"}
		for _, c := range r.Calls {
			if c.Class == class.name {
				g.calls = append(g.calls, c)
				g.routine = g.routine && len(c.Rules) == 0
			}
		}
		if len(g.calls) > 0 {
			groups = append(groups, g)
		}
	}
	return groups
}

// shortName drops the import path's folders from a function's name.
func shortName(function string) string {
	return function[strings.LastIndex(function, "/")+1:]
}

func (e Entry) title() string {
	return strings.TrimSpace(e.Source + " " + e.Kind + " " + e.Route)
}

func (e Entry) unverified() bool {
	return e.Kind == "webhook" && e.Verification.File == ""
}

// mark picks the decoration that suits an answer.
func mark[T any](a Answer, safe, unsafe, open T) T {
	switch {
	case a.Verdict == CannotTell:
		return open
	case a.Safe:
		return safe
	}
	return unsafe
}

// answers withholds verdicts while code is missing: a fault, or the safeguard
// against one, could lie there.
func (p Printer) answers() []Answer {
	answers := slices.Clone(p.Answers)
	for i, a := range answers {
		if len(p.Gaps) > 0 && a.Verdict != CannotTell {
			answers[i].Verdict, answers[i].Safe = CannotTell, false
			answers[i].Reason = "some code was not analysed; the rest says " + string(a.Verdict) + ": " + a.Reason
		}
	}
	return answers
}
