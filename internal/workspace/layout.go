package workspace

import (
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Layout holds what no package can see from its imports. Its lists are sorted
// import paths, and leave main packages out.
type Layout struct {
	// Imported are the packages that the module's non-test code imports; Roots are the others.
	Imported, Roots []string
	// Tested are the packages that have tests of their own under any build tags.
	Tested []string
	// SeveralRoots says that there is more than one root, main packages included.
	SeveralRoots bool
	// Shared are the packages that more than one of those imports, directly or not.
	Shared []string
	// SendsApart says that two packages may send a key, and that no root leads to both.
	SendsApart bool
}

// IsRoot reports whether no importer will come after the package.
func (l Layout) IsRoot(importPath string) bool {
	_, imported := slices.BinarySearch(l.Imported, importPath)
	return !imported
}

// IsShared reports whether more than one root leads to the package.
func (l Layout) IsShared(importPath string) bool {
	_, shared := slices.BinarySearch(l.Shared, importPath)
	return shared
}

// Scan reads the imports of the packages that "./..." names in the module,
// without build tags. What it cannot read imports nothing, which errs towards
// more roots, and so never towards a question that nobody settles.
func Scan(module Module, maySendKey func(*build.Package) bool) Layout {
	var layout Layout
	if module.Path == "" {
		return layout
	}
	var libraries, commands, senders []string
	imports := map[string][]string{}
	imported := map[string]bool{}
	// The separator makes the walk follow a module folder that is a link.
	top := module.Dir + string(filepath.Separator)
	_ = filepath.WalkDir(top, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil
		}
		if dir != top && outsideModule(dir) {
			return fs.SkipDir
		}
		// The driver reports a package that is at fault; the rest of it is still filled in.
		pkg, _ := build.ImportDir(dir, 0)
		for _, importPath := range pkg.Imports {
			imported[importPath] = true
		}
		if len(pkg.GoFiles)+len(pkg.CgoFiles) == 0 {
			return nil
		}
		importPath := path.Join(module.Path, filepath.ToSlash(strings.TrimPrefix(dir, module.Dir)))
		if imports[importPath] = pkg.Imports; maySendKey(pkg) {
			senders = append(senders, importPath)
		}
		if pkg.IsCommand() {
			commands = append(commands, importPath)
			return nil
		}
		libraries = append(libraries, importPath)
		if slices.ContainsFunc(pkg.TestGoFiles, func(name string) bool { return !constrained(filepath.Join(dir, name)) }) {
			layout.Tested = append(layout.Tested, importPath)
		}
		return nil
	})

	slices.Sort(libraries)
	slices.Sort(layout.Tested)
	for _, importPath := range libraries {
		if imported[importPath] {
			layout.Imported = append(layout.Imported, importPath)
		} else {
			layout.Roots = append(layout.Roots, importPath)
		}
	}
	roots := slices.Concat(layout.Roots, commands)
	layout.SeveralRoots, layout.Shared = len(roots) > 1, sharedBy(roots, imports)
	layout.SendsApart = len(senders) > 1 && anyApart(senders, imports)
	return layout
}

// anyApart reports whether two of some packages have no importer in common, at any remove. Each counts as its own.
func anyApart(packages []string, imports map[string][]string) bool {
	importers := map[string][]string{}
	for importer, below := range imports {
		for _, imported := range below {
			importers[imported] = append(importers[imported], importer)
		}
	}
	var earlier []map[string]bool
	for _, importPath := range packages {
		above := map[string]bool{}
		for pending := []string{importPath}; len(pending) > 0; pending = pending[1:] {
			if !above[pending[0]] {
				above[pending[0]], pending = true, append(pending, importers[pending[0]]...)
			}
		}
		own := slices.Collect(maps.Keys(above))
		for _, other := range earlier {
			if !slices.ContainsFunc(own, func(importer string) bool { return other[importer] }) {
				return true
			}
		}
		earlier = append(earlier, above)
	}
	return false
}

// sharedBy lists the packages of the import graph that more than one root leads to.
func sharedBy(roots []string, imports map[string][]string) (shared []string) {
	reachedFrom := map[string][]string{}
	var visit func(importPath, root string)
	visit = func(importPath, root string) {
		below, inModule := imports[importPath]
		// All that lies below a shared package is known to be shared too.
		if earlier := reachedFrom[importPath]; !inModule || len(earlier) > 1 || slices.Contains(earlier, root) {
			return
		}
		reachedFrom[importPath] = append(reachedFrom[importPath], root)
		if len(reachedFrom[importPath]) > 1 {
			shared = append(shared, importPath)
		}
		for _, imported := range below {
			visit(imported, root)
		}
	}
	for _, root := range roots {
		visit(root, root)
	}
	slices.Sort(shared)
	return shared
}

func outsideModule(dir string) bool {
	name := filepath.Base(dir)
	return name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || name == "node_modules" ||
		isFile(filepath.Join(dir, "go.mod"))
}

// constrained reports whether build tags can leave the file out.
func constrained(name string) bool {
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.PackageClauseOnly|parser.ParseComments)
	if err != nil {
		return true
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if constraint.IsGoBuild(comment.Text) || constraint.IsPlusBuild(comment.Text) {
				return true
			}
		}
	}
	return false
}
