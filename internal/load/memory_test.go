package load

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/ir"
)

const (
	typedMain  = "package main\n\nimport \"example.com/typed/store\"\n\nfunc main() { store.Open() }\n"
	typedStore = "package store\n\nfunc Open() {}\n\nfunc Close() {}\n"
)

// typedModule writes a module of two packages, and returns the paths of their files.
func typedModule(t *testing.T) (r Request, main, store string) {
	dir := t.TempDir()
	main, store = filepath.Join(dir, "main.go"), filepath.Join(dir, "store", "store.go")
	write(t, filepath.Join(dir, "go.mod"), "module example.com/typed\n\ngo 1.26.0\n")
	write(t, main, typedMain)
	write(t, store, typedStore)
	t.Setenv("IDEMLINT_CACHE", t.TempDir())
	return Request{Dir: dir, NoCache: true}, main, store
}

func loadUnsaved(t *testing.T, m *Memory, r Request, unsaved Overlay) *Result {
	t.Helper()
	result, err := m.Load(t.Context(), r, unsaved)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestMemoryGivesWhatSavingAndLoadingDoes(t *testing.T) {
	r, main, store := typedModule(t)
	var m Memory
	loadUnsaved(t, &m, r, nil)
	for _, step := range []struct {
		name, file, text string
		reused           int
	}{
		{"a body", store, strings.Replace(typedStore, "{}", "{ println() }", 1), 1},
		{"a name that was not mentioned", main, strings.Replace(typedMain, "Open", "Close", 1), 1},
		{"a declaration", store, strings.Replace(typedStore, "Close()", "Close(...int)", 1), 0},
		{"an import", main, "package main\n\nimport \"errors\"\n\nfunc main() { _ = errors.New(\"\") }\n", 1},
		{"a new package", filepath.Join(r.Dir, "new", "new.go"), "package fresh\n\nfunc F() {}\n", 2},
	} {
		unsaved := loadUnsaved(t, &m, r, Overlay{step.file: []byte(step.text)})
		if unsaved.Cached != step.reused || len(unsaved.Skipped) > 0 {
			t.Errorf("%s: reused %d packages, want %d; skipped %v", step.name, unsaved.Cached, step.reused, unsaved.Skipped)
		}
		write(t, step.file, step.text)
		isSame := func(a, b *ir.Package) bool { return bytes.Equal(a.Encode(), b.Encode()) }
		if !slices.EqualFunc(unsaved.Packages, loadClean(t, r).Packages, isSame) {
			t.Errorf("%s: the summaries differ from those of the saved file", step.name)
		}
		if saved := loadUnsaved(t, &m, r, nil); saved.Key != unsaved.Key || saved.Cached != len(saved.Packages) {
			t.Errorf("%s: saving changed the program, or only %d packages were reused", step.name, saved.Cached)
		}
	}
}

func TestMemorySeesAWriteThatKeepsSizeAndTime(t *testing.T) {
	r, main, _ := typedModule(t)
	before, err := os.Stat(main)
	if err != nil {
		t.Fatal(err)
	}
	write(t, main, strings.Replace(typedMain, "Open() ", "Close()", 1))
	stamp := func() {
		if err := os.Chtimes(main, before.ModTime(), before.ModTime().Add(coarsestFileClock*100)); err != nil {
			t.Fatal(err)
		}
	}
	var m Memory
	stamp()
	loadUnsaved(t, &m, r, nil)
	write(t, main, typedMain)
	stamp()
	wantCalls(t, loadUnsaved(t, &m, r, nil), "typed.main", "typed/store.Open", 1)
}

func TestUnsavedTextStaysOutOfTheCache(t *testing.T) {
	r, main, _ := typedModule(t)
	r.NoCache = false
	var m Memory
	entries := func(edit int) int {
		loadUnsaved(t, &m, r, Overlay{main: fmt.Appendf([]byte(typedMain), "func init() { println(%d) }\n", edit)})
		return len(snapshot(t, os.Getenv("IDEMLINT_CACHE")))
	}
	if first, second := entries(1), entries(2); first == 0 || second != first {
		t.Errorf("the cache went from %d files to %d", first, second)
	}
}

func TestOnlyBrokenDeclarationsAreBlanked(t *testing.T) {
	const rest = "\nfunc Whole() {}\n"
	for typed, want := range map[string]string{
		"func F(x interface{}) {\n\tif x {\n}":   "func F(x interface{})",
		"func F(x int, {\n\tfor {}\n}":           "",
		"type T struct {\n\tA int\n\tB map[\n}":  "type T struct { A int }",
		"import (\n\t\"os\"\n\t\"ti\n)":          `import ( "os" )`,
		"var v = []int{\n\t1,\n\t2,\n\t3,\n\t4,": "",
	} {
		text := "package p\n" + typed + rest
		file := withoutBrokenDeclarations("p.go", []byte(text))
		got := oneLine(strings.TrimSuffix(strings.TrimPrefix(string(file.text), "package p"), rest))
		if got != want || len(file.text) != len(text) || file.syntaxErr == nil || len(file.lost) != 1 {
			t.Errorf("%q became %q, want %q; lost %q after %v", typed, got, want, file.lost, file.syntaxErr)
		}
	}
}
