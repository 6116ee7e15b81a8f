package load

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestLanguage(t *testing.T) {
	request := Request{Dir: extract(t, "language")}
	result := loadClean(t, request)
	wantPackages(t, result, "shop", "shop/lib", "shop/lib/inner")
	compareWithPlainLoad(t, request, result)
	wantCalls(t, result, "shop.ping", "shop.pong", 1)
	wantCalls(t, result, "shop.pong", "shop.ping", 1)
	wantCalls(t, result, "shop.generic", "shop/lib.Map", 1)
	wantCalls(t, result, "shop.rangeOverFunc$1", "shop.ping", 1)
}

func TestLineDirectives(t *testing.T) {
	dir := extract(t, "language")
	result := loadClean(t, Request{Dir: dir})
	fn := findFunc(t, result, "shop.generated")
	if at := fn.Position(fn.Place); at.File != filepath.Join(dir, "grammar.go") || at.Line != 5 || !result.Reported(at.File) {
		t.Errorf("the function is at %v, want grammar.go:5 and reported", at)
	}
}

func TestSourceSavedOnWindows(t *testing.T) {
	request := Request{Dir: extract(t, "language")}
	want := loadClean(t, request)
	for path, text := range snapshot(t, request.Dir) {
		if text = strings.ReplaceAll(text, "\n", "\r\n"); strings.HasSuffix(path, ".go") {
			text = "\uFEFF" + text
		}
		write(t, path, text)
	}
	wantSame(t, loadClean(t, request), want)
}

func TestPatternsChooseWhatIsReported(t *testing.T) {
	dir := extract(t, "shop")
	for _, r := range []Request{
		{Dir: dir, Patterns: []string{"./billing"}},
		{Dir: dir, Patterns: []string{"./billing/", "./billing/..."}},
		{Dir: dir, Patterns: []string{"example.com/shop/bill..."}},
		{Dir: dir, Patterns: []string{"billing/billing.go"}},
		{Dir: filepath.Join(dir, "billing")},
		{Dir: filepath.Join(dir, "money"), Patterns: []string{"../billing"}},
	} {
		result := loadClean(t, r)
		wantPackages(t, result, "shop", "shop/billing", "shop/money", "wrapper")
		if result.Requested != 1 || !result.Reported(filepath.Join(dir, "billing", "billing.go")) || result.Reported(filepath.Join(dir, "main.go")) {
			t.Errorf("%q in %s: %d packages requested, want billing alone", r.Patterns, r.Dir, result.Requested)
		}
	}
}

func TestOddModuleDirectories(t *testing.T) {
	dir := extract(t, "shop")
	for _, name := range []string{"_work", ".shop", "testdata", "and...more"} {
		moved := filepath.Join(filepath.Dir(dir), name)
		if err := os.Rename(dir, moved); err != nil {
			t.Fatal(err)
		}
		dir = moved
		for _, start := range []string{dir, filepath.Join(dir, "money")} {
			wantPackages(t, loadClean(t, Request{Dir: start}), "shop", "shop/billing", "shop/money", "wrapper")
		}
	}
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(dir, link); err != nil {
		t.Skip(err)
	}
	result := loadClean(t, Request{Dir: filepath.Join(link, "money")})
	wantPackages(t, result, "shop", "shop/billing", "shop/money", "wrapper")
	if !result.Reported(filepath.Join(link, "money", "money.go")) {
		t.Error("files are not reported under the link's name")
	}
}

func TestPatternNamesDependency(t *testing.T) {
	result := loadClean(t, Request{Dir: extract(t, "shop"), Patterns: []string{"example.com/units"}})
	wantPackages(t, result, "shop", "shop/billing", "shop/money", "units", "wrapper")
}

func TestStandardLibraryIsNotAnalysed(t *testing.T) {
	result := loadClean(t, Request{Dir: extract(t, "language"), Patterns: []string{"./...", "strings"}})
	wantPackages(t, result, "shop", "shop/lib", "shop/lib/inner")
}

func TestNothingToAnalyse(t *testing.T) {
	dir := extract(t, "shop")
	write(t, filepath.Join(dir, "docs", "index.md"), "")
	write(t, filepath.Join(dir, "e2e", "e2e_test.go"), "package e2e")
	newer, damaged := t.TempDir(), t.TempDir()
	write(t, filepath.Join(newer, "go.mod"), "module m\ngo 1.999\n")
	write(t, filepath.Join(damaged, "go.mod"), "module m\nrequire (\n")
	for _, test := range []struct{ dir, pattern, want string }{
		{dir, "./docs/...", "pattern ./docs/... matches no packages"},
		{dir, "./docs", "no Go files"},
		{dir, "./e2e", "pattern ./e2e matches no packages"},
		{dir, "./absent", "directory not found"},
		{dir, "./absent/...", "pattern ./absent/... matches no packages"},
		{dir, "billing", "pattern billing matches no packages"},
		{dir, "example.com/absent/...", "matches no packages"},
		{dir, "-toolexec=x", "matches no packages"},
		{dir, "./deps/sdk/...", "matches no packages"},
		{t.TempDir(), "./...", "no go.mod in"},
		{filepath.Join(dir, "absent"), "./...", "absent"},
		{newer, "./...", "built with " + runtime.Version() + "; rebuild it from a clone: GOTOOLCHAIN=go1.999.0 go install"},
		{damaged, "./...", "go.mod:3"},
	} {
		_, err := Load(t.Context(), Request{Dir: test.dir, Patterns: []string{".", test.pattern}})
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s in %s: got error %v, want %q", test.pattern, test.dir, err, test.want)
		}
	}
}

func TestNoGoCommand(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Load(t.Context(), Request{}); err == nil || !strings.Contains(err.Error(), "not on PATH") {
		t.Errorf("got error %v", err)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Load(ctx, Request{Dir: extract(t, "shop"), Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
}

func TestBrokenCode(t *testing.T) {
	dir := extract(t, "broken")
	want := map[string]string{
		"dep":            "dep.go: undefined: Gone",
		"absent/deep":    "no required module provides package example.com/absent/deep",
		"shop/cycle/a":   "import cycle",
		"shop/cycle/b":   "import cycle",
		"shop/missing":   "missing.go:3:8: could not import example.com/absent (no required module provides",
		"shop/mistyped":  "mistyped.go:3:26: cannot use",
		"shop/mixed":     "found packages",
		"shop/syntax":    "syntax.go:3:",
		"shop/undefined": "undefined.go:4:11: undefined: Mutation",
	}
	for _, run := range []string{"first", "cached"} {
		result := mustLoad(t, Request{Dir: dir})
		for _, skip := range result.Skipped {
			cause, ok := want[strings.TrimPrefix(skip.Package, "example.com/")]
			if !ok || !strings.Contains(skip.Reason, cause) || strings.Contains(skip.Reason, "\n") {
				t.Errorf("%s run skipped %s, want cause %q", run, skip, cause)
			}
		}
		if len(result.Skipped) != len(want) {
			t.Errorf("%s run skipped %v, want %d packages", run, result.Skipped, len(want))
		}
		wantPackages(t, result, "shop/cycle/b", "shop/missing", "shop/mistyped", "shop/sound", "shop/user")
		wantCalls(t, result, "shop/user.Run", "shop/sound.Charge", 3)
	}
}

func TestCodeAroundATypeError(t *testing.T) {
	dir := extract(t, "broken")
	for name, test := range map[string]struct{ top, body string }{
		"unused variable":  {body: "n := 1"},
		"unused import":    {top: `import "os"`},
		"missing package":  {top: `import "example.com/absent"`, body: "if v, err := absent.Get(&absent.Key{N: 1}); err != nil { _ = v.X; return }"},
		"forgotten import": {body: `var d time.Duration; if err := fmt.Errorf("%v", d); errors.Is(err, io.EOF) { return }`},
		"other function":   {top: `func other() int { return nope("x") }`, body: "other()"},
	} {
		t.Run(name, func(t *testing.T) {
			write(t, filepath.Join(dir, "sound", "pay.go"), "package sound\n"+test.top+"\nfunc Pay() {\n"+test.body+"\nCharge()\n}\n")
			for range 2 {
				result := mustLoad(t, Request{Dir: dir})
				wantCalls(t, result, "shop/sound.Pay", "shop/sound.Charge", 1)
				if !slices.ContainsFunc(result.Skipped, func(s Skip) bool { return s.Package == "example.com/shop/sound" && s.InPart }) {
					t.Errorf("the error is not among %v", result.Skipped)
				}
			}
		})
	}
}

func TestReplacedModulesAreOwnCode(t *testing.T) {
	dir := extract(t, "shop")
	units := filepath.Join(dir, "deps", "units", "units.go")
	result := loadClean(t, Request{Dir: dir, IsLibrary: isFixtureSDK})
	wantPackages(t, result, "shop", "shop/billing", "shop/money", "units", "wrapper")
	if !result.Reported(units) || len(result.Nested)+len(result.LeftOut) > 0 {
		t.Errorf("reported: %t; left out: %q, %q", result.Reported(units), result.Nested, result.LeftOut)
	}
	if loadClean(t, Request{Dir: dir, Patterns: []string{"./money"}, IsLibrary: isFixtureSDK}).Reported(units) {
		t.Error("a pattern for one package reports on another")
	}
}

func TestImportedFolderThatPatternsPassOver(t *testing.T) {
	dir := extract(t, "shop")
	write(t, filepath.Join(dir, "_pay", "pay.go"), "package pay")
	write(t, filepath.Join(dir, "pay.go"), `package main; import _ "example.com/shop/_pay"`)
	if !loadClean(t, Request{Dir: dir}).Reported(filepath.Join(dir, "_pay", "pay.go")) {
		t.Error("it gets no findings")
	}
}

func TestOverlayIsNoPass(t *testing.T) {
	dir := extract(t, "shop")
	write(t, filepath.Join(dir, "other.txt"), "package main")
	write(t, filepath.Join(dir, "overlay.json"), `{"Replace": {"main.go": "other.txt"}}`)
	t.Setenv("GOFLAGS", "-overlay=overlay.json")
	if skipped := mustLoad(t, Request{Dir: dir}).Skipped; len(skipped) != 1 || !strings.Contains(skipped[0].Reason, "-overlay") {
		t.Errorf("skipped %v", skipped)
	}
}

func TestWorkspace(t *testing.T) {
	dir := extract(t, "workspace")
	before := snapshot(t, dir)
	for _, test := range []struct {
		start     string
		requested int
		want      []string
	}{
		{".", 3, []string{"api", "lib", "mailer"}},
		{"services", 1, []string{"api", "lib"}},
		{"services/api", 1, []string{"api", "lib"}},
		{"shared lib", 1, []string{"api", "lib"}},
		{"mailer", 1, []string{"mailer"}},
	} {
		result := loadClean(t, Request{Dir: filepath.Join(dir, test.start)})
		wantPackages(t, result, test.want...)
		if result.Requested != test.requested {
			t.Errorf("./... in %s names %d packages, want %d", test.start, result.Requested, test.requested)
		}
	}
	for start, want := range map[string]string{".": ".", "services": ".", "services/api": "services/api"} {
		if got, err := ModuleDir(t.Context(), filepath.Join(dir, start)); err != nil || got != filepath.Join(dir, want) {
			t.Errorf("ModuleDir(%s) = %s, %v; want %s", start, got, err, want)
		}
	}
	if !maps.Equal(before, snapshot(t, dir)) {
		t.Error("loading changed the workspace")
	}
}

func TestNestedModules(t *testing.T) {
	dir := extract(t, "workspace")
	if got, want := loadClean(t, Request{Dir: dir}).Nested, []string{filepath.Join(dir, "services", "api", "tools")}; !slices.Equal(got, want) {
		t.Errorf("nested modules are %q, want %q", got, want)
	}
	if got := loadClean(t, Request{Dir: dir, Patterns: []string{"./services/api"}}).Nested; got != nil {
		t.Errorf("a single package has nested modules %q", got)
	}
	t.Setenv("GOWORK", "off")
	wantPackages(t, loadClean(t, Request{Dir: filepath.Join(dir, "services", "api", "tools")}), "tools")
}

func TestVendoring(t *testing.T) {
	for _, command := range []string{"mod", "work"} {
		dir := extract(t, "shop")
		env := &goEnv{dir: dir}
		if command == "work" {
			write(t, filepath.Join(dir, "go.work"), "go 1.26.0\nuse .\n")
		}
		if _, err := env.runGo(t.Context(), nil, command, "vendor"); err != nil {
			t.Fatal(err)
		}
		if err := os.RemoveAll(filepath.Join(dir, "deps")); err != nil {
			t.Fatal(err)
		}
		result := loadClean(t, Request{Dir: dir})
		wantPackages(t, result, "shop", "shop/billing", "shop/money", "wrapper")
		compareWithPlainLoad(t, Request{Dir: dir}, result)
	}
}

func TestBuildTags(t *testing.T) {
	dir := extract(t, "tags")
	wantCalls(t, loadClean(t, Request{Dir: dir}), "shop.pay", "shop.charge", 0)
	wantCalls(t, loadClean(t, Request{Dir: dir, Tags: []string{"eu", "live"}}), "shop.pay", "shop.charge", 1)
	t.Setenv("GOFLAGS", "-tags=live")
	wantCalls(t, loadClean(t, Request{Dir: dir}), "shop.pay", "shop.charge", 1)
}

func TestCgoWithoutCompiler(t *testing.T) {
	dir := extract(t, "cgo")
	goCommand := filepath.Join(mustReadEnv(t, dir).GOROOT, "bin")
	t.Setenv("PATH", goCommand)
	t.Setenv("CGO_ENABLED", "")
	result := loadClean(t, Request{Dir: dir})
	wantCalls(t, result, "shop/terminal.Read", "shop/terminal.Charge", 8)
	wantCalls(t, result, "shop/terminal.Wait", "shop/terminal.Charge", 3)
	wantCalls(t, result, "shop/terminal.callback", "shop/terminal.Reader.Close", 1)
	wantCalls(t, result, "shop.main", "shop/terminal.Charge", 2)
	wantCalls(t, result, "shop/timer.Run", "shop/clock.Wait", 2)

	edit(t, filepath.Join(dir, "terminal", "terminal.go"), `Charge("done")`, "Charge(1)")
	if skipped := mustLoad(t, Request{Dir: dir}).Skipped; len(skipped) != 1 || !strings.Contains(skipped[0].Reason, "cannot use 1") {
		t.Errorf("a type error in a cgo file gave %v", skipped)
	}
}

func mustReadEnv(t *testing.T, dir string) *goEnv {
	t.Helper()
	env, err := readEnv(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return env
}

func TestMissingEmbeddedFiles(t *testing.T) {
	wantCalls(t, loadClean(t, Request{Dir: extract(t, "embed")}), "shop.main", "shop.serve", 1)
}

func TestLeavesModuleFilesAlone(t *testing.T) {
	dir := extract(t, "shop")
	edit(t, filepath.Join(dir, "go.mod"), "require example.com/wrapper v1.0.0\n", "")
	before := snapshot(t, dir)
	t.Setenv("GOFLAGS", "-mod=mod")
	if skipped := mustLoad(t, Request{Dir: dir}).Skipped; len(skipped) != 1 || !strings.Contains(skipped[0].Reason, "go get example.com/wrapper") {
		t.Errorf("a missing requirement gave %v", skipped)
	}
	if !maps.Equal(before, snapshot(t, dir)) {
		t.Error("loading changed the module")
	}
}

func TestLeavesWorkspaceChecksumsAlone(t *testing.T) {
	dir := extract(t, "published")
	publish(t, dir)
	before := snapshot(t, dir)
	wantPackages(t, loadClean(t, Request{Dir: filepath.Join(dir, "shop")}), "shop")
	if !maps.Equal(before, snapshot(t, dir)) {
		t.Error("loading changed the workspace")
	}
}
