package cli

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryFlagIsDocumented(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(projectDir, "docs", "cli.md"))
	if err != nil {
		t.Fatal(err)
	}
	new(options).flagSet().VisitAll(func(f *flag.Flag) {
		if !strings.Contains(usage, "\n  -"+f.Name+" ") {
			t.Errorf("-%s is not in the help text", f.Name)
		}
		if !strings.Contains(string(manual), "| `-"+f.Name) {
			t.Errorf("-%s is not in the manual's table", f.Name)
		}
	})
}
