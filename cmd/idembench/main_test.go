package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

// logVar makes the test binary stand in for a linter, and names its log.
const logVar = "IDEMBENCH_TEST_LOG"

func TestMain(m *testing.M) {
	runAsPeer()
	if slices.Contains(os.Args, "lsp") || slices.Contains(os.Args, "serve") {
		actAsLanguageServer()
		return
	}
	if log := os.Getenv(logVar); log != "" {
		if err := actAsLinter(log); err != nil {
			panic(err)
		}
		return
	}
	m.Run()
}

// actAsLinter logs whether its cache was empty, stale or fresh, and refreshes it.
func actAsLinter(log string) error {
	name, cache := "idemlint", os.Getenv("IDEMLINT_CACHE")
	switch os.Args[1] {
	case "-tests=false":
		name, cache = "staticcheck", os.Getenv("STATICCHECK_CACHE")
	case "run":
		name, cache = "golangci", os.Getenv("GOLANGCI_LINT_CACHE")
	case "-quiet":
		return nil
	}
	source, err := os.ReadFile("shop.go")
	if err != nil {
		return err
	}
	state := "stale"
	if seen, err := os.ReadFile(cache); err != nil {
		state = "empty"
	} else if bytes.Equal(seen, source) {
		state = "fresh"
	}
	earlier, _ := os.ReadFile(log)
	return errors.Join(os.MkdirAll(filepath.Dir(cache), 0o777), os.WriteFile(cache, source, 0o666),
		os.WriteFile(log, fmt.Appendf(earlier, "%s:%s ", name, state), 0o666))
}

const shopSource = "package shop\n\nfunc Pay() {}\n"

func writeShop(t *testing.T, source string) string {
	t.Helper()
	dir := t.TempDir()
	files := fstest.MapFS{"go.mod": {Data: []byte("module shop\ngo 1.26.0\n")}, "shop.go": {Data: []byte(source)}}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

// benchStandIns runs idembench on stand-ins and returns the table and their log.
func benchStandIns(t *testing.T, args ...string) (table, log string, err error) {
	t.Helper()
	logFile := filepath.Join(t.TempDir(), "log")
	t.Setenv(logVar, logFile)
	self := os.Args[0]
	var out strings.Builder
	common := []string{"-idemlint", self, "-staticcheck", self, "-gosec", self, "-golangci-lint", self, "-gopls", self, "-runs=2", "-slow-runs=1", "-edit=shop.go"}
	err = run(t.Context(), append(common, args...), &out, io.Discard)
	logged, _ := os.ReadFile(logFile)
	return out.String(), strings.TrimSpace(string(logged)), err
}

func TestEachRowSetsUpItsCaches(t *testing.T) {
	const filling = "idemlint:empty staticcheck:empty "
	dir := writeShop(t, shopSource)
	for name, want := range map[string]string{
		"cold":      "idemlint:empty idemlint:empty",
		"warm":      "idemlint:empty staticcheck:empty idemlint:empty",
		"ssa":       "idemlint:empty idemlint:empty",
		"edit":      filling + "idemlint:stale staticcheck:stale idemlint:stale staticcheck:stale",
		"unchanged": filling + "idemlint:fresh staticcheck:fresh idemlint:fresh staticcheck:fresh",
		"vettool":   "",
		"golangci":  "golangci:empty golangci:empty",
		"memory":    "idemlint:empty idemlint:empty",
	} {
		table, log, err := benchStandIns(t, "-rows", name, dir)
		if err != nil || log != want || strings.Count(table, "\n") != 3 {
			t.Errorf("row %s ran %q (%v), want %q; it printed\n%s", name, log, err, want, table)
		}
	}
	if source, err := os.ReadFile(filepath.Join(dir, "shop.go")); string(source) != shopSource {
		t.Errorf("the original module now holds %q (%v)", source, err)
	}
}

func TestRefusals(t *testing.T) {
	dir := writeShop(t, shopSource)
	for want, args := range map[string][]string{
		`unknown row "hot"`:        {"-rows=hot", dir},
		"no-such-gosec":            {"-gosec=no-such-gosec", dir},
		"not the root of a module": {t.TempDir()},
		"one module":               {},
		"must be positive":         {"-runs=0", dir},
		"inside the module":        {"-edit=../shop.go", dir},
		"undefined: missing":       {"-rows=cold", writeShop(t, "package shop\nvar _ = missing\n")},
	} {
		if _, _, err := benchStandIns(t, args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave error %v, want %q", args, err, want)
		}
	}
}

func TestJudgedAgainstTheFasterPeer(t *testing.T) {
	own := result{time: time.Second, memory: 1e8, runs: 5}
	peers := []result{{name: "slow", time: 9 * time.Second, runs: 3}, {name: "fast", time: 3 * time.Second, runs: 3}}
	got := strings.Join(row{judge: faster(4)}.cells(own, peers), "|")
	if want := "|1.00 s, 100 MB|slow: 9.00 s, 0 MB; fast: 3.00 s, 0 MB|5, 3, 3|3.0× faster||no"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMedian(t *testing.T) {
	runs := []result{{memory: 90}, {memory: 10}, {memory: 20}, {memory: 30}}
	memory := func(r result) int64 { return r.memory }
	if odd, even := median(runs[:3], memory), median(runs, memory); odd != 20 || even != 25 {
		t.Errorf("medians are %d and %d, want 20 and 25", odd, even)
	}
}

func TestGeneratedProgramsHaveTheirDefects(t *testing.T) {
	idemlint := filepath.Join(t.TempDir(), "idemlint")
	if _, err := runGo(t.Context(), "../idemlint", "build", "-o", idemlint); err != nil {
		t.Fatal(err)
	}
	b := &bench{options: options{idemlint: idemlint, runs: 1}, scratch: t.TempDir(), progress: io.Discard}
	s := shape{Packages: 2, Depth: 20, Implementations: 20, Branches: 20}
	if r, err := b.measureShape(t.Context(), s); err != nil || !foundDefects(r, s) {
		t.Errorf("idemlint gave exit %d (%v) and\n%s", r.exit, err, r.output)
	}
}
