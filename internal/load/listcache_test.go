package load

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/idemlint/idemlint/internal/cache"
)

func TestKeptListing(t *testing.T) {
	const library = "package lib\n\nimport \"os\"\n\nfunc F() { os.Exit(1) }\n"
	importing := func(path string) string { return "package main\n\nimport _ \"" + path + "\"\n" }
	for _, test := range []struct {
		name          string
		before, after map[string]string
		setting       string
		reused        bool
	}{
		{name: "nothing", reused: true},
		{name: "code", after: map[string]string{"lib/lib.go": library + "func G() {}\n"}, reused: true},
		{name: "import", after: map[string]string{"main.go": importing("errors")}},
		{name: "constraint", after: map[string]string{"lib/lib.go": "//go:build no\n\n" + library}},
		{name: "new file", after: map[string]string{"lib/more.go": "package lib\n"}},
		{name: "new package", after: map[string]string{"a/b/b.go": "package b\n"}},
		{name: "new module", after: map[string]string{"lib/go.mod": "module lib\n"}},
		{name: "go.mod", after: map[string]string{"go.mod": "module m\n\ngo 1.25\n"}},
		{name: "setting", setting: "GOOS"},
		{name: "missing import", before: map[string]string{"main.go": importing("m/absent")}},
		{name: "hidden package", before: map[string]string{"main.go": importing("m/_lib"), "_lib/lib.go": library}},
		{name: "replaced module", before: map[string]string{
			"main.go": importing("lib"), "lib/go.mod": "module lib\n", "go.mod": "module m\nrequire lib v0.0.0\nreplace lib => ./lib\n",
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Setenv("GOPROXY", "off")
			t.Setenv(cache.EnvVar, t.TempDir())
			dir := t.TempDir()
			writeAll := func(files map[string]string) {
				for name, text := range files {
					write(t, filepath.Join(dir, name), text)
				}
			}
			writeAll(map[string]string{"go.mod": "module m\n\ngo 1.26\n", "main.go": importing("m/lib"), "lib/lib.go": library})
			writeAll(test.before)
			setTimes(t, dir, time.Now().Add(-time.Hour))
			mustLoad(t, Request{Dir: dir})

			writeAll(test.after)
			if test.setting != "" {
				t.Setenv(test.setting, "plan9")
			}
			if reused := recalls(t, dir); reused != test.reused {
				t.Errorf("reused is %t", reused)
			}
		})
	}
}

func TestListingDuringAnEditIsNotKept(t *testing.T) {
	t.Setenv(cache.EnvVar, t.TempDir())
	dir := t.TempDir()
	write(t, filepath.Join(dir, "go.mod"), "module m\n\ngo 1.26\n")
	write(t, filepath.Join(dir, "m.go"), "package m\n")
	setTimes(t, dir, time.Now().Add(time.Hour))
	if mustLoad(t, Request{Dir: dir}); recalls(t, dir) {
		t.Error("it was kept")
	}
}

func recalls(t *testing.T, dir string) bool {
	t.Helper()
	ws, err := openWorkspace(mustReadEnv(t, dir))
	if err != nil {
		t.Fatal(err)
	}
	call := &listing{workspace: ws, queries: []string{"./..."}}
	return call.recall(cache.Open()) != nil
}

func setTimes(t *testing.T, dir string, to time.Time) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { return os.Chtimes(path, to, to) })
	if err != nil {
		t.Fatal(err)
	}
}
