package config_test

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/finding"
)

// tree writes files below a new folder, and returns it.
func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func read(t *testing.T, content string) (*config.Source, error) {
	t.Helper()
	dir := tree(t, map[string]string{".idemlint.yml": content, "legacy/v1/a_seed.go": "", "db/a.go": ""})
	s, err := config.Read(filepath.Join(dir, ".idemlint.yml"), []string{"missing-key", "job-dedupe", "racy-dedupe", "raw-card-data"})
	if err != nil {
		return nil, err
	}
	return s, s.CheckExcludes()
}

func TestFormat1(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.yml")
	if err != nil {
		t.Fatal(err)
	}
	got, err := read(t, string(data))
	if err != nil {
		t.Fatal(err)
	}
	levels := map[string]finding.Level{
		"missing-key": finding.Warning, "job-dedupe": finding.Error, "racy-dedupe": finding.Note, "raw-card-data": finding.Off,
	}
	if !got.Strict || !maps.Equal(got.Rules, levels) || !slices.Equal(got.Exclude, []string{"legacy", "**/*_seed.go"}) ||
		!slices.Equal(got.SchemaPaths(filepath.Join(got.Dir, "api")), []string{filepath.Join("..", "db", "migrations")}) {
		t.Errorf("got %+v", got.Config)
	}
	if c := got.Catalog; len(c.Providers) != 1 || len(c.Functions) != 1 || len(c.Types) != 1 {
		t.Errorf("got the catalog %+v", c)
	}
	if _, err := catalog.New(got.Catalog); err != nil {
		t.Error(err)
	}

	for name, saved := range map[string]string{
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(string(data), "\n", "\r\n"),
		"document markers": "---\n" + string(data) + "---\n",
		"letter case":      strings.NewReplacer("missing-key: warning", "Missing-Key: WARNING", "off", "Off").Replace(string(data)),
	} {
		if again, err := read(t, saved); err != nil || !reflect.DeepEqual(again.Config, got.Config) {
			t.Errorf("%s: got %+v, %v", name, again, err)
		}
	}
}

func TestEmptyFile(t *testing.T) {
	for _, content := range []string{"", "\n# nothing yet\n", "rules:\nexclude:\n"} {
		if s, err := read(t, content); err != nil || s.Strict || len(s.Rules)+len(s.Exclude) > 0 {
			t.Errorf("%q: got %+v, %v", content, s, err)
		}
	}
}

func TestFaults(t *testing.T) {
	for content, want := range map[string]string{
		"strict: true\nexclued: [a]":                    `:2: unknown key "exclued"; the keys are`,
		"catalog:\n  function: []":                      `:2: unknown key "function"`,
		"future: 1\nversion: 2":                         `:2: version: format 2 needs a newer idemlint`,
		"version: -1":                                   `:1: version: there is no format -1`,
		"version: one":                                  `:1: expected a whole number`,
		"rules:\n  job-dedupe: off\n  missing: off":     `:3: rules: unknown rule "missing"`,
		"rules:\n\n  job-dedupe: fatal":                 `:3: rules: unknown level "fatal"`,
		"rules:\n  job-dedupe:":                         `:2: rules: unknown level ""`,
		"rules:\n  job-dedupe: off\n  job-dedupe: off":  `:3: mapping key "job-dedupe" already defined`,
		"rules:\n  Job-Dedupe: off\n  job-dedupe: note": `:3: rules: job-dedupe is listed twice`,
		"rules: [job-dedupe]":                           `:1: expected "key: value" pairs`,
		"exclude: legacy":                               `:1: expected a list`,
		"exclude:\n  - legacy\n  - legacy/v2":           `:3: exclude: "legacy/v2" matches no file`,
		"exclude:\n  - 'a['":                            `:2: exclude: "a[" is not a valid pattern`,
		"exclude:\n  - ../other":                        `:2: exclude: "../other" must be a relative path inside`,
		"strict: true\n---\nstrict: false":              `:2: a second YAML document`,
		"rules:\n\tjob-dedupe: off":                     `:2: found character that cannot start any token`,
		strings.Repeat("#", config.MaxFileSize+1):       `: the file has 1048577 bytes`,
	} {
		if _, err := read(t, content); err == nil || !strings.Contains(err.Error(), ".idemlint.yml"+want) {
			t.Errorf("%.60q: got %v, want %s", content, err, want)
		}
	}
}

func TestExcludes(t *testing.T) {
	for _, c := range []struct {
		pattern, file string
		want          bool
	}{
		{"legacy", "legacy/v1/a_seed.go", true},
		{"./legacy/", "legacy/a.go", true},
		{`legacy\v1`, "legacy/v1/a.go", true},
		{"legacy/**", "legacy/v1/a.go", true},
		{"legacy/v1/a_seed.go", "legacy/v1/a_seed.go", true},
		{"**/*_seed.go", "a_seed.go", true},
		{"**/v1", "legacy/v1/a.go", true},
		{"{legacy,db}", "db/a.go", true},
		{"legacy", "legacy2/a.go", false},
		{"legacy", "app/legacy/a.go", false},
		{"**/*_seed.go", "../a_seed.go", false},
	} {
		s, err := read(t, "exclude: ['"+c.pattern+"']")
		if err != nil {
			t.Fatal(err)
		}
		if got := s.Excludes(filepath.Join(s.Dir, c.file)); got != c.want {
			t.Errorf("%s excludes %s: got %v", c.pattern, c.file, got)
		}
	}
}

func TestFind(t *testing.T) {
	dir := tree(t, map[string]string{
		".idemlint.yml": "", "bare/.git": "", "bare/api/go.mod": "",
		"repo/.git/HEAD": "", "repo/.idemlint.yml": "", "repo/api/go.mod": "", "repo/jobs/.idemlint.yaml": "",
		"both/.idemlint.yml": "", "both/.idemlint.yaml": "",
	})
	for module, want := range map[string]string{
		"repo/api":  filepath.Join(dir, "repo", ".idemlint.yml"),
		"repo/jobs": filepath.Join(dir, "repo", "jobs", ".idemlint.yaml"),
		"bare/api":  "",
	} {
		if got, err := config.Find(filepath.Join(dir, module)); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", module, got, err, want)
		}
	}
	if _, err := config.Find(filepath.Join(dir, "both")); err == nil {
		t.Error("two files in one folder are accepted")
	}
}
