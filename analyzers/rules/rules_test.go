package rules_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/analyzers/rules"
)

func TestRulesAndPagesPairUp(t *testing.T) {
	var wanted []string
	for _, r := range rules.All() {
		wanted = append(wanted, r.ID+".md")
		if title, _, _ := strings.Cut(r.Page(), "\n"); !strings.Contains(title, r.ID) {
			t.Errorf("the page of %s starts with %q", r.ID, title)
		}
		if r.Summary == "" || r.Level.Rank() < 1 {
			t.Errorf("%s has summary %q and level %q", r.ID, r.Summary, r.Level)
		}
	}
	pages, err := filepath.Glob("*.md")
	must(t, err)
	if slices.Sort(wanted); !slices.Equal(pages, wanted) {
		t.Errorf("pages are %q, want %q", pages, wanted)
	}
}
