package driver

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/workspace"
)

// verdict is what one package reports.
type verdict struct {
	findings []finding.Finding
	// keys identify the findings and failures, so that no importer repeats them.
	keys []string
	err  error
}

// judge runs the engine over u, a package of m, and all that lies below it.
func (d *Driver) judge(u *unit, seen view, m *module, isMain bool) verdict {
	units := seen.closure(u)
	root := isMain || m.layout().IsRoot(u.Path)
	result, err := m.check(u, units, root)
	if err != nil || len(result.Findings)+len(result.Failures) == 0 {
		return verdict{err: err}
	}

	earlier := map[string]bool{}
	for _, below := range units {
		if below != u && !below.isDependency() {
			for _, key := range d.decided(below, seen, m) {
				earlier[key] = true
			}
		}
	}
	var v verdict
	for _, f := range result.Findings {
		if key := keyOf(f.Position, f.Function, f.Rule, f.Subject); !earlier[key] {
			v.findings, v.keys = append(v.findings, f), append(v.keys, key)
		}
	}
	for _, f := range result.Failures {
		// A root repeats failures: its verdict is incomplete even if the package at fault was not asked for.
		if key := keyOf(f.Position, f.Function, "", f.Reason); root || !earlier[key] {
			v.err, v.keys = errors.Join(v.err, f), append(v.keys, key)
		}
	}
	return v
}

// check spares most packages the linking of all below them, whose cost grows
// with the square of the module: away from payment code, only a root links.
func (m *module) check(u *unit, units []*unit, root bool) (engine.Result, error) {
	project, err := m.project()
	if err != nil {
		return engine.Result{}, err
	}
	if !root && !u.Payments {
		pkg, err := u.summary(m.Dir)
		if err != nil {
			return engine.Result{}, err
		}
		return project.CheckComments(pkg), nil
	}
	pkgs, reported, err := m.summaries(units)
	if err != nil {
		return engine.Result{}, err
	}
	return project.Check(pkgs, engine.Scope{Open: !root, Package: u.Path, Reported: reported})
}

// keyOf leaves the file's folder out, since a fact may outlive its checkout.
// The function's name holds the package.
func keyOf(at finding.Position, function, rule, subject string) string {
	return fmt.Sprintf("%s %s:%d:%d %s %s", function, filepath.Base(at.File), at.Line, at.Column, rule, subject)
}

// decided returns the keys of what an imported package reports. golangci-lint
// keeps facts across changes to the configuration and schema, which spares it
// from type-checking every dependency again; such a package is judged anew.
func (d *Driver) decided(u *unit, seen view, importer *module) []string {
	if u.Stamp == d.stamp {
		return u.Decided
	}
	u.rejudgeOnce.Do(func() { u.rejudged = d.judge(u, seen, d.module(importer.locate(u.Module)), false) })
	return u.rejudged.keys
}

// summaries decodes the units, and returns a test for the user's own files among them.
func (m *module) summaries(units []*unit) ([]*ir.Package, func(file string) bool, error) {
	var pkgs []*ir.Package
	own := map[string]bool{}
	for _, u := range units {
		if u.isDependency() && len(u.Code) == 0 {
			continue
		}
		pkg, err := u.summary(m.locate(u.Module).Dir)
		if err != nil {
			return nil, nil, err
		}
		pkgs = append(pkgs, pkg)
		for _, file := range pkg.Files {
			own[file.Path] = !u.isDependency()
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
