// Package auditview prints an audit as text, Markdown or JSON.
package auditview

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/audit"
	"github.com/idemlint/idemlint/internal/finding"
)

// Printer writes a report in each format.
type Printer struct {
	audit.Report
	// Skipped code makes the report incomplete.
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

// callClasses puts the calls that matter most first.
var callClasses = []struct{ name, title string }{
	{"money", "A repeat moves money"},
	{"duplicate", "A repeat leaves a second object"},
	{"minor", "A repeat leaves something minor"},
	{"harmless", "A repeat is harmless"},
}

func (p Printer) callGroups() []callGroup {
	var groups []callGroup
	for _, class := range callClasses {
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

// gaps gives each gap as a step that starts with its kind.
func (p Printer) gaps() (steps []finding.Step) {
	for _, g := range p.Gaps {
		steps = append(steps, finding.Step{Position: g.Position, Text: string(g.Kind) + ": " + g.Text})
	}
	return steps
}

// otherUnresolved lists the unresolved steps that no gap stands for, such as those off the payment path.
func (p Printer) otherUnresolved() []finding.Step {
	hasGap := map[finding.Position]bool{}
	for _, g := range p.Gaps {
		hasGap[g.Position] = true
	}
	return slices.DeleteFunc(slices.Clone(p.Unresolved), func(s finding.Step) bool { return hasGap[s.Position] })
}

// leftOut lists the gaps that stand for payment code which was not analysed at all.
func (p Printer) leftOut() (steps []finding.Step) {
	for _, g := range p.Gaps {
		if g.Kind == finding.BuildTags || g.Kind == finding.NestedModule || g.Kind == finding.UnknownSDK {
			steps = append(steps, finding.Step{Position: g.Position, Text: "not checked: " + string(g.Kind)})
		}
	}
	return steps
}

// answers withholds verdicts while code is missing: a fault, or the safeguard
// against one, could lie there.
func (p Printer) answers() []audit.Answer {
	answers, leftOut := slices.Clone(p.Answers), p.leftOut()
	for i, a := range answers {
		switch {
		case len(p.Skipped) > 0 && a.Verdict != audit.CannotTell:
			answers[i].Verdict, answers[i].Safe = audit.CannotTell, false
			answers[i].Reason = "some code was not analysed; the rest says " + string(a.Verdict) + ": " + a.Reason
		case len(leftOut) > 0 && a.Verdict != audit.Yes:
			// A yes rests on code that was seen, and any other answer on there being no more.
			answers[i].Verdict, answers[i].Safe = audit.CannotTell, false
			answers[i].Reason, answers[i].Evidence = "Some payment code was not checked.", slices.Concat(leftOut, a.Evidence)
			if a.Verdict == audit.No {
				answers[i].Reason += " The rest says no: " + a.Reason
			}
		}
	}
	return answers
}
