package analyzers_test

import (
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
	const pattern = "./rules/..."
	analysistest.Run(t, fixtures(t, pattern), analyzers.Analyzer, pattern)
}

func TestNew(t *testing.T) {
	t.Parallel()
	const pattern = "./settings"
	analyzer := analyzers.New(analyzers.Config{Exclude: []string{"settings/excluded.go"}})
	analysistest.Run(t, fixtures(t, pattern), analyzer, pattern)
}
