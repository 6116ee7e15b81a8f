package proofs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/idemlint/idemlint/examples/internal/rig"
)

// binDir holds the command under test.
var binDir string

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "idemlint-proofs"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(binDir) }()
	m.Run()
}

// buildLinter is out of sight of go test's cache: after a change to the linter, use -count=1.
var buildLinter = sync.OnceValue(func() error {
	if out, err := exec.Command("go", "build", "-C", "../..", "-o", binDir, "./cmd/idemlint").CombinedOutput(); err != nil {
		return fmt.Errorf("building idemlint: %w\n%s", err, out)
	}
	return nil
})

// isolate copies folders of this module into a module of their own. idemlint
// judges a whole module, so one example's webhook or schema would otherwise
// change the verdict on another.
func isolate(t *testing.T, folders ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, folder := range folders {
		rig.Must(t, os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join("..", folder))))
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		rig.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(readFile(t, filepath.Join("..", name))), 0o644))
	}
	root, err := filepath.Abs(filepath.Join("..", ".."))
	rig.Must(t, err)
	for _, module := range []string{"", "idemtest"} {
		edit(t, filepath.Join(dir, "go.mod"), "=> ../"+module+"\n", fmt.Sprintf("=> %q\n", filepath.Join(root, module)))
	}
	return dir
}

// edit replaces text that must occur exactly once in a file.
func edit(t *testing.T, path, old, replacement string) {
	t.Helper()
	text := readFile(t, path)
	if n := strings.Count(text, old); n != 1 {
		t.Fatalf("%s holds %q %d times, want once", path, old, n)
	}
	rig.Must(t, os.WriteFile(path, []byte(strings.Replace(text, old, replacement, 1)), 0o644))
}

type output struct {
	Findings []struct{ Rule, Level, File, Message string }
	Checked  struct{ Calls, Handlers, Jobs int }
	Answers  []answer
}

type answer struct {
	ID, Verdict, Reason string
	Safe                bool
	Evidence            []struct{ File string }
}

func idemlint(t *testing.T, dir string, args ...string) output {
	t.Helper()
	var stdout, stderr bytes.Buffer
	rig.Must(t, buildLinter())
	cmd := exec.Command(filepath.Join(binDir, "idemlint"), append(args, "-C", dir, "-no-cache", "-format", "json")...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	code := cmd.ProcessState.ExitCode()
	var out output
	if err := json.Unmarshal(stdout.Bytes(), &out); err != nil || code != min(len(out.Findings), 1) {
		t.Fatalf("idemlint %s: exit %d, %v\n%s%s", args, code, err, &stdout, &stderr)
	}
	return out
}

// wantFindings takes each finding as "rule=level", in any order.
func wantFindings(t *testing.T, out output, want ...string) {
	t.Helper()
	var got []string
	for _, f := range out.Findings {
		got = append(got, f.Rule+"="+f.Level)
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("got findings %q, want %q\n%+v", got, want, out.Findings)
	}
}
