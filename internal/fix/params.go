package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// params is the params value of one Stripe call, and of no other: a key stays
// on params that are sent again.
type params struct {
	*source
	call    inspector.Cursor
	literal *ast.CompositeLit
	// variable holds the literal. It is nil when the literal is the argument.
	variable types.Object
	// fields are the selections on variable, such as params.Amount.
	fields []inspector.Cursor
}

func (s *source) paramsOf(call inspector.Cursor) (*params, bool) {
	for _, arg := range call.Node().(*ast.CallExpr).Args {
		arg = withoutAddress(arg)
		p := &params{source: s, call: call, literal: s.paramsLiteral(arg)}
		if id, ok := arg.(*ast.Ident); ok && !p.follow(id) {
			continue
		}
		if p.literal != nil && p.unkeyed() {
			return p, true
		}
	}
	return nil, false
}

func withoutAddress(e ast.Expr) ast.Expr {
	if u, ok := e.(*ast.UnaryExpr); ok && u.Op == token.AND {
		return u.X
	}
	return e
}

func (s *source) paramsLiteral(e ast.Expr) *ast.CompositeLit {
	if lit, ok := withoutAddress(e).(*ast.CompositeLit); ok {
		if pkg, name := s.imported(lit.Type); pkg == stripeModule && strings.HasSuffix(name, "Params") && name != "Params" {
			return lit
		}
	}
	return nil
}

// follow resolves arg to a local variable that is made from a literal for this
// call, and is otherwise only used for its fields and methods.
func (p *params) follow(arg *ast.Ident) bool {
	v, ok := p.lookup(arg.Name, arg.Pos()).(*types.Var)
	if !ok {
		return false
	}
	name, ok := p.root.FindByPos(v.Pos(), v.Pos()+token.Pos(len(v.Name())))
	if !ok {
		return false
	}
	switch decl := name.Parent().Node().(type) {
	case *ast.AssignStmt:
		if len(decl.Lhs) == 1 {
			p.literal = p.paramsLiteral(decl.Rhs[0])
		}
	case *ast.ValueSpec:
		if decl.Type == nil && len(decl.Values) == 1 {
			p.literal = p.paramsLiteral(decl.Values[0])
		}
	}
	if stmt, ok := statementOf(name); !ok || !leadsOnceTo(stmt, p.call) {
		return false
	}
	for _, use := range p.mentions(v) {
		switch {
		case use.Node() == arg:
		case use.ParentEdgeKind() == edge.SelectorExpr_X:
			p.fields = append(p.fields, use.Parent())
		default:
			return false
		}
	}
	p.variable = v
	return true
}

// unkeyed reports whether nothing sets a key, even an empty one or on one
// path, and nothing could overwrite ours.
func (p *params) unkeyed() bool {
	if len(p.literal.Elts) > 0 && !isKeyed(p.literal) {
		return false
	}
	if value := field(p.literal, "Params"); value != nil {
		embedded, ok := value.(*ast.CompositeLit)
		if !ok || len(embedded.Elts) > 0 && !isKeyed(embedded) || field(embedded, "IdempotencyKey") != nil || field(embedded, "Headers") != nil {
			return false
		}
	}
	for _, c := range p.fields {
		switch c.Node().(*ast.SelectorExpr).Sel.Name {
		case "Params", "GetParams", "IdempotencyKey", "SetIdempotencyKey", "Headers":
			return false
		}
	}
	return true
}

func isKeyed(lit *ast.CompositeLit) bool {
	_, ok := lit.Elts[0].(*ast.KeyValueExpr)
	return ok
}

// field returns the value that a struct literal gives to a field, or nil.
func field(lit *ast.CompositeLit, name string) ast.Expr {
	for _, elt := range lit.Elts {
		if kv, ok := elt.(*ast.KeyValueExpr); ok {
			if id, ok := kv.Key.(*ast.Ident); ok && id.Name == name {
				return kv.Value
			}
		}
	}
	return nil
}

// keyInLiteral sets the key in the literal itself.
func (p *params) keyInLiteral(key string) []analysis.TextEdit {
	stripe := p.text(p.literal.Type.(*ast.SelectorExpr).X)
	element := "IdempotencyKey: " + stripe + ".String(" + key + ")"
	lit, ok := field(p.literal, "Params").(*ast.CompositeLit)
	if !ok {
		lit, element = p.literal, "Params: "+stripe+".Params{"+element+"}"
	}
	switch {
	case len(lit.Elts) == 0:
		return insert(lit.Rbrace, element)
	case p.position(lit.Elts[0].Pos()).Line == p.position(lit.Lbrace).Line:
		return insert(lit.Elts[0].Pos(), element+", ")
	}
	return p.lineBefore(lit.Elts[0], element+",")
}

// keyBefore sets the key on the variable, in a statement before stmt.
func (p *params) keyBefore(stmt inspector.Cursor, key string) []analysis.TextEdit {
	return p.lineBefore(stmt.Node(), p.variable.Name()+".SetIdempotencyKey("+key+")")
}
