package rules_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idemlint/idemlint/analyzers/suite"
	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/load"
)

const (
	fixtureModule    = "example.com/shop"
	fixtureModuleDir = "../../testdata"
)

// program is a small application that calls its module example.com/shop.
type program struct {
	name string
	*txtar.Archive

	// Set by loadPrograms.
	dir      string
	packages []*ir.Package
	skipped  []load.Skip
}

// listed returns the words of a header line such as "expect: a, b".
func (p *program) listed(field string) []string {
	for line := range strings.Lines(string(p.Comment)) {
		if rest, ok := strings.CutPrefix(line, field+":"); ok {
			return strings.Fields(strings.ReplaceAll(rest, ",", " "))
		}
	}
	return nil
}

// readPrograms reads every .txtar file below root.
func readPrograms(t *testing.T, root string) (all []*program) {
	t.Helper()
	files := os.DirFS(root)
	must(t, fs.WalkDir(files, ".", func(file string, _ fs.DirEntry, err error) error {
		name, isCase := strings.CutSuffix(file, ".txtar")
		if err != nil || !isCase {
			return err
		}
		text, err := fs.ReadFile(files, file)
		must(t, err)
		p := &program{name: name, Archive: txtar.Parse(text)}
		for _, part := range p.listed("include") {
			shared, err := txtar.ParseFile(filepath.Join(fixtureModuleDir, "cases", "parts", part+".txt"))
			must(t, err)
			p.Files = append(p.Files, shared.Files...)
		}
		all = append(all, p)
		return nil
	}))
	if len(all) == 0 {
		t.Fatalf("no cases in %s", root)
	}
	return all
}

// loadPrograms summarises the programs. Each gets a directory of one module, so
// that the libraries are listed and type-checked once for all of them.
func loadPrograms(t *testing.T, all []*program) {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(fixtureModuleDir, name))
		must(t, err)
		writeFile(t, filepath.Join(root, name), text)
	}
	byDir := map[string]*program{}
	for i, p := range all {
		dir := fmt.Sprintf("p%d", i)
		p.dir, byDir[dir] = filepath.Join(root, dir), p
		for _, f := range p.Files {
			writeFile(t, filepath.Join(p.dir, f.Name), bytes.ReplaceAll(f.Data, []byte(fixtureModule), []byte(path.Join(fixtureModule, dir))))
		}
	}

	t.Setenv("GOWORK", "off")
	loaded, err := load.Load(t.Context(), load.Request{Dir: root, NoCache: true})
	must(t, err)
	owner := func(pkgPath string) *program {
		dir, _, _ := strings.Cut(strings.TrimPrefix(pkgPath, fixtureModule+"/"), "/")
		if byDir[dir] == nil {
			t.Fatalf("%s belongs to no case; skipped: %v", pkgPath, loaded.Skipped)
		}
		return byDir[dir]
	}
	for _, pkg := range loaded.Packages {
		p := owner(pkg.Path)
		p.packages = append(p.packages, pkg)
	}
	for _, skip := range loaded.Skipped {
		p := owner(skip.Package)
		p.skipped = append(p.skipped, skip)
	}
}

// check returns the findings, notes included. Code that went unanalysed fails the test.
func (p *program) check(t *testing.T, packages []*ir.Package) engine.Result {
	t.Helper()
	if len(p.skipped) > 0 || len(packages) == 0 {
		t.Fatalf("did not load: %v", p.skipped)
	}
	project, err := engine.Open(p.dir, suite.Rules(), engine.Options{Strict: true})
	must(t, err)
	result, err := project.Check(packages, engine.Scope{Standalone: true})
	must(t, err)
	if len(result.Failures) > 0 {
		t.Fatalf("not analysed: %v", result.Failures)
	}
	return result
}

// line returns a line of one of the program's files, by its absolute path.
func (p *program) line(file string, number int) (string, bool) {
	i := slices.IndexFunc(p.Files, func(f txtar.File) bool { return filepath.Join(p.dir, f.Name) == file })
	if i < 0 {
		return "", false
	}
	lines := strings.Split(string(p.Files[i].Data), "\n")
	if number < 1 || number > len(lines) {
		return "", false
	}
	return lines[number-1], true
}

func writeFile(t *testing.T, name string, text []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o755))
	must(t, os.WriteFile(name, text, 0o644))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
