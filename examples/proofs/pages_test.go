package proofs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/analyzers/rules"
	"github.com/idemlint/idemlint/examples/internal/rig"
)

// lintExample lints one example, such as "lost-event/bad", as a whole program.
func lintExample(t *testing.T, example string) output {
	t.Helper()
	dir := isolate(t, "proofs/testdata/"+example, "proofs/testdata/hook")
	// Out of testdata, which idemlint skips as the go command does.
	source := filepath.Join(dir, "example")
	rig.Must(t, os.Rename(filepath.Join(dir, "proofs", "testdata", example), source))
	code := filepath.Join(source, "example.go")
	if strings.Contains(readFile(t, code), "/proofs/testdata/hook") {
		rig.Must(t, os.Rename(filepath.Join(dir, "proofs", "testdata", "hook"), filepath.Join(dir, "hook")))
		edit(t, code, "/proofs/testdata/hook", "/hook")
	}
	return idemlint(t, dir)
}

func TestOnlyBadExamplesAreReported(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			want := []string{rule.ID + "=" + string(rule.Level)}
			switch rule.ID {
			case "bad-ignore":
				want = append(want, "missing-key=warning") // which the comment fails to silence
			case "job-dedupe":
				want = []string{"job-dedupe=warning"} // it repeats a message, and no value
			}
			wantFindings(t, lintExample(t, rule.ID+"/bad"), want...)
			wantFindings(t, lintExample(t, rule.ID+"/corrected"))
		})
	}
}

// section returns the text under one of a page's headings.
func section(page, heading string) string {
	_, text, _ := strings.Cut(withUnixNewlines(page), "\n## "+heading+"\n")
	text, _, _ = strings.Cut(text, "\n## ")
	return text
}

var codeBlock = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")

func TestPagesPrintTheCodeThatRuns(t *testing.T) {
	for _, rule := range rules.All() {
		for _, heading := range []string{"Bad", "Corrected"} {
			example := rule.ID + "/" + strings.ToLower(heading)
			t.Run(example, func(t *testing.T) {
				var printed string
				for _, block := range codeBlock.FindAllStringSubmatch(section(rule.Page(), heading), -1) {
					if language, code := block[1], block[2]; language == "sql" {
						rig.Equal(t, "the page's SQL", code, schema(t, example))
					} else {
						printed += code
					}
				}
				_, afterImports, _ := strings.Cut(readFile(t, filepath.Join("testdata", example, "example.go")), "\n)\n\n")
				if printed == "" || printed != afterImports {
					t.Errorf("the page prints\n%s\nbut example.go holds\n%s", printed, afterImports)
				}
			})
		}
	}
}

var shopPath = regexp.MustCompile("`examples/(shop[^`]*)`")

func TestPagesStateTheLevelAndPointToTheShop(t *testing.T) {
	for _, rule := range rules.All() {
		if !strings.Contains(section(rule.Page(), "Levels"), string(rule.Level)) {
			t.Errorf("%s: the page does not give the level %s", rule.ID, rule.Level)
		}
		paths := shopPath.FindAllStringSubmatch(rule.Page(), -1)
		if len(paths) == 0 {
			t.Errorf("%s: the page does not point to the shop", rule.ID)
		}
		for _, path := range paths {
			if _, err := os.Stat(filepath.Join("..", path[1])); err != nil {
				t.Errorf("%s: %v", rule.ID, err)
			}
		}
	}
}
