package engine

import (
	"slices"

	"github.com/idemlint/idemlint/internal/audit"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
)

// Rules is what the engine runs. Its caller supplies them, because the rules
// are built on this package's neighbours and imports run one way.
type Rules struct {
	// Known lists the rules that settings and ignore comments may name. It
	// includes the two that the engine checks itself, on ignore comments.
	Known []Rule
	Check func(*link.Program) Found
	Audit func(*link.Program) (audit.Report, []ir.Failure)
}

// Rule is a rule's name and the highest level that it reports.
type Rule struct {
	ID    string
	Level finding.Level
}

// Found is what the rules found, before settings and ignore comments apply.
type Found struct {
	Findings []finding.Finding
	// Calls, Handlers and Jobs say where those that were checked are.
	Calls, Handlers, Jobs []finding.Position
	Gaps                  []finding.Gap
	Failures              []ir.Failure
}

func (r Rules) ids() []string {
	var ids []string
	for _, rule := range r.Known {
		ids = append(ids, rule.ID)
	}
	return ids
}

func (r Rules) level(id string) finding.Level {
	return r.Known[slices.IndexFunc(r.Known, func(rule Rule) bool { return rule.ID == id })].Level
}
