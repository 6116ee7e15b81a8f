package analyzers_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/idemlint/idemlint/analyzers"
)

// fixtures returns the fixture module, with the modules that pattern needs
// downloaded: analysistest turns the proxy off.
func fixtures(t *testing.T, pattern string) string {
	t.Helper()
	dir, err := filepath.Abs("../testdata")
	if err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("go", "list", "-C", dir, "-deps", "-test", pattern).CombinedOutput(); err != nil {
		t.Fatalf("fetching the fixtures' modules: %v\n%s", err, out)
	}
	return dir
}

func TestRules(t *testing.T) {
	t.Parallel()
	dir := fixtures(t, "./rules/...")
	entries, err := os.ReadDir(filepath.Join(dir, "rules"))
	if err != nil {
		t.Fatal(err)
	}
	var patterns []string
	for _, entry := range entries {
		if entry.Name() != "redirectfulfillment" {
			patterns = append(patterns, "./rules/"+entry.Name()+"/...")
		}
	}
	analysistest.Run(t, dir, analyzers.Analyzer, patterns...)
}

// Only a module's one root can say that it has no webhook, so each fixture gets
// a module of its own.
func TestRedirectFulfillment(t *testing.T) {
	t.Parallel()
	source := fixtures(t, "./rules/redirectfulfillment/...")
	for name, imports := range map[string][]string{"bad": nil, "corrected": {"rules/hook"}, "lookalike": nil} {
		dir, fixture := t.TempDir(), "rules/redirectfulfillment/"+name
		for _, folder := range append(imports, fixture) {
			if err := os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(source, folder))); err != nil {
				t.Fatal(err)
			}
		}
		for _, file := range []string{"go.mod", "go.sum"} {
			content, err := os.ReadFile(filepath.Join(source, file))
			if err == nil {
				err = os.WriteFile(filepath.Join(dir, file), content, 0o600)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		analysistest.Run(t, dir, analyzers.Analyzer, "./"+fixture)
	}
}

func TestNew(t *testing.T) {
	t.Parallel()
	const pattern = "./settings"
	analyzer := analyzers.New(analyzers.Config{Exclude: []string{"settings/excluded.go"}})
	analysistest.Run(t, fixtures(t, pattern), analyzer, pattern)
}
