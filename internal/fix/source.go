package fix

import (
	"go/ast"
	"go/constant"
	"go/printer"
	"go/token"
	"go/types"
	"path"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/idemlint/idemlint/internal/finding"
)

const stripeModule = "github.com/stripe/stripe-go"

// source is one file with its names resolved.
type source struct {
	fset  *token.FileSet
	file  *ast.File
	root  inspector.Cursor
	scope *types.Scope
}

func newSource(fset *token.FileSet, file *ast.File) *source {
	// Checking a file alone yields errors, but its scopes are exact.
	info := &types.Info{Scopes: map[ast.Node]*types.Scope{}}
	conf := types.Config{Importer: emptyImporter{}, FakeImportC: true, Error: func(error) {}}
	_, _ = conf.Check(file.Name.Name, fset, []*ast.File{file}, info)
	return &source{fset, file, inspector.New([]*ast.File{file}).Root(), info.Scopes[file]}
}

// emptyImporter supplies packages with no members, and with Stripe's major
// version left out of their paths.
type emptyImporter struct{}

func (emptyImporter) Import(importPath string) (*types.Package, error) {
	if rest, ok := strings.CutPrefix(importPath, stripeModule+"/v"); ok {
		importPath = stripeModule + strings.TrimLeft(rest, "0123456789")
	}
	prefix, _, _ := module.SplitPathVersion(importPath)
	name := path.Base(prefix)
	if importPath == stripeModule {
		name = "stripe"
	}
	pkg := types.NewPackage(importPath, name)
	pkg.MarkComplete()
	return pkg, nil
}

// lookup returns what name means at pos, or nil.
func (s *source) lookup(name string, pos token.Pos) types.Object {
	scope := s.scope.Innermost(pos)
	if scope == nil {
		return nil
	}
	_, obj := scope.LookupParent(name, pos)
	return obj
}

// imported splits an expression such as stripe.Params into the import path and
// the name. Both are empty for anything else.
func (s *source) imported(e ast.Expr) (importPath, name string) {
	if sel, ok := e.(*ast.SelectorExpr); ok {
		if id, ok := sel.X.(*ast.Ident); ok {
			if pkg, ok := s.lookup(id.Name, id.Pos()).(*types.PkgName); ok {
				return pkg.Imported().Path(), sel.Sel.Name
			}
		}
	}
	return "", ""
}

// stringValue evaluates a string literal or a constant of this file.
func (s *source) stringValue(e ast.Expr) (string, bool) {
	value := constant.MakeUnknown()
	switch e := e.(type) {
	case *ast.BasicLit:
		value = constant.MakeFromLiteral(e.Value, e.Kind, 0)
	case *ast.Ident:
		if c, ok := s.lookup(e.Name, e.Pos()).(*types.Const); ok {
			value = c.Val()
		}
	}
	if value.Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(value), true
}

// callAt finds the call whose function's last name starts at p.
func (s *source) callAt(p finding.Position) (inspector.Cursor, bool) {
	for c := range s.root.Preorder((*ast.CallExpr)(nil)) {
		if name := lastName(c.Node().(*ast.CallExpr).Fun); name != nil {
			at := s.position(name.Pos())
			if at.Filename == p.File && at.Line == p.Line && at.Column == p.Column {
				return c, true
			}
		}
	}
	return inspector.Cursor{}, false
}

// lastName returns the y of x.y, a name itself, or nil.
func lastName(e ast.Expr) *ast.Ident {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		return selector.Sel
	}
	name, _ := e.(*ast.Ident)
	return name
}

// mentions lists the identifiers that stand for v, apart from its declaration.
func (s *source) mentions(v types.Object) []inspector.Cursor {
	var found []inspector.Cursor
	for c := range s.root.Preorder((*ast.Ident)(nil)) {
		id := c.Node().(*ast.Ident)
		if id.Name == v.Name() && c.ParentEdgeKind() != edge.SelectorExpr_Sel && s.lookup(id.Name, id.Pos()) == v {
			found = append(found, c)
		}
	}
	return found
}

// position ignores //line directives: edits are made to the file as it is.
func (s *source) position(pos token.Pos) token.Position {
	return s.fset.PositionFor(pos, false)
}

func (s *source) text(e ast.Expr) string {
	var b strings.Builder
	_ = printer.Fprint(&b, token.NewFileSet(), e) // a Builder takes every write
	return b.String()
}

// lineBefore inserts text as a line above n, and above the comment on n.
func (s *source) lineBefore(n ast.Node, text string) []analysis.TextEdit {
	pos, at := n.Pos(), s.position(n.Pos())
	for _, group := range s.file.Comments {
		if s.position(group.End()).Line == at.Line-1 && s.position(group.Pos()).Column == at.Column {
			pos = group.Pos()
		}
	}
	return insert(pos, s.indentedLike(n, text+"\n"))
}

// indentedLike starts each new line of text in n's column.
func (s *source) indentedLike(n ast.Node, text string) string {
	return strings.ReplaceAll(text, "\n", "\n"+strings.Repeat("\t", s.position(n.Pos()).Column-1))
}

func insert(pos token.Pos, text string) []analysis.TextEdit {
	return []analysis.TextEdit{{Pos: pos, End: pos, NewText: []byte(text)}}
}

// statementOf returns the innermost statement around c that is one of a list,
// so that another can be put before it.
func statementOf(c inspector.Cursor) (inspector.Cursor, bool) {
	for outer := range c.Enclosing() {
		switch outer.ParentEdgeKind() {
		case edge.BlockStmt_List, edge.CaseClause_Body, edge.CommClause_Body:
			switch outer.Node().(type) {
			case *ast.CaseClause, *ast.CommClause:
			default:
				return outer, true
			}
		}
	}
	return inspector.Cursor{}, false
}

// leadsOnceTo reports whether later runs only after stmt, and at most once for
// each run of stmt.
func leadsOnceTo(stmt, later inspector.Cursor) bool {
	if stmt.Node().End() > later.Node().Pos() {
		return false
	}
	block := stmt.Parent()
	for outer := range later.Enclosing() {
		switch outer.Node().(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit:
			return false
		}
		if outer == block {
			return !hasGoto(block)
		}
	}
	return false
}

func hasGoto(c inspector.Cursor) bool {
	for branch := range c.Preorder((*ast.BranchStmt)(nil)) {
		if branch.Node().(*ast.BranchStmt).Tok == token.GOTO {
			return true
		}
	}
	return false
}
