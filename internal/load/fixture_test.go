package load

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idemlint/idemlint/internal/ir"
)

// extract writes testdata/NAME.txtar into a new directory, whose path has a
// space in it, and cuts the go command off from the network.
func extract(t *testing.T, name string) string {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "my shop")
	for _, file := range archive.Files {
		write(t, filepath.Join(dir, file.Name), string(file.Data))
	}
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOTOOLCHAIN", "local")
	t.Setenv("IDEMLINT_CACHE", t.TempDir())
	return dir
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func edit(t *testing.T, path, old, replacement string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(text), old) {
		t.Fatalf("no %q in %s (%v)", old, path, err)
	}
	write(t, path, strings.Replace(string(text), old, replacement, 1))
}

// snapshot maps each file below dir to its content.
func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(path)
		files[path] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func isFixtureSDK(path string) bool { return path == "example.com/sdk" }

// isAnyModule keeps the fixtures' dependencies libraries: they are replaced only so as to need no download.
func isAnyModule(string) bool { return true }

func mustLoad(t *testing.T, r Request) *Result {
	t.Helper()
	r.IsProviderSDK = isFixtureSDK
	if r.IsLibrary == nil {
		r.IsLibrary = isAnyModule
	}
	result, err := Load(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range result.Packages {
		for _, failure := range p.Failures {
			t.Error(failure)
		}
	}
	return result
}

// loadClean also checks that nothing was skipped.
func loadClean(t *testing.T, r Request) *Result {
	t.Helper()
	result := mustLoad(t, r)
	if len(result.Skipped) > 0 {
		t.Fatalf("skipped %v", result.Skipped)
	}
	return result
}

func wantPackages(t *testing.T, result *Result, want ...string) {
	t.Helper()
	var got []string
	for _, p := range result.Packages {
		got = append(got, strings.TrimPrefix(p.Path, "example.com/"))
	}
	if !slices.Equal(got, want) {
		t.Errorf("summarised %q, want %q", got, want)
	}
}

func findFunc(t *testing.T, result *Result, id string) *ir.Func {
	t.Helper()
	for _, p := range result.Packages {
		for _, fn := range p.Funcs {
			if fn.ID == "example.com/"+id {
				return fn
			}
		}
	}
	t.Fatalf("no summary of %s", id)
	return nil
}

// wantCalls checks how often the summary of caller names callee.
func wantCalls(t *testing.T, result *Result, caller, callee string, want int) {
	t.Helper()
	fn := findFunc(t, result, caller)
	got := 0
	for _, instr := range fn.Code {
		if fn.Package.Strings[instr.Name] == "example.com/"+callee {
			got++
		}
	}
	if got != want {
		t.Errorf("%s calls %s %d times, want %d", caller, callee, got, want)
	}
}
