package fix

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/idemlint/idemlint/internal/finding"
)

// keyFromEvent keys the call on the ID of the event that the verifier returns.
func (p *params) keyFromEvent(verifierAt finding.Position) []analysis.TextEdit {
	verifier, ok := p.callAt(verifierAt)
	if !ok || !p.returnsStripeEvent(verifier.Node().(*ast.CallExpr)) {
		return nil
	}
	assign, ok := verifier.Parent().Node().(*ast.AssignStmt)
	if !ok || !leadsOnceTo(verifier.Parent(), p.call) {
		return nil
	}
	name, ok := assign.Lhs[0].(*ast.Ident)
	if !ok {
		return nil
	}
	event := p.lookup(name.Name, assign.End())
	// Another request may write to a variable that outlives this one.
	if event == nil || !sameFunction(verifier, event.Pos()) {
		return nil
	}
	for _, use := range p.mentions(event) {
		if use.Node() != name && mayChangeID(use) {
			return nil
		}
	}

	// Keys are shared by the whole account, where another service may key a
	// different call on the same event.
	_, typeName := p.imported(p.literal.Type)
	key := name.Name + ".ID + " + strconv.Quote("-"+strings.ToLower(strings.TrimSuffix(typeName, "Params")))
	if p.variable == nil {
		if p.lookup(name.Name, p.literal.Pos()) != event {
			return nil
		}
		return p.keyInLiteral(key)
	}
	stmt, _ := statementOf(p.call)
	if stmt.Node().Pos() < assign.End() || p.lookup(name.Name, stmt.Node().Pos()) != event {
		return nil
	}
	return p.keyBefore(stmt, key)
}

// returnsStripeEvent tells the SDK's verifiers from a wrapper, whose result
// need not have an ID.
func (s *source) returnsStripeEvent(call *ast.CallExpr) bool {
	pkg, name := s.imported(call.Fun)
	return (pkg == stripeModule || pkg == stripeModule+"/webhook") && strings.HasPrefix(name, "ConstructEvent")
}

func sameFunction(c inspector.Cursor, pos token.Pos) bool {
	for fn := range c.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		return fn.Node().Pos() <= pos && pos < fn.Node().End()
	}
	return false
}

func mayChangeID(use inspector.Cursor) bool {
	if sel, ok := use.Parent().Node().(*ast.SelectorExpr); ok {
		if sel.Sel.Name != "ID" {
			return sel.Sel.Name == "UnmarshalJSON"
		}
		use = use.Parent()
	}
	switch use.ParentEdgeKind() {
	case edge.AssignStmt_Lhs, edge.RangeStmt_Key, edge.RangeStmt_Value, edge.UnaryExpr_X, edge.ParenExpr_X:
		return true
	}
	return false
}
