package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
)

// Exports returns, for each file of a package, a whole file that declares no
// more than an importer can use. Unlike the result of [Select], they pass a type
// checker that looks at function bodies and unused imports. They are nil if the
// package cannot be cut down.
//
// packageNames holds the package name of each import. An import that no
// declaration uses any more stays, as a blank one, if keep says so.
func Exports(files []*File, packageNames map[string]string, keep func(path string) bool) [][]byte {
	var exported []string
	for _, f := range files {
		// Only the imported package's own declarations could tell whether a dot import is used.
		if slices.ContainsFunc(f.imports, func(spec importSpec) bool { return spec.name == "." }) {
			return nil
		}
		exported = f.appendExported(exported)
	}
	scopes := scopesOf(files, namedImports(packageNames))
	selected := selectDecls(scopes, exported)

	sources := make([][]byte, len(files))
	for i, f := range files {
		declarations, qualifiers, err := withValidBodies(selected.appendTo([]byte(standInClause), f))
		if err != nil {
			return nil
		}
		// The header holds the build constraint, which can raise the file's Go version.
		sources[i] = append(slices.Clone(f.header), '\n')
		for _, spec := range f.imports {
			if spec.name == "" {
				spec.name = packageNames[spec.path]
			}
			if qualifiers[spec.name] {
				sources[i] = spec.appendTo(sources[i])
			} else if keep(spec.path) {
				sources[i] = importSpec{"_", spec.path}.appendTo(sources[i])
			}
		}
		sources[i] = append(sources[i], declarations[len(standInClause):]...)
	}
	return sources
}

const standInClause = "package p\n"

func (f *File) appendExported(names []string) []string {
	for _, d := range f.decls {
		for _, name := range d.names {
			if !d.method && token.IsExported(string(name)) {
				names = append(names, string(name))
			}
		}
	}
	return names
}

// withValidBodies gives every function an endless loop for a body, which suits
// any results. It also returns the names that are left before a dot. With no
// bodies, nothing can shadow an import, so those tell which imports are used.
func withValidBodies(src []byte) (valid []byte, qualifiers map[string]bool, err error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	if err != nil {
		return nil, nil, err
	}
	qualifiers = map[string]bool{}
	copied := 0
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt:
			valid = append(valid, src[copied:node.Pos()-file.FileStart]...)
			valid = append(valid, "{ for {} }"...)
			copied = int(node.End() - file.FileStart)
			return false
		case *ast.SelectorExpr:
			if qualifier, ok := node.X.(*ast.Ident); ok {
				qualifiers[qualifier.Name] = true
			}
		}
		return true
	})
	return append(valid, src[copied:]...), qualifiers, nil
}

// namedImports knows each import's package name, and has no use for mentions.
type namedImports map[string]string

func (n namedImports) PackageName(path string) string { return n[path] }
func (namedImports) Mention(_, _ string)              {}
