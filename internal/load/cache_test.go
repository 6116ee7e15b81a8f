package load

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/ir"
)

func wantSame(t *testing.T, got, want *Result) {
	t.Helper()
	sameBytes := func(a, b *ir.Package) bool { return bytes.Equal(a.Encode(), b.Encode()) }
	if !slices.EqualFunc(got.Packages, want.Packages, sameBytes) {
		t.Error("the summaries differ")
	}
	if !reflect.DeepEqual(got.Skipped, want.Skipped) {
		t.Errorf("skipped %v, want %v", got.Skipped, want.Skipped)
	}
}

// wantCached checks that the cache supplies so many packages and changes nothing.
func wantCached(t *testing.T, dir string, want int) {
	t.Helper()
	result := mustLoad(t, Request{Dir: dir})
	if result.Cached != want {
		t.Errorf("%d packages came from the cache, want %d", result.Cached, want)
	}
	wantSame(t, result, mustLoad(t, Request{Dir: dir, NoCache: true}))
}

func TestCacheAfterEdit(t *testing.T) {
	// shop imports billing, which imports money and wrapper; money imports units.
	for _, test := range []struct {
		name, file, old, new string
		cached               int
	}{
		{"nothing", "main.go", "", "", 4},
		{"body", "money/money.go", "* 100", "* 200", 3},
		{"comment", "money/money.go", "func Cents", "// Cents scales.\nfunc Cents", 3},
		{"constant", "money/money.go", `"eur"`, `"usd"`, 1},
		{"struct tag", "money/money.go", `db:"total"`, `db:"sum"`, 1},
		{"signature", "money/money.go", "n int) int", "n int, _ ...int) int", 1},
		{"removed function", "money/money.go", "func Cents", "func Pence", 1},
		{"type error", "money/money.go", "* 100", `* "100"`, 3},
		{"language version", "go.mod", "go 1.26.0", "go 1.25.0", 1},
		{"dependency's body", "deps/units/units.go", "return 1", "return 2", 4},
		{"indirect dependency's constant", "deps/units/units.go", "Scale = 10", "Scale = 20", 1},
		{"dependency's error", "deps/units/units.go", "Scale = 10", "Scale = gone", 1},
		{"wrapper's body", "deps/wrapper/wrapper.go", `"key"`, `"other"`, 3},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := extract(t, "shop")
			wantCached(t, dir, 0)
			edit(t, filepath.Join(dir, test.file), test.old, test.new)
			wantCached(t, dir, test.cached)
			wantSame(t, mustLoad(t, Request{Dir: dir}), mustLoad(t, Request{Dir: dir, NoCache: true}))
		})
	}
}

func TestCacheAfterRename(t *testing.T) {
	dir := extract(t, "shop")
	wantCached(t, dir, 0)
	if err := os.Rename(filepath.Join(dir, "main.go"), filepath.Join(dir, "shop.go")); err != nil {
		t.Fatal(err)
	}
	wantCached(t, dir, 3)
}

// publish serves dir/rates as a module, from a proxy on disk into a private
// module cache, and returns where the go command will unpack it.
func publish(t *testing.T, dir string) string {
	t.Helper()
	proxy, modules := t.TempDir(), t.TempDir()
	var archive bytes.Buffer
	if err := zip.CreateFromDir(&archive, module.Version{Path: "example.com/rates", Version: "v1.0.0"}, filepath.Join(dir, "rates")); err != nil {
		t.Fatal(err)
	}
	release := filepath.Join(proxy, "example.com", "rates", "@v", "v1.0.0")
	write(t, release+".zip", archive.String())
	write(t, release+".mod", "module example.com/rates\n")
	write(t, release+".info", `{"Version": "v1.0.0"}`)
	t.Setenv("GOPROXY", "file://"+filepath.ToSlash(proxy))
	t.Setenv("GOSUMDB", "off")
	t.Setenv("GOMODCACHE", modules)
	t.Setenv("GOFLAGS", "-modcacherw")
	return filepath.Join(modules, "example.com", "rates@v1.0.0")
}

func TestCacheAfterEditInModuleCache(t *testing.T) {
	dir := extract(t, "published")
	file := filepath.Join(publish(t, dir), "rates.go")
	wantCached(t, dir, 0)
	wantCached(t, dir, 1)
	if err := os.Chmod(file, 0o666); err != nil {
		t.Fatal(err)
	}
	edit(t, file, "19", "21")
	wantCached(t, dir, 0)
}

func TestProgramKey(t *testing.T) {
	dir := extract(t, "shop")
	seen := map[cache.Key]bool{}
	want := func(situation string, isNew bool, patterns ...string) {
		t.Helper()
		key := mustLoad(t, Request{Dir: dir, Patterns: patterns}).Key
		if seen[key] == isNew {
			t.Errorf("%s: whether the key is new is not %t", situation, isNew)
		}
		seen[key] = true
	}
	want("at first", true)
	want("unchanged", false)
	want("other patterns", true, "./money")
	edit(t, filepath.Join(dir, "money", "money.go"), "* 100", "* 200")
	want("edited", true)
	write(t, filepath.Join(dir, "broken", "broken.go"), "package broken\nvar _ = missing")
	want("a package skipped", true)
}

func TestDamagedCache(t *testing.T) {
	dir := extract(t, "shop")
	for name, damage := range map[string]func(string) string{
		"truncated": func(text string) string { return text[:len(text)/2] },
		"altered":   func(text string) string { return text[:len(text)/2] + "\xfe" + text[len(text)/2+1:] },
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("IDEMLINT_CACHE", t.TempDir())
			wantCached(t, dir, 0)
			for path, text := range snapshot(t, os.Getenv("IDEMLINT_CACHE")) {
				write(t, path, damage(text))
			}
			wantCached(t, dir, 0)
			wantCached(t, dir, 4)
		})
	}
}

func TestRunsAtOnce(t *testing.T) {
	dir := extract(t, "shop")
	results, errs := make([]*Result, 4), make([]error, 4)
	var runs sync.WaitGroup
	for i := range results {
		runs.Go(func() {
			results[i], errs[i] = Load(t.Context(), Request{Dir: dir, IsProviderSDK: isFixtureSDK, IsLibrary: isAnyModule})
		})
	}
	runs.Wait()
	want := mustLoad(t, Request{Dir: dir, NoCache: true})
	for i, result := range results {
		if errs[i] != nil {
			t.Fatal(errs[i])
		}
		wantSame(t, result, want)
	}
	wantCached(t, dir, 4)
}

func TestSameOnEveryCoreCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, fixture := range []string{"language", "broken", "cgo"} {
		request := Request{Dir: extract(t, fixture), NoCache: true}
		runtime.GOMAXPROCS(1)
		want := mustLoad(t, request)
		runtime.GOMAXPROCS(8)
		wantSame(t, mustLoad(t, request), want)
	}
}
