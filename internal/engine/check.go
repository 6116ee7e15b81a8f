package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/idemlint/idemlint/internal/audit"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
)

// Scope says how much of the program a driver has in view.
type Scope struct {
	// Open means that an importer of Package may still supply callers, wiring
	// or middleware. The rules then run only if Package adds to what its imports decided.
	Open    bool
	Package string
	// OtherRoots means that the module has code that is out of view and stays so,
	// such as another command. Nothing is then said to be absent from the module.
	OtherRoots bool
	// Shared, if set, selects the packages that such code imports too. A function
	// there that nothing in view uses gets no finding: its callers, wiring and
	// middleware are for another root to see.
	Shared func(importPath string) bool
	// Standalone honours nolint comments and, unless Partial, reports unused
	// ignores and refuses catalog names that match nothing.
	Standalone bool
	// Partial means that some packages did not load.
	Partial bool
	// Reported selects the files that may get findings. Nil selects all.
	Reported func(file string) bool
}

// Result is what a driver reports.
type Result struct {
	// Findings are sorted, and have passed ignores, levels, excludes and strict.
	Findings              []finding.Finding
	HiddenNotes           int
	Calls, Handlers, Jobs int
	// Failures name code that was not analysed. With any, the run is no pass.
	Failures []ir.Failure
}

// Check runs the rules over the packages.
func (p *Project) Check(pkgs []*ir.Package, s Scope) (_ Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	program, err := p.link(pkgs, s)
	if err != nil {
		return Result{}, err
	}
	var raw Found
	if !s.Open || discover.Touches(program, s.Package) {
		raw = p.rules.Check(program)
	}
	if s.Shared != nil && len(raw.Findings) > 0 {
		unused := unusedShared(pkgs, s.Shared)
		raw.Findings = slices.DeleteFunc(raw.Findings, func(f finding.Finding) bool { return unused[f.Owner()] })
	}
	if s.Standalone && !s.Partial {
		if err := p.unmatchedError(program.Unmatched()); err != nil {
			return Result{}, err
		}
	}
	return p.filter(raw, pkgs, s), nil
}

// CheckComments is Check without the rules, for a package that is not linked.
func (p *Project) CheckComments(pkg *ir.Package) Result {
	return p.filter(Found{}, []*ir.Package{pkg}, Scope{})
}

// Audit describes the payment path of a whole program.
func (p *Project) Audit(pkgs []*ir.Package) (audit.Report, []ir.Failure) {
	program, err := p.link(pkgs, Scope{})
	if err != nil {
		return audit.Report{}, []ir.Failure{{Function: "the schema", Reason: err.Error()}}
	}
	report, failures := p.rules.Audit(program)
	return report, allFailures(pkgs, failures)
}

func (p *Project) link(pkgs []*ir.Package, s Scope) (*link.Program, error) {
	tables, err := p.schema()
	if err != nil {
		return nil, err
	}
	return link.New(link.Input{Packages: pkgs, Catalog: p.catalog, Schema: tables, Open: s.Open, OtherRoots: s.OtherRoots}), nil
}

func (p *Project) unmatchedError(names []string) error {
	var all []error
	for _, name := range names {
		// Only the standalone command asks, and it has a single source of catalog entries.
		all = append(all, p.sources[0].Errorf("catalog", name, "no package of the program declares or uses %q", name))
	}
	return errors.Join(all...)
}

// filter turns what the rules found into what the user asked to see.
func (p *Project) filter(raw Found, pkgs []*ir.Package, s Scope) Result {
	comments := collectIgnores(p.rules, pkgs, s.Standalone)
	found := comments.apply(slices.Concat(raw.Findings, comments.malformed))
	if s.Standalone && !s.Partial {
		found = append(found, comments.unused(p.levels)...)
	}

	count := func(places []finding.Position) int {
		return len(slices.DeleteFunc(places, func(at finding.Position) bool { return s.Reported != nil && !s.Reported(at.File) }))
	}
	result := Result{Calls: count(raw.Calls), Handlers: count(raw.Handlers), Jobs: count(raw.Jobs), Failures: allFailures(pkgs, raw.Failures)}
	for i, f := range found {
		if p.allJobs {
			found[i].Level = cmp.Or(f.LevelOnPath, f.Level)
		}
	}
	for _, f := range finding.Merge(slices.DeleteFunc(found, func(f finding.Finding) bool { return !p.reports(f, s) })) {
		// Raising a rule to error must not make failures of its notes.
		if level, set := p.levels[f.Rule]; set && f.Level != finding.Note {
			f.Level = level
		}
		if f.Level == finding.Note && !p.strict {
			result.HiddenNotes++
		} else {
			result.Findings = append(result.Findings, f)
		}
	}
	return result
}

// reports decides by the finding's file and, where an entry is at fault, by the entry's: either can be
// excluded, and either can be asked for.
func (p *Project) reports(f finding.Finding, s Scope) bool {
	files := []string{f.File}
	for _, e := range f.Entries {
		if e.Caller != "" {
			files = append(files, e.Call.File)
		}
	}
	return p.levels[f.Rule] != finding.Off && !slices.ContainsFunc(files, p.excludes) && (s.Reported == nil || slices.ContainsFunc(files, s.Reported))
}

func (p *Project) excludes(file string) bool {
	return slices.ContainsFunc(p.sources, func(s *config.Source) bool { return s.Excludes(file) })
}

// allFailures lists the failures of the summaries and of the rules, each once.
func allFailures(pkgs []*ir.Package, ofRules []ir.Failure) []ir.Failure {
	var all []ir.Failure
	for _, pkg := range pkgs {
		all = append(all, pkg.Failures...)
	}
	seen := map[ir.Failure]bool{}
	return slices.DeleteFunc(append(all, ofRules...), func(f ir.Failure) bool {
		repeated := seen[f]
		seen[f] = true
		return repeated
	})
}
