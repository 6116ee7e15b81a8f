package variant

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Libraries holds the declarations of the packages that programs import. They
// are checked from source: export data would take minutes to build on a cold cache.
type Libraries struct {
	fset   *token.FileSet
	byPath map[string]*types.Package
	// methods holds the exported methods of all types and interfaces, by name.
	methods map[string][]*types.Func
}

// LoadLibraries loads what the programs and the padding import, at the versions
// that the module in dir requires.
func LoadLibraries(dir string, programs []*Program) (*Libraries, error) {
	paths := map[string]bool{"database/sql": true, "os": true}
	for _, p := range programs {
		if err := p.addLibraryImports(paths); err != nil {
			return nil, err
		}
	}
	roots, err := packages.Load(&packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps,
		Dir:  dir,
		Env:  append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off"),
	}, slices.Collect(maps.Keys(paths))...)
	if err != nil {
		return nil, err
	}
	libs := &Libraries{
		fset:    token.NewFileSet(),
		byPath:  map[string]*types.Package{"unsafe": types.Unsafe},
		methods: map[string][]*types.Func{},
	}
	for pkg := range packages.Postorder(roots) {
		if len(pkg.Errors) > 0 {
			return nil, pkg.Errors[0]
		}
		if libs.byPath[pkg.PkgPath] == nil {
			if err := libs.add(pkg); err != nil {
				return nil, err
			}
		}
	}
	return libs, nil
}

func (p *Program) addLibraryImports(paths map[string]bool) error {
	for _, t := range p.files {
		if !strings.HasSuffix(t.name, ".go") {
			continue
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), t.name, t.data, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range syntax.Imports {
			if path := importPath(spec); !within(path, p.module) {
				paths[path] = true
			}
		}
	}
	return nil
}

func (l *Libraries) add(pkg *packages.Package) error {
	var files []*ast.File
	for _, name := range pkg.GoFiles {
		syntax, err := parser.ParseFile(l.fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files = append(files, syntax)
	}
	config := types.Config{
		IgnoreFuncBodies: true,
		Importer:         importer(func(path string) (*types.Package, error) { return l.byPath[pkg.Imports[path].PkgPath], nil }),
	}
	declared, err := config.Check(pkg.PkgPath, l.fset, files, nil)
	if err != nil {
		return fmt.Errorf("library %s: %w", pkg.PkgPath, err)
	}
	l.byPath[pkg.PkgPath] = declared
	for _, name := range declared.Scope().Names() {
		if obj, ok := declared.Scope().Lookup(name).(*types.TypeName); ok {
			l.addMethods(obj)
		}
	}
	return nil
}

func (l *Libraries) addMethods(obj *types.TypeName) {
	named, ok := obj.Type().(*types.Named)
	if !ok {
		return
	}
	methods := named.Methods()
	if iface, ok := named.Underlying().(*types.Interface); ok {
		methods = iface.ExplicitMethods()
	}
	for m := range methods {
		if m.Exported() {
			l.methods[m.Name()] = append(l.methods[m.Name()], m)
		}
	}
}

type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return path
}

// within reports whether path is one of the roots or lies below one.
func within(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}
