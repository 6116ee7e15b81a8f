package engine

import (
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ignore"
	"github.com/idemlint/idemlint/internal/ir"
)

type levels = map[string]finding.Level

// Every case has the same two findings: a missing-key error on line 3 whose
// flow ends on line 6, and a missing-key note on line 9.
func TestFilter(t *testing.T) {
	const (
		theError = "3 missing-key error"
		why      = "//idemlint:ignore missing-key why"
	)
	rules := Rules{Known: []Rule{{"missing-key", finding.Error}, {badIgnore, finding.Error}, {unusedIgnore, finding.Warning}}}
	standalone := Scope{Standalone: true}
	for _, c := range []struct {
		name     string
		comments map[int]string
		settings config.Config
		scope    Scope
		want     []string
		hidden   int
	}{
		{name: "defaults", want: []string{theError}, hidden: 1},
		{name: "strict", settings: config.Config{Strict: true}, want: []string{theError, "9 missing-key note"}},
		{name: "lowered", settings: config.Config{Rules: levels{"missing-key": "warning"}}, want: []string{"3 missing-key warning"}, hidden: 1},
		{name: "lowered to note", settings: config.Config{Rules: levels{"missing-key": "note"}}, hidden: 2},
		{name: "off", settings: config.Config{Strict: true, Rules: levels{"missing-key": "off"}}},
		{name: "excluded", comments: map[int]string{12: why}, settings: config.Config{Exclude: []string{"*.go"}}, scope: standalone},
		{name: "not asked for", comments: map[int]string{12: "//idemlint:ignore"}, scope: Scope{Reported: func(string) bool { return false }}},

		{name: "ignored", comments: map[int]string{2: why}, scope: standalone, hidden: 1},
		{name: "ignored where the flow ends", comments: map[int]string{6: why}, scope: standalone, hidden: 1},
		{name: "ignored note", comments: map[int]string{9: why}, scope: standalone, want: []string{theError}},
		{name: "no reason", comments: map[int]string{3: "//idemlint:ignore missing-key"}, scope: standalone,
			want: []string{theError, "3 bad-ignore error"}, hidden: 1},
		{name: "unknown rule", comments: map[int]string{3: "//idemlint:ignore missing why"},
			want: []string{theError, "3 bad-ignore error"}, hidden: 1},

		{name: "nolint", comments: map[int]string{3: "//nolint:idemlint"}, scope: standalone, hidden: 1},
		{name: "nolint under a host", comments: map[int]string{3: "//nolint:idemlint"}, want: []string{theError}, hidden: 1},
		{name: "nolint where the flow ends", comments: map[int]string{6: "//nolint:idemlint"}, scope: standalone,
			want: []string{theError, "6 unused-ignore warning"}, hidden: 1},
		{name: "unused nolint for all", comments: map[int]string{12: "//nolint"}, scope: standalone, want: []string{theError}, hidden: 1},

		{name: "unused", comments: map[int]string{12: why}, scope: standalone, want: []string{theError, "12 unused-ignore warning"}, hidden: 1},
		{name: "unused under a host", comments: map[int]string{12: why}, want: []string{theError}, hidden: 1},
		{name: "unused with packages skipped", comments: map[int]string{12: why}, scope: Scope{Standalone: true, Partial: true},
			want: []string{theError}, hidden: 1},
		{name: "unused with the rule off", comments: map[int]string{12: why}, scope: standalone,
			settings: config.Config{Rules: levels{"missing-key": "off"}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			file := filepath.Join(dir, "p.go")
			source := "package p\n"
			for line := 2; line <= 12; line++ {
				source += "var _ = 0 " + c.comments[line] + "\n"
			}
			if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
				t.Fatal(err)
			}
			fset := token.NewFileSet()
			syntax, err := parser.ParseFile(fset, file, nil, parser.ParseComments)
			if err != nil {
				t.Fatal(err)
			}
			project, err := Open(dir, rules, Options{Settings: c.settings})
			if err != nil {
				t.Fatal(err)
			}

			at := func(line int) finding.Position { return finding.Position{File: file, Line: line, Column: 1} }
			result := project.filter(Found{Findings: []finding.Finding{
				{Position: at(3), Rule: "missing-key", Level: finding.Error, Flow: []finding.Step{{Position: at(3)}, {Position: at(6)}}},
				{Position: at(9), Rule: "missing-key", Level: finding.Note},
			}}, []*ir.Package{{Ignores: ignore.Scan(fset, syntax)}}, c.scope)

			var got []string
			for _, f := range result.Findings {
				got = append(got, fmt.Sprint(f.Line, " ", f.Rule, " ", f.Level))
			}
			if !slices.Equal(got, c.want) || result.HiddenNotes != c.hidden {
				t.Errorf("got %q and %d hidden, want %q and %d", got, result.HiddenNotes, c.want, c.hidden)
			}
		})
	}
}
