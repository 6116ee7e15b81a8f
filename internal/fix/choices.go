package fix

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
)

// Choice is a way to deal with a finding that a person may pick. Only an
// analysis of After tells whether it compiles and mends the finding.
type Choice struct {
	Title string
	// After is the whole text of the finding's file, once edited.
	After []byte
	// IsCertain marks the fix that Plan makes too.
	IsCertain bool
}

// proposal is a choice whose edits have yet to be applied.
type proposal struct {
	title     string
	edits     []analysis.TextEdit
	isCertain bool
}

// typedSource is a file of a package that was type-checked without an error.
type typedSource struct {
	*source
	pkg  *types.Package
	info *types.Info
}

// keyRules are the rules that another key can satisfy.
var keyRules = []string{"missing-key", "unstable-key", "colliding-key"}

// CanMend reports whether Mends may have something for f, so that a caller can spare itself the type check.
func CanMend(f finding.Finding) bool { return f.OnlyDropsError || slices.Contains(keyRules, f.Rule) }

// Mends lists changes to the code that may mend f, the likeliest first. Pkg
// holds f's file, and was parsed from text.
func Mends(pkg *ir.Source, text []byte, f finding.Finding) (choices []Choice) {
	i := slices.IndexFunc(pkg.Files, func(file *ast.File) bool { return pkg.Fset.File(file.Package).Name() == f.File })
	if i < 0 || !CanMend(f) {
		return nil
	}
	file := pkg.Files[i]
	s := &typedSource{&source{pkg.Fset, file, inspector.New([]*ast.File{file}).Root(), pkg.Info.Scopes[file]}, pkg.Types, pkg.Info}
	propose := s.proposeKeys
	if f.OnlyDropsError {
		propose = s.proposeReturns
	}
	for _, p := range propose(f) {
		if after, err := apply(text, pkg.Fset, p.edits); err == nil {
			choices = append(choices, Choice{p.title, after, p.isCertain})
		}
	}
	return choices
}

// enclosingFunction returns the innermost function around c, and its signature.
func (s *typedSource) enclosingFunction(c inspector.Cursor) (inspector.Cursor, *types.Signature) {
	for fn := range c.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		switch node := fn.Node().(type) {
		case *ast.FuncDecl:
			return fn, s.info.Defs[node.Name].(*types.Func).Signature()
		case *ast.FuncLit:
			return fn, s.info.TypeOf(node).(*types.Signature)
		}
	}
	return inspector.Cursor{}, nil
}

// hasMethod reports whether a variable of a type has a method of that name.
func (s *typedSource) hasMethod(t types.Type, name string) bool {
	if t == nil {
		return false
	}
	member, _, _ := types.LookupFieldOrMethod(t, true, s.pkg, name)
	_, isMethod := member.(*types.Func)
	return isMethod
}

func replace(n ast.Node, text string) []analysis.TextEdit {
	return []analysis.TextEdit{{Pos: n.Pos(), End: n.End(), NewText: []byte(text)}}
}
