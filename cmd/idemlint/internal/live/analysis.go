package live

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/idemlint/idemlint/internal/audit"
	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/fix"
	"github.com/idemlint/idemlint/internal/load"
)

// run is the outcome of the rules on one program.
type run struct {
	engine.Result
	loaded *load.Result
	// inputs identifies the program, the configuration and the schema.
	inputs string
	// audit takes as long as the rules did, so it waits until it is asked for.
	audit func() audit.Report
}

func newRun(project *engine.Project, loaded *load.Result, inputs string, isAbandoned func() bool) (*run, error) {
	scope := engine.Scope{Standalone: true, Partial: len(loaded.Skipped) > 0, Reported: loaded.Reported, IsAbandoned: isAbandoned}
	result, err := project.Check(loaded.Packages, scope)
	if err != nil {
		return nil, err
	}
	return &run{result, loaded, inputs, sync.OnceValue(func() audit.Report {
		report, _ := project.Audit(loaded.Packages) // Check has met the same failures
		return report
	})}, nil
}

// Analysis describes a module at one moment. It is safe for concurrent use.
type Analysis struct {
	// Findings are those to show, some of which may be held over from an earlier analysis.
	Findings []finding.Finding
	// Err is a mistake that the user must hear of, as in the configuration or go.mod.
	Err error

	module *Module
	edits  Edits
	texts  *texts
	run    *run // nil if the rules did not run
	// heldBy gives, for each of Findings, the blind spots that it waits for. A fresh finding has none.
	heldBy [][]string
	// choices holds those that were worked out, by index in Findings. The module's lock guards it.
	choices map[int][]fix.Choice
}

// Text returns a file as the analysis saw it, or nil if there is none.
func (a *Analysis) Text(file string) []byte { return a.texts.of(file) }

// Reads reports whether a Go file lies in a folder from which the analysis took code.
func (a *Analysis) Reads(file string) bool {
	if a.run == nil {
		return false
	}
	dir := filepath.Dir(file)
	isBeside := func(other string) bool { return filepath.Dir(other) == dir }
	for _, pkg := range a.run.loaded.Packages {
		if len(pkg.Files) > 0 && isBeside(pkg.Files[0].Path) {
			return true
		}
	}
	return slices.ContainsFunc(a.run.loaded.Skipped, func(s load.Skip) bool { return slices.ContainsFunc(s.Paths, isBeside) })
}

// NotAnalysed says which packages and functions were left out, and why.
func (a *Analysis) NotAnalysed() (reasons []string) {
	if a.run == nil {
		return nil
	}
	for _, skip := range a.run.loaded.Skipped {
		reasons = append(reasons, skip.String())
	}
	for _, failure := range a.run.Failures {
		reasons = append(reasons, fmt.Sprintf("%s: %s", failure.Function, failure.Reason))
	}
	return reasons
}

// AuditAt returns the audit if a provider call, a handler or a job stands on a line.
func (a *Analysis) AuditAt(file string, line int) (audit.Report, bool) {
	isHere := func(at finding.Position) bool { return at.File == file && at.Line == line }
	if a.run == nil || !slices.ContainsFunc(a.run.Checked, isHere) {
		return audit.Report{}, false
	}
	return a.run.audit(), true
}
