package driver

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/gofile"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/workspace"
)

// analyse exports the package's fact and returns what the package reports.
func (d *Driver) analyse(pass *analysis.Pass) verdict {
	// A version marks a dependency. Where no module is named, the disk decides.
	var owner workspace.Module
	if pass.Module == nil || pass.Module.Version == "" {
		var err error
		if owner, err = ownerOf(pass); err != nil {
			return verdict{err: err}
		}
		if owner.Dir == "" || owner.Path == "std" {
			return verdict{}
		}
	}

	if len(pass.Files) == 0 {
		return verdict{} // a folder of tests; golangci-lint cannot take a fact about no files
	}
	files := slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool {
		path, _ := gofile.Origin(pass.Fset, file)
		return gofile.IsTest(path)
	})
	u := &unit{Path: pass.Pkg.Path(), Module: owner, Stamp: d.stamp}
	imports := importsOf(pass, files)
	rebuiltForTest := false
	for _, imported := range imports {
		if f := new(fact); pass.ImportPackageFact(imported, f) {
			u.Imports = append(u.Imports, imported.Path())
			rebuiltForTest = rebuiltForTest || f.TestVariant
		}
	}
	if len(files) == 0 || rebuiltForTest {
		pass.ExportPackageFact(&fact{TestVariant: true})
		return verdict{}
	}

	if !u.isDependency() || d.wrapsProvider(pass.Pkg, imports) {
		u.decoded = ir.Build(ir.Source{Fset: pass.Fset, Files: pass.Files, Types: pass.Pkg, Info: pass.TypesInfo})
	} else if len(u.Imports) == 0 {
		return verdict{}
	}
	seen := viewOf(pass)
	u.Payments = u.isDependency() || slices.ContainsFunc(u.Imports, func(path string) bool { return seen[path].Payments })
	var v verdict
	if !u.isDependency() {
		// Judging reports a project that does not open.
		if project, err := d.module(owner).project(); err == nil && !u.Payments {
			u.Payments = project.MentionsPayments(u.decoded)
		}
		v = d.judge(u, seen, d.module(owner), pass.Pkg.Name() == "main")
		u.Decided = v.keys
	}

	if len(files) < len(pass.Files) {
		pass.ExportPackageFact(&fact{TestVariant: true})
		return v
	}
	if u.decoded != nil {
		u.Code = compress(u.decoded.Encode())
	}
	if d.IndirectFacts {
		pass.ExportPackageFact(&fact{Units: []*unit{u}})
	} else {
		pass.ExportPackageFact(&fact{Units: seen.closure(u)})
	}
	return v
}

// ownerOf finds the module of a package that is not a versioned dependency.
// Go 1.26's vet does not pass the folder on. Outside any module, the package's
// own folder stands in.
func ownerOf(pass *analysis.Pass) (workspace.Module, error) {
	if pass.Module != nil && pass.Module.Dir != "" {
		return workspace.Module{Path: pass.Module.Path, Dir: pass.Module.Dir}, nil
	}
	var dir string
	for _, file := range pass.Files {
		path, translated := gofile.Origin(pass.Fset, file)
		// The files that cgo adds lie in a scratch folder.
		if dir == "" || translated {
			dir = filepath.Dir(path)
		}
	}
	if dir == "" {
		return workspace.Module{}, nil
	}
	owner, err := workspace.Enclosing(dir)
	if owner.Dir == "" {
		owner.Dir = dir
	}
	return owner, err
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
