package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"strconv"

	"golang.org/x/tools/go/analysis"
)

// importOf returns the name under which the file imports a package, or "".
func (s *typedSource) importOf(importPath string) string {
	for _, spec := range s.file.Imports {
		if name := s.info.PkgNameOf(spec); name != nil && name.Imported().Path() == importPath && name.Name() != "_" {
			return name.Name()
		}
	}
	return ""
}

// typeText spells a type as the file would.
func (s *typedSource) typeText(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string { return s.importOf(pkg.Path()) })
}

// needImport returns the name for a package of the standard library, and the edit that imports it if need be.
func (s *typedSource) needImport(importPath string) (name string, edits []analysis.TextEdit) {
	if name := s.importOf(importPath); name != "" {
		return name, nil
	}
	name, quoted := path.Base(importPath), strconv.Quote(importPath)
	group, ok := s.file.Decls[0].(*ast.GenDecl)
	if !ok || group.Tok != token.IMPORT || !group.Lparen.IsValid() || len(group.Specs) == 0 {
		return name, insert(s.file.Name.End(), "\n\nimport "+quoted)
	}
	// The standard library's imports come first, in a block of their own.
	if first := s.info.PkgNameOf(group.Specs[0].(*ast.ImportSpec)); first != nil && !isStandard(first.Imported().Path()) {
		quoted += "\n"
	}
	return name, insert(group.Lparen+1, "\n\t"+quoted)
}

// isStandard goes by the dot that the first element of any other import path has.
func isStandard(importPath string) bool {
	for path.Dir(importPath) != "." {
		importPath = path.Dir(importPath)
	}
	return path.Ext(importPath) == ""
}

// dropImportsOf removes the imports that only a node uses, apart from the one named kept.
func (s *typedSource) dropImportsOf(removed ast.Node, kept string) (edits []analysis.TextEdit) {
	isInside := func(c ast.Node) bool { return removed.Pos() <= c.Pos() && c.End() <= removed.End() }
	usedInside, usedOutside := map[types.Object]bool{}, map[types.Object]bool{}
	for c := range s.root.Preorder((*ast.Ident)(nil)) {
		if used := s.info.Uses[c.Node().(*ast.Ident)]; isInside(c.Node()) {
			usedInside[used] = true
		} else {
			usedOutside[used] = true
		}
	}
	for c := range s.root.Preorder((*ast.ImportSpec)(nil)) {
		name := s.info.PkgNameOf(c.Node().(*ast.ImportSpec))
		if name == nil || !usedInside[name] || usedOutside[name] || name.Name() == kept {
			continue
		}
		if decl := c.Parent().Node().(*ast.GenDecl); decl.Lparen.IsValid() {
			edits = append(edits, s.deleteLine(c.Node()))
		} else {
			edits = append(edits, s.deleteLine(decl))
		}
	}
	return edits
}

// deleteLine removes the line on which a node starts. Another line must follow it.
func (s *source) deleteLine(n ast.Node) analysis.TextEdit {
	file, line := s.fset.File(n.Pos()), s.position(n.Pos()).Line
	return analysis.TextEdit{Pos: file.LineStart(line), End: file.LineStart(min(line+1, file.LineCount()))}
}
