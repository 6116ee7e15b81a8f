// Package auditview prints an audit as text, Markdown or JSON.
package auditview

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/audit"
)

// Printer writes a report in each format.
type Printer struct {
	audit.Report
	// Gaps make the report incomplete.
	Skipped []display.Skip
	Paths   display.Paths
}

// callGroup is the calls of one class.
type callGroup struct {
	title string
	calls []audit.Call
	// routine groups hold nothing that a repeat makes worse, and no finding.
	routine bool
}

// callGroups puts the calls that matter most first.
func (p Printer) callGroups() []callGroup {
	var groups []callGroup
	for _, class := range []struct{ name, title string }{
		{"money", "A repeat moves money"},
		{"duplicate", "A repeat leaves a second object"},
		{"minor", "A repeat leaves something minor"},
		{"harmless", "A repeat is harmless"},
	} {
		g := callGroup{title: class.title, routine: class.name == "minor" || class.name == "harmless"}
		for _, c := range p.Calls {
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

func entryTitle(e audit.Entry) string {
	return strings.TrimSpace(e.Source + " " + e.Kind + " " + e.Route)
}

func unverified(e audit.Entry) bool {
	return e.Kind == "webhook" && e.Verification.File == ""
}

// mark picks the decoration that suits an answer.
func mark[T any](a audit.Answer, safe, unsafe, open T) T {
	switch {
	case a.Verdict == audit.CannotTell:
		return open
	case a.Safe:
		return safe
	}
	return unsafe
}

// answers withholds verdicts while code is missing: a fault, or the safeguard
// against one, could lie there.
func (p Printer) answers() []audit.Answer {
	answers := slices.Clone(p.Answers)
	for i, a := range answers {
		if len(p.Skipped) > 0 && a.Verdict != audit.CannotTell {
			answers[i].Verdict, answers[i].Safe = audit.CannotTell, false
			answers[i].Reason = "some code was not analysed; the rest says " + string(a.Verdict) + ": " + a.Reason
		}
	}
	return answers
}
