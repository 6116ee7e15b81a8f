package load

import (
	"bytes"
	"flag"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/load/opaque"
)

var (
	moduleFlag  = flag.String("module", "../..", "the module that TestSameAsPlainLoad and the benchmarks load")
	patternFlag = flag.String("patterns", "./...", "the packages to load from it, separated by spaces")
)

func flagRequest() Request {
	isSDK := func(path string) bool {
		return strings.HasPrefix(path, "github.com/stripe/stripe-go") || strings.HasPrefix(path, "github.com/PaddleHQ/")
	}
	return Request{Dir: *moduleFlag, Patterns: strings.Fields(*patternFlag), IsProviderSDK: isSDK, NoCache: true}
}

func TestSameAsPlainLoad(t *testing.T) {
	request := flagRequest()
	result, err := Load(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	for _, skip := range result.Skipped {
		t.Logf("skipped %s", skip)
	}
	for _, p := range result.Packages {
		for _, failure := range p.Failures {
			t.Error(failure)
		}
	}
	t.Logf("compared %d of %d packages", compareWithPlainLoad(t, request, result), len(result.Packages))
}

// compareWithPlainLoad checks the result against summaries made from the whole
// source of every package, and returns how many it compared. That leaves out
// packages with cgo, which go/packages translates first, and those that use a
// C constant or a broken declaration.
func compareWithPlainLoad(t *testing.T, request Request, result *Result) int {
	t.Helper()
	got := map[string]*ir.Package{}
	var paths []string
	for _, p := range result.Packages {
		got[p.Path] = p
		paths = append(paths, p.Path)
	}
	skipped := map[string]bool{}
	for _, skip := range result.Skipped {
		skipped[skip.Package] = true
		paths = append(paths, skip.Package)
	}
	config := &packages.Config{
		Mode:       packages.LoadAllSyntax | packages.NeedModule,
		Dir:        request.Dir,
		BuildFlags: []string{"-tags=" + strings.Join(request.Tags, ",")},
	}
	plain, err := packages.Load(config, paths...)
	if err != nil {
		t.Fatal(err)
	}
	compared := 0
	for _, p := range plain {
		switch {
		case skipped[p.PkgPath] && !p.IllTyped && len(p.Errors) == 0:
			t.Errorf("%s was skipped, but it compiles", p.PkgPath)
		case skipped[p.PkgPath] || len(p.CompiledGoFiles) > len(p.GoFiles):
		case len(p.TypeErrors) > 0:
			t.Errorf("%s was not skipped, despite %v", p.PkgPath, p.TypeErrors[0])
		case slices.ContainsFunc(got[p.PkgPath].Strings, func(s string) bool { return strings.HasSuffix(s, opaque.FuncName) }):
			t.Logf("%s uses declarations of unknown type or value", p.PkgPath)
		default:
			compared++
			want := ir.Build(ir.Source{Fset: p.Fset, Files: p.Syntax, Types: p.Types, Info: p.TypesInfo})
			if !bytes.Equal(got[p.PkgPath].Encode(), want.Encode()) {
				t.Errorf("the summary of %s differs from that of a plain load", p.PkgPath)
			}
		}
	}
	if compared == 0 {
		t.Error("no package was compared")
	}
	return compared
}

func BenchmarkLoad(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Load(b.Context(), flagRequest()); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkLoadCached(b *testing.B) {
	b.Setenv("IDEMLINT_CACHE", b.TempDir())
	request := flagRequest()
	request.NoCache = false
	if _, err := Load(b.Context(), request); err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Load(b.Context(), request); err != nil {
			b.Fatal(err)
		}
	}
}
