package outline

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
)

var packageNames = map[string]string{"math/rand/v2": "rand", "net/url": "url", "os": "os", "sort": "sort"}

func TestExportsPassTheTypeChecker(t *testing.T) {
	const src = `//go:build go1.21

// Package shop is older than its one generic function.
package shop

import (
	"math/rand/v2"
	"net/url"
	system "os"
	"sort"
)

var config struct{ url struct{ Path string } }

var Path = config.url.Path

var Size = func() int { return len(system.Args) }()

var Steps = [...]func() int{func() int { url := config.url; return len(url.Path) }, nil}

var Hooks = []func() int{func() int { return 1 }}

func Pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func unused() { sort.Strings(nil); _ = url.URL{} }
`
	keep := func(path string) bool { return path == "sort" }
	exports := Exports([]*File{Scan([]byte(src))}, packageNames, keep)[0]

	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", exports, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	config := types.Config{Importer: importer.Default(), GoVersion: "go1.16"}
	pkg, err := config.Check("shop", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, exports)
	}
	var got []string
	for _, imported := range pkg.Imports() {
		got = append(got, imported.Path())
	}
	for _, name := range pkg.Scope().Names() {
		got = append(got, name+" "+pkg.Scope().Lookup(name).Type().String())
	}
	want := []string{
		"math/rand/v2", "sort", "Hooks []func() int", "Path string", "Pick func[T any](r *math/rand/v2.Rand, from []T) T",
		"Size int", "Steps [2]func() int", "config struct{url struct{Path string}}",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s", strings.Join(got, "\n"))
	}
}

func TestExportsLeaveDotImportsAlone(t *testing.T) {
	file := Scan([]byte("package shop\nimport . \"os\"\nfunc Quit() { Exit(1) }"))
	if got := Exports([]*File{file}, packageNames, nil); got != nil {
		t.Errorf("got %q", got)
	}
}
