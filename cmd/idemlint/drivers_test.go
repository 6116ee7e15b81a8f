package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// scratch holds the programs under test and the caches that the tests share.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "idemlint-drivers"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

func fromTop(path string) string {
	absolute, err := filepath.Abs(filepath.Join("..", "..", path))
	if err != nil {
		panic(err)
	}
	return absolute
}

// build makes idemlint and a real golangci-lint with the plugin, and fetches
// the modules that the scripts import.
var build = sync.OnceValue(func() error {
	for _, args := range [][]string{
		{"build", "-o", scratch, "."},
		{"build", "-C", fromTop("golangci/custom-gcl"), "-o", scratch, "."},
		{"list", "-C", fromTop("testdata"), "-deps", "./rules/..."},
	} {
		if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
			return fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, out)
		}
	}
	return nil
})

func prepare(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("builds golangci-lint")
	}
	if err := build(); err != nil {
		t.Fatal(err)
	}
}

// environment keeps the user's Go settings and caches, and gives golangci-lint a cache of its own.
func environment() []string {
	return append(os.Environ(), "GOLANGCI_LINT_CACHE="+filepath.Join(scratch, "golangci-cache"))
}

func command(driver string, args []string) []string {
	return append(map[string][]string{
		"cli": {filepath.Join(scratch, "idemlint")},
		"vet": {"go", "vet", "-vettool=" + filepath.Join(scratch, "idemlint")},
		"golangci": {
			filepath.Join(scratch, "custom-gcl"), "run", "--allow-parallel-runners", "--path-mode=abs",
			"--output.text.print-issued-lines=false",
		},
	}[driver], args...)
}

// run returns a driver's output and exit code.
func run(driver, dir string, args []string) (string, int, error) {
	if _, err := os.Stat(filepath.Join(dir, ".golangci.yml")); driver == "golangci" && err != nil {
		args = append([]string{"--config", fromTop(".golangci.example.yml")}, args...)
	}
	line := command(driver, args)
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Dir, cmd.Env = dir, append(environment(), "PWD="+dir)
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		err = nil
	}
	return string(out), cmd.ProcessState.ExitCode(), err
}

var findingLine = regexp.MustCompile(`(?m)^(.+\.go)(:\d+:\d+: [a-z]+(?:-[a-z]+)+): `)

// findings runs a driver and returns its "file:line:column: rule" lines,
// sorted, with paths relative to dir.
func findings(driver, dir string, args []string) ([]string, error) {
	out, code, err := run(driver, dir, args)
	if err != nil {
		return nil, err
	}
	var found []string
	for _, match := range findingLine.FindAllStringSubmatch(out, -1) {
		file := filepath.Clean(match[1])
		if relative, err := filepath.Rel(dir, file); err == nil {
			file = relative
		}
		found = append(found, filepath.ToSlash(file)+match[2])
	}
	if code != min(len(found), 1) {
		return nil, fmt.Errorf("%s exits %d with %d findings:\n%s", driver, code, len(found), out)
	}
	slices.Sort(found)
	return found, nil
}

// agreed returns the findings that every one of the drivers gives.
func agreed(drivers []string, dir string, args []string) ([]string, error) {
	var first []string
	for i, driver := range drivers {
		found, err := findings(driver, dir, args)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			first = found
		} else if !slices.Equal(found, first) {
			return nil, fmt.Errorf("%s finds\n\t%s\nbut %s finds\n\t%s",
				drivers[0], strings.Join(first, "\n\t"), driver, strings.Join(found, "\n\t"))
		}
	}
	return first, nil
}

var allDrivers = []string{"cli", "vet", "golangci"}

// TestDriversAgree runs every driver over the rules' fixtures, whose lines the
// analyzer's own test pins down.
func TestDriversAgree(t *testing.T) {
	t.Parallel()
	prepare(t)
	dir := fromTop("testdata")
	entries, err := os.ReadDir(filepath.Join(dir, "rules"))
	if err != nil {
		t.Fatal(err)
	}
	var patterns []string
	wanted := 0
	for _, entry := range entries {
		// Only the standalone command finds unused ignores, and a redirect is
		// excused by the module's other fixtures. The scripts cover both.
		if entry.Name() == "ignores" || entry.Name() == "redirectfulfillment" {
			continue
		}
		patterns = append(patterns, "./rules/"+entry.Name())
		files, _ := filepath.Glob(filepath.Join(dir, "rules", entry.Name(), "*.go"))
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			wanted += strings.Count(string(source), "// want ")
		}
	}
	found, err := agreed(allDrivers, dir, patterns)
	if err != nil {
		t.Fatal(err)
	}
	if len(found) != wanted {
		t.Errorf("got %d findings, want %d:\n%s", len(found), wanted, strings.Join(found, "\n"))
	}
}

// TestScripts runs testdata/*.txtar. They have three commands, in which
// DRIVERS is "all" or a list such as "vet,golangci":
//
//	lint DRIVERS args           prints the findings, on which the drivers must agree
//	refuses DRIVERS text args   each driver must fail, and say text
//	fixtures [dir]              copies the fixture module's go.mod and go.sum
func TestScripts(t *testing.T) {
	t.Parallel()
	prepare(t)
	drivers := func(list string) []string {
		if list == "all" {
			return allDrivers
		}
		return strings.Split(list, ",")
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Cmds: map[string]func(ts *testscript.TestScript, negated bool, args []string){
			"lint": func(ts *testscript.TestScript, _ bool, args []string) {
				found, err := agreed(drivers(args[0]), ts.MkAbs("."), args[1:])
				ts.Check(err)
				stdout := ts.Stdout()
				for _, line := range found {
					_, err := fmt.Fprintln(stdout, line)
					ts.Check(err)
				}
			},
			"refuses": func(ts *testscript.TestScript, _ bool, args []string) {
				for _, driver := range drivers(args[0]) {
					out, code, err := run(driver, ts.MkAbs("."), args[2:])
					ts.Check(err)
					if code == 0 || !strings.Contains(out, args[1]) {
						ts.Fatalf("%s exits %d and says:\n%s", driver, code, out)
					}
				}
			},
			"fixtures": func(ts *testscript.TestScript, _ bool, args []string) {
				for _, name := range []string{"go.mod", "go.sum"} {
					content := ts.ReadFile(fromTop("testdata/" + name))
					ts.Check(os.WriteFile(ts.MkAbs(filepath.Join(append(args, name)...)), []byte(content), 0o600))
				}
			},
		},
	})
}
