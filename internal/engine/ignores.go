package engine

import (
	"fmt"
	"slices"

	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ignore"
	"github.com/idemlint/idemlint/internal/ir"
)

const (
	badIgnore    = "bad-ignore"
	unusedIgnore = "unused-ignore"
)

// comment is a directive and what became of it.
type comment struct {
	ignore.Directive
	pkgPath string
	used    bool
	// beside marks an ignore that shares its line with a finding. It was
	// written for that one, and must not also hide a defect on the next line.
	beside bool
}

// ignores holds a program's sound directives, and a finding for each of the others.
type ignores struct {
	rules     Rules
	byFile    map[string][]*comment
	malformed []finding.Finding
}

// collectIgnores leaves nolint comments out where the driver has its own
// treatment of them, or none.
func collectIgnores(rules Rules, pkgs []*ir.Package, nolint bool) *ignores {
	known := rules.ids()
	all := &ignores{rules: rules, byFile: map[string][]*comment{}}
	for _, pkg := range pkgs {
		for _, directive := range pkg.Ignores {
			c := &comment{Directive: directive, pkgPath: pkg.Path}
			if problem, remedy := c.fault(known); problem != "" {
				all.malformed = append(all.malformed, all.finding(c, badIgnore, problem+", so it silences nothing", remedy))
			} else if nolint || !c.Nolint {
				all.byFile[c.Position.File] = append(all.byFile[c.Position.File], c)
			}
		}
	}
	return all
}

func (c *comment) fault(known []string) (problem, remedy string) {
	switch {
	case c.Nolint:
	case c.Rule == "":
		return "the ignore names no rule", "write //idemlint:ignore rule-id reason"
	case !slices.Contains(known, c.Rule):
		return fmt.Sprintf("the ignore names the unknown rule %q", c.Rule), "use the ID that starts the finding's message"
	case c.Reason == "":
		return "the ignore of " + c.Rule + " gives no reason", "say after the rule ID why a repeat is safe here"
	}
	return "", ""
}

func (all *ignores) finding(c *comment, ruleID, problem, remedy string) finding.Finding {
	return finding.Finding{
		Position: c.Position, Rule: ruleID, Level: all.rules.level(ruleID), Problem: problem, Remedy: remedy,
		Flow:     []finding.Step{{Position: c.Position, Text: problem}},
		Function: c.pkgPath, Subject: "ignore " + c.Rule,
	}
}

// apply returns the findings that no comment silences.
func (all *ignores) apply(found []finding.Finding) []finding.Finding {
	for _, f := range found {
		all.visit(f, func(c *comment, line int) {
			c.beside = c.beside || !c.Nolint && line == c.Position.Line
		})
	}
	return slices.DeleteFunc(found, func(f finding.Finding) (silenced bool) {
		all.visit(f, func(c *comment, line int) {
			if !c.beside || line == c.Position.Line {
				c.used, silenced = true, true
			}
		})
		return silenced
	})
}

// visit calls match for each comment that covers f, with the line that it
// covers. A comment may also sit on the entry's call towards the defect. An ignore may
// sit where the flow ends too, at the provider call or effect.
func (all *ignores) visit(f finding.Finding, match func(c *comment, line int)) {
	at := func(p finding.Position, nolint bool) {
		for _, c := range all.byFile[p.File] {
			if (c.Nolint && nolint || !c.Nolint && c.Rule == f.Rule) && c.Covers(p) {
				match(c, p.Line)
			}
		}
	}
	at(f.Position, true)
	for _, e := range f.Entries {
		at(e.Call, true)
	}
	if len(f.Flow) > 0 {
		at(f.Flow[len(f.Flow)-1].Position, false)
	}
}

// unused reports the comments addressed to idemlint that apply found no use for.
func (all *ignores) unused(levels map[string]finding.Level) []finding.Finding {
	var found []finding.Finding
	for _, comments := range all.byFile {
		for _, c := range comments {
			if c.used || c.Rule == "" || levels[c.Rule] == finding.Off {
				continue
			}
			problem, remedy := "the ignore of "+c.Rule, "remove it"
			if c.Nolint {
				problem, remedy = "the nolint comment", "remove idemlint from it"
			}
			found = append(found, all.finding(c, unusedIgnore, problem+" matches no finding, so it can only hide a future one", remedy))
		}
	}
	return found
}
