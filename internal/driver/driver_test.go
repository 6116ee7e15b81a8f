package driver

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/workspace"
)

var noRules = engine.Rules{
	Known: []engine.Rule{{ID: "missing-key"}},
	Check: func(*link.Program) engine.Found { return engine.Found{} },
}

func write(t *testing.T, dir, name, content string) {
	t.Helper()
	name = filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// newModule makes a module in which main imports mid, and mid imports low.
func newModule(t *testing.T) workspace.Module {
	t.Helper()
	m := workspace.Module{Path: "m", Dir: t.TempDir()}
	write(t, m.Dir, "go.mod", "module m")
	write(t, m.Dir, "main.go", `package main; import _ "m/mid"`)
	write(t, m.Dir, "mid/mid.go", `package mid; import _ "m/low"`)
	write(t, m.Dir, "low/low.go", "package low")
	return m
}

func TestIdentity(t *testing.T) {
	survey := func(m workspace.Module) Identity {
		identity, err := New(noRules, config.Config{}).Survey(filepath.Join(m.Dir, "low"))
		if err != nil {
			t.Fatal(err)
		}
		return identity
	}
	before := survey(newModule(t))
	for _, c := range []struct {
		name, file, content        string
		summaries, verdicts, tests bool
	}{
		{name: "edited code", file: "low/low.go", content: "package low; var V int"},
		{name: "new command", file: "cmd/main.go", content: "package main", verdicts: true},
		{name: "new root", file: "main.go", content: "package main", verdicts: true},
		{name: "first test", file: "low/low_test.go", content: "package low", tests: true},
		{name: "migration", file: "db/1.sql", content: "CREATE TABLE t (id int);", verdicts: true},
		{name: "level", file: ".idemlint.yml", content: "rules: {missing-key: off}", verdicts: true},
		{name: "provider", file: ".idemlint.yml", content: "catalog: {providers: [{name: Acme, modules: [acme.example/sdk]}]}",
			summaries: true, verdicts: true},
	} {
		m := newModule(t)
		write(t, m.Dir, c.file, c.content)
		after := survey(m)
		if (after.Summaries != before.Summaries) != c.summaries || (after.Verdicts != before.Verdicts) != c.verdicts ||
			(after.Tests != before.Tests) != c.tests {
			t.Errorf("%s: the identity went from %v to %v", c.name, before, after)
		}
	}
}

func TestFailuresAreErrors(t *testing.T) {
	m := newModule(t)
	d := New(noRules, config.Config{})
	seen, decisions := View{}, map[string]Decision{}
	judge := func(pkg ir.Package, imports ...string) error {
		u := &Unit{Path: pkg.Path, Main: pkg.Path == "m", Imports: imports, Module: m}
		d.Complete(u, &pkg, seen)
		v := d.Judge(u, seen, decisions)
		seen[u.Path], decisions[u.Path] = u, v.Decision
		return v.Err()
	}
	names := func(err error, text string) bool { return err != nil && strings.Contains(err.Error(), text) }

	if err := judge(ir.Package{Path: "m/low", Failures: []ir.Failure{{Function: "m/low.F"}}}); !names(err, "m/low.F") {
		t.Errorf("the package at fault gives %v", err)
	}
	if err := judge(ir.Package{Path: "m/mid"}, "m/low"); err != nil {
		t.Errorf("its importer repeats %v", err)
	}
	if err := judge(ir.Package{Path: "m"}, "m/mid"); !names(err, "m/low.F") {
		t.Errorf("the root gives %v", err)
	}

	seen["m/low"] = &Unit{Path: "m/low", Module: m, Code: []byte("damaged")}
	d = New(noRules, config.Config{})
	if err := judge(ir.Package{Path: "m"}, "m/mid"); !names(err, "facts of m/low") {
		t.Errorf("damaged facts give %v", err)
	}
}

// go vet gives a package with tests to two processes.
func TestProcessesShareVerdicts(t *testing.T) {
	m, scratch, checks := newModule(t), t.TempDir(), 0
	rules := engine.Rules{Check: func(*link.Program) engine.Found {
		checks++
		return engine.Found{Findings: []finding.Finding{{Rule: "missing-key", Position: finding.Position{File: "a.go"}}}}
	}}
	for i, c := range []struct {
		imports []string
		checks  int
	}{{nil, 1}, {nil, 1}, {[]string{"edited"}, 2}} {
		d := New(rules, config.Config{})
		d.Scratch = scratch
		u := &Unit{Path: "m", Main: true, Module: m}
		d.Complete(u, &ir.Package{Path: "m", Imports: c.imports, Files: []ir.File{{Path: "a.go"}}}, nil)
		if v := d.Judge(u, nil, nil); len(v.Findings) != 1 || checks != c.checks {
			t.Errorf("process %d: got %v after %d checks, want one finding after %d", i, v, checks, c.checks)
		}
	}
}

func TestWhichPackagesLink(t *testing.T) {
	m := newModule(t)
	write(t, m.Dir, "mocks/mocks.go", `package mocks; import _ "m/low"`)
	below := View{"m/low": {Path: "m/low", Module: m, Payments: true}}
	for _, c := range []struct {
		name, path string
		instr      ir.Instr
		generated  bool
		links      bool
	}{
		{name: "calls payment code", path: "m/mid", instr: ir.Instr{Op: ir.Call, Name: 1}, links: true},
		{name: "wires it", path: "m/mid", instr: ir.Instr{Op: ir.Box, Owner: 2, Type: 4}, links: true},
		{name: "logs its data", path: "m/mid", instr: ir.Instr{Op: ir.Box, Owner: 2, Type: 3}},
		{name: "root", path: "m/mocks", links: true},
		{name: "generated root", path: "m/mocks", generated: true},
		{name: "generated root that calls", path: "m/mocks", instr: ir.Instr{Op: ir.Call, Name: 1}, generated: true, links: true},
	} {
		code := &ir.Package{Path: c.path, Files: []ir.File{{Generated: c.generated}}, Strings: []string{"", "m/low.T.Pay", "*m/low.T", "any", "m/mid.I"}}
		code.Funcs = []*ir.Func{{Package: code, Code: []ir.Instr{c.instr}}}
		d, u := New(noRules, config.Config{}), &Unit{Path: c.path, Module: m, Imports: []string{"m/low"}}
		d.Complete(u, code, below)
		if links := (&judging{Driver: d, below: below}).links(u, d.module(m)); links != c.links {
			t.Errorf("%s: links is %t", c.name, links)
		}
	}
}
