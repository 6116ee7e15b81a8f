package driver

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/workspace"
)

// Verdict is what one package reports.
type Verdict struct {
	Decision Decision
	Findings []finding.Finding
	// Errors name code that was not analysed.
	Errors []string
}

// Err joins the errors.
func (v Verdict) Err() error {
	if len(v.Errors) == 0 {
		return nil
	}
	return errors.New(strings.Join(v.Errors, "\n"))
}

// Decision tells a package's importers what it reported, so that none repeats it.
type Decision struct {
	Path string
	// Keys identify the findings and failures.
	Keys []string
	// Stamp identifies the configuration, schema and layout that it was made under.
	Stamp string
}

// Judge runs the engine over one of the user's packages and all that lies below
// it. The decisions are those of the packages below, by import path.
//
// Hosts present a package that has tests twice, with and without them. Both get
// the same verdict, which is worked out once.
func (d *Driver) Judge(u *Unit, below View, decisions map[string]Decision) Verdict {
	j := &judging{d, below, decisions}
	return j.verdict(u, d.module(u.Module))
}

// judging holds what one package can see of those below it.
type judging struct {
	*Driver
	below     View
	decisions map[string]Decision
}

func (j *judging) verdict(u *Unit, m *module) Verdict {
	once, _ := j.verdicts.LoadOrStore(u.Sum, sync.OnceValue(func() Verdict {
		if !j.links(u, m) {
			return j.decide(u, m, m.checkComments)
		}
		return shared(j.Scratch, "verdict on "+u.Sum, func() Verdict { return j.decide(u, m, m.check) })
	}))
	return once.(func() Verdict)()
}

func (j *judging) decide(u *Unit, m *module, check func(*Unit, []*Unit) (engine.Result, error)) Verdict {
	v := Verdict{Decision: Decision{Path: u.Path, Stamp: j.stamp}}
	units := j.below.Closure(u)
	result, err := check(u, units)
	if err != nil {
		v.Errors = []string{err.Error()}
		return v
	}
	if len(result.Findings)+len(result.Failures) == 0 {
		return v
	}

	earlier := map[string]bool{}
	for _, imported := range units {
		if imported != u && !imported.IsDependency() {
			for _, key := range j.decided(imported, m) {
				earlier[key] = true
			}
		}
	}
	for _, f := range result.Findings {
		if key := keyOf(f.Position, f.Function, f.Rule, f.Subject); !earlier[key] {
			v.Findings, v.Decision.Keys = append(v.Findings, f), append(v.Decision.Keys, key)
		}
	}
	for _, f := range result.Failures {
		// A root repeats failures: its verdict is incomplete even if the package at fault was not asked for.
		if key := keyOf(f.Position, f.Function, "", f.Reason); m.isRoot(u) || !earlier[key] {
			v.Errors, v.Decision.Keys = append(v.Errors, f.Error()), append(v.Decision.Keys, key)
		}
	}
	return v
}

func (m *module) isRoot(u *Unit) bool { return u.Main || m.layout().IsRoot(u.Path) }

// hasSeveralRoots counts each other module of the workspace as one.
func (m *module) hasSeveralRoots() bool {
	siblings, _ := m.siblings() // the host has loaded this workspace, so it reads without error
	return m.layout().SeveralRoots || len(siblings) > 1
}

// links spares most packages the linking of all below them, whose cost grows
// with the square of the module: away from payment code, only a root links.
func (j *judging) links(u *Unit, m *module) bool {
	return u.Payments || m.isRoot(u) && !j.hasNothingToSettle(u, m)
}

// hasNothingToSettle reports whether a root is generated code, such as mocks,
// that only borrows types from packages which other roots import too.
func (j *judging) hasNothingToSettle(root *Unit, m *module) bool {
	if root.Main || slices.ContainsFunc(root.Imports, func(path string) bool { return !m.layout().IsShared(path) }) {
		return false
	}
	code, err := root.summary(m.Dir)
	if err != nil || slices.ContainsFunc(code.Files, func(file ir.File) bool { return !file.Generated }) {
		return false
	}
	used := j.below.usedBy(code)
	delete(used, root)
	return len(used) == 0
}

// checkComments is check for a package that is not linked.
func (m *module) checkComments(u *Unit, _ []*Unit) (engine.Result, error) {
	project, err := m.project()
	if err != nil {
		return engine.Result{}, err
	}
	pkg, err := u.summary(m.Dir)
	if err != nil {
		return engine.Result{}, err
	}
	return project.CheckComments(pkg), nil
}

func (m *module) check(u *Unit, units []*Unit) (engine.Result, error) {
	project, err := m.project()
	if err != nil {
		return engine.Result{}, err
	}
	pkgs, reported, err := m.summaries(units)
	if err != nil {
		return engine.Result{}, err
	}
	scope := engine.Scope{Open: !m.isRoot(u), Package: u.Path, Reported: reported, OtherRoots: m.hasSeveralRoots()}
	if m.isRoot(u) && scope.OtherRoots {
		scope.Shared = m.layout().IsShared
	}
	result, err := project.Check(pkgs, scope)
	if err != nil {
		return engine.Result{}, err
	}
	apart, err := m.collisionsIn(u, result.Findings)
	result.Findings = append(result.Findings, apart...)
	return result, err
}

// keyOf leaves the file's folder out, since a fact may outlive its checkout.
// The function's name holds the package.
func keyOf(at finding.Position, function, rule, subject string) string {
	return fmt.Sprintf("%s %s:%d:%d %s %s", function, filepath.Base(at.File), at.Line, at.Column, rule, subject)
}

// decided returns the keys of what an imported package reports. golangci-lint
// keeps facts across changes to the configuration and schema, which spares it
// from type-checking every dependency again; such a package is judged anew.
func (j *judging) decided(u *Unit, importer *module) []string {
	if decision, ok := j.decisions[u.Path]; ok && decision.Stamp == j.stamp {
		return decision.Keys
	}
	return j.verdict(u, j.module(importer.locate(u.Module))).Decision.Keys
}

// summaries decodes the units, and returns a test for the user's own files among them.
func (m *module) summaries(units []*Unit) ([]*ir.Package, func(file string) bool, error) {
	var pkgs []*ir.Package
	own := map[string]bool{}
	for _, u := range units {
		if u.IsDependency() && len(u.Code) == 0 {
			continue
		}
		pkg, err := u.summary(m.locate(u.Module).Dir)
		if err != nil {
			return nil, nil, err
		}
		pkgs = append(pkgs, pkg)
		for _, file := range pkg.Files {
			own[file.Path] = !u.IsDependency()
		}
	}
	return pkgs, func(file string) bool { return own[file] }, nil
}

// locate returns where a module that a fact names lies in this checkout.
func (m *module) locate(named workspace.Module) workspace.Module {
	if named.Path == "" {
		return named
	}
	if named.Path == m.Path {
		return m.Module
	}
	// The host has loaded this workspace, so it reads without error.
	siblings, _ := m.siblings()
	for _, sibling := range siblings {
		if sibling.Path == named.Path {
			return sibling
		}
	}
	return named
}
