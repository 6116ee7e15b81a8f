// Package lower defines a pass that lowers a package to instructions, and hands
// them to its importers as a fact. It reports nothing.
//
// It builds SSA itself. Requiring buildssa would build it for every dependency,
// the standard library included.
package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/driver"
	"github.com/idemlint/idemlint/internal/gofile"
	"github.com/idemlint/idemlint/internal/ir"
)

// New returns the pass for one run. Its result is a *Result.
func New(d *driver.Driver) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "idemlint_lower",
		Doc:        "lower each package to instructions that its importers can read",
		Run:        func(pass *analysis.Pass) (any, error) { return run(d, pass), nil },
		ResultType: reflect.TypeFor[*Result](),
		FactTypes:  []analysis.Fact{new(fact)},
	}
}

// Result is a package's code and all that lies below it.
type Result struct {
	// Unit is nil for a package with nothing to analyse in or below it.
	Unit *driver.Unit
	// Below holds the units of its direct and indirect imports.
	Below driver.View
	// Err is not the pass's own error, which would stop the passes that could show it.
	Err error
}

// fact is what a package hands to its importers. A dependency with nothing of
// interest in or below it has none.
type fact struct {
	// Units holds the package's own unit, and those below it where the host would drop them.
	Units []*driver.Unit
	// TestVariant marks a package that was compiled with test files, or against
	// one that was. Only tests import it, so it hands on nothing else.
	TestVariant bool
}

func (*fact) AFact() {}

func (f *fact) String() string { return fmt.Sprintf("units(%d)", len(f.Units)) }

func run(d *driver.Driver, pass *analysis.Pass) *Result {
	owner, analysable, err := ownerOf(pass)
	// A folder of tests has no files, and golangci-lint cannot take a fact about it.
	if !analysable || len(pass.Files) == 0 {
		return &Result{Err: err}
	}
	files := slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool {
		path, _ := gofile.Origin(pass.Fset, file)
		return gofile.IsTest(path)
	})

	u := &driver.Unit{Path: pass.Pkg.Path(), Main: pass.Pkg.Name() == "main", Module: owner}
	rebuiltForTest := false
	var importPaths []string
	for _, imported := range importsOf(pass, files) {
		importPaths = append(importPaths, imported.Path())
		if f := new(fact); pass.ImportPackageFact(imported, f) {
			u.Imports = append(u.Imports, imported.Path())
			rebuiltForTest = rebuiltForTest || f.TestVariant
		}
	}
	if len(files) == 0 || rebuiltForTest {
		pass.ExportPackageFact(&fact{TestVariant: true})
		return &Result{}
	}

	var code *ir.Package
	if !u.IsDependency() || d.WrapsProvider(u.Path, importPaths) {
		code = ir.Build(sourceOf(pass, files))
	} else if len(u.Imports) == 0 {
		return &Result{}
	}
	below := viewOf(pass)
	d.Complete(u, code, below)

	switch {
	case len(files) < len(pass.Files):
		pass.ExportPackageFact(&fact{TestVariant: true})
	case d.IndirectFacts:
		pass.ExportPackageFact(&fact{Units: []*driver.Unit{u}})
	default:
		u.Compress()
		pass.ExportPackageFact(&fact{Units: below.Closure(u)})
	}
	return &Result{Unit: u, Below: below}
}

// sourceOf narrows a package to some of its files, so that no SSA is built for its tests.
func sourceOf(pass *analysis.Pass, files []*ast.File) ir.Source {
	info := *pass.TypesInfo
	if len(files) < len(pass.Files) {
		info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
			at := init.Rhs.Pos()
			return !slices.ContainsFunc(files, func(file *ast.File) bool { return file.FileStart <= at && at < file.FileEnd })
		})
	}
	return ir.Source{Fset: pass.Fset, Files: files, Types: pass.Pkg, Info: &info}
}

// importsOf returns what the files import, sorted by path.
func importsOf(pass *analysis.Pass, files []*ast.File) []*types.Package {
	var imports []*types.Package
	for _, file := range files {
		for _, spec := range file.Imports {
			if name := pass.TypesInfo.PkgNameOf(spec); name != nil {
				imports = append(imports, name.Imported())
			}
		}
	}
	slices.SortFunc(imports, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	return slices.Compact(imports)
}

func viewOf(pass *analysis.Pass) driver.View {
	v := driver.View{}
	for _, imported := range pass.AllPackageFacts() {
		if f, ok := imported.Fact.(*fact); ok {
			for _, u := range f.Units {
				v[u.Path] = u
			}
		}
	}
	return v
}
