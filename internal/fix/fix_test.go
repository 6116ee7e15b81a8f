package fix

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/tools/txtar"

	"github.com/idemlint/idemlint/internal/finding"
)

var fixtures = map[string]finding.RepairKind{"metadata": finding.KeyFromMetadata, "event": finding.KeyFromEvent}

// sides splits a fixture into the code before and after its fixes.
func sides(t *testing.T, name string) (before, after string) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(archive.Files[0].Data)) {
		if line[0] != '+' {
			before += strings.TrimPrefix(line, "-")
		}
		if line[0] != '-' {
			after += strings.TrimPrefix(line, "+")
		}
	}
	return before, after
}

func write(t *testing.T, path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// fixed claims a repair for every call marked "here", and returns the result.
func fixed(t *testing.T, kind finding.RepairKind, code string) string {
	file := filepath.Join(t.TempDir(), "shop.go")
	write(t, file, code)
	var findings []finding.Finding
	var verifier finding.Position
	for i, line := range strings.Split(code, "\n") {
		if column := strings.Index(line, ".ConstructEvent"); column >= 0 {
			verifier = finding.Position{File: file, Line: i + 1, Column: column + 2}
		}
		if strings.Contains(line, "// here") {
			findings = append(findings, finding.Finding{
				Position: finding.Position{File: file, Line: i + 1, Column: strings.Index(line, ".New(") + 2},
				Repair:   &finding.Repair{Kind: kind, Entry: "key", Source: verifier},
			})
		}
	}
	changes, err := Plan(findings)
	if err != nil || len(changes) != 1 {
		t.Fatalf("got %d changes, %v", len(changes), err)
	}
	return string(changes[0].After)
}

func TestFixes(t *testing.T) {
	for name, kind := range fixtures {
		before, after := sides(t, name)
		for _, ending := range []string{"\n", "\r\n"} {
			got, want := fixed(t, kind, strings.ReplaceAll(before, "\n", ending)), strings.ReplaceAll(after, "\n", ending)
			if got != want {
				t.Errorf("%s with %q:\n%s", name, ending, diff.Diff("want", []byte(want), "got", []byte(got)))
			}
		}
	}
}

func TestUnformattedCodeIsOtherwiseLeftAlone(t *testing.T) {
	before, after := sides(t, "event")
	asSaved := func(code string) string {
		return "\uFEFF" + strings.ReplaceAll(code+"var   untidy=1", "\n", "\r\n")
	}
	if got, want := fixed(t, finding.KeyFromEvent, asSaved(before)), asSaved(after); got != want {
		t.Errorf("%s", diff.Diff("want", []byte(want), "got", []byte(got)))
	}
}

func TestFixedCodeCompilesAgainstTheSDK(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join("..", "..", "testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		write(t, filepath.Join(dir, name), string(data))
	}
	for name, kind := range fixtures {
		before, _ := sides(t, name)
		write(t, filepath.Join(dir, name, "shop.go"), fixed(t, kind, before))
	}
	if out, err := exec.Command("go", "build", "-C", dir, "./...").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
