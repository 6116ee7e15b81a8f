package ignore_test

import (
	"fmt"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/ignore"
)

// Each source follows "package p" on line 1. A directive is written as
// "lines rule reason", with a leading "nolint" where that is its kind.
var cases = []struct {
	name, source string
	want         []string
}{
	{"beside code", "var a = 1 //idemlint:ignore missing-key sent once\nvar b = 2", []string{`2-3 "missing-key" "sent once"`}},
	{"stacked, with a reason that runs on", "//idemlint:ignore a one\n//idemlint:ignore b two\n// and more\nvar a = 1",
		[]string{`2-5 "a" "one"`, `3-5 "b" "two"`}},
	{"doc comment", "// F pays.\n//\n//idemlint:ignore a why\nfunc F() {\n\tF()\n}\nvar a = 1", []string{`4-7 "a" "why"`}},
	{"detached from the function", "//idemlint:ignore a why\n\nfunc F() {\n}", []string{`2-3 "a" "why"`}},
	{"several rules", "//idemlint:ignore a,b why", []string{`2-3 "a" "why"`, `2-3 "b" "why"`}},
	{"spaces and tabs", "// idemlint:ignore\ta \t see https://example.com ", []string{`2-3 "a" "see https://example.com"`}},
	{"colon after the rule", "//idemlint:ignore a: why", []string{`2-3 "a" "why"`}},
	{"punctuation is no reason", "//idemlint:ignore a // --", []string{`2-3 "a" ""`}},
	{"below a line directive", "//line view.tmpl:70\n\n//idemlint:ignore a why", []string{`4-5 "a" "why"`}},
	{"no rule", "//idemlint:ignore", []string{`2-3 "" ""`}},
	{"look-alikes", "//idemlint:ignored a b\n//\t//idemlint:ignore a b\n// see //nolint\nvar s = `//idemlint:ignore a b`", nil},

	{"nolint beside code", "var a = []int{ //nolint:idemlint // why\n\t1,\n}", []string{`nolint 2-2 "idemlint" "why"`}},
	{"nolint above a statement", "func F() {\n\t//nolint:errcheck, IdemLint\n\tif true {\n\t\tF()\n\t}\n\tF()\n}",
		[]string{`nolint 3-6 "idemlint" ""`}},
	{"nolint in another column", "func F() {\n//nolint:idemlint\n\tF()\n}", []string{`nolint 3-3 "idemlint" ""`}},
	{"nolint in a doc comment", "// F pays.\n//nolint\n// More.\nfunc F() {\n}", []string{`nolint 2-6 "" ""`}},
	{"nolint for all", "var a = 1 //nolint:all\nvar bb = 2 //nolint:gosec,all\nvar c = 3 // nolint // why",
		[]string{`nolint 2-2 "" ""`, `nolint 3-3 "" ""`, `nolint 4-4 "" "why"`}},
	{"nolint for others", "var a = 1 //nolint:gosec // not idemlint\nvar b = 2 //nolintlint\nvar c = 3 //nolint:idemlint why", nil},
}

func scan(source string) ([]ignore.Directive, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	return ignore.Scan(fset, file), nil
}

func TestScan(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			clean := "package p\n" + c.source + "\n"
			for _, source := range []string{clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n")} {
				directives, err := scan(source)
				if err != nil {
					t.Fatal(err)
				}
				var got []string
				for _, d := range directives {
					text := fmt.Sprintf("%d-%d %q %q", d.FromLine, d.ToLine, d.Rule, d.Reason)
					if d.Nolint {
						text = "nolint " + text
					}
					got = append(got, text)
				}
				if !slices.Equal(got, c.want) {
					t.Errorf("%q gives %q, want %q", source, got, c.want)
				}
			}
		})
	}
}

func TestNolintAbovePackageCoversFile(t *testing.T) {
	got, err := scan("//nolint:idemlint\npackage p\n\nfunc F() {\n}\n")
	if err != nil || len(got) != 1 || got[0].ToLine != 5 {
		t.Errorf("got %+v, %v; want one directive that ends on line 5", got, err)
	}
}

func FuzzScan(f *testing.F) {
	for _, c := range cases {
		f.Add(c.source)
	}
	f.Add("//nolint\n//line other.go:1\nvar a = 1")
	f.Add("//line other.go:90\n//nolint\n//idemlint:ignore a b\n//line other.go:1\nfunc F() {}")
	f.Fuzz(func(t *testing.T, source string) {
		directives, err := scan("package p\n" + source)
		if err != nil {
			t.Skip()
		}
		for _, d := range directives {
			if !d.Covers(d.Position) {
				t.Errorf("%+v does not cover its own line", d)
			}
			if strings.ContainsAny(d.Rule, " \t,") || d.Reason != strings.TrimSpace(d.Reason) {
				t.Errorf("%+v is badly split", d)
			}
		}
	})
}
