package opaque

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
)

// Fill replaces the holes in files, and records the replacements in info.
func Fill(pkg *types.Package, files []*ast.File, info *types.Info) {
	f := &filler{Info: info, callee: pkg.Scope().Lookup(FuncName), replaced: map[ast.Expr]ast.Expr{}, calls: map[ast.Expr]bool{}}
	for _, file := range files {
		astutil.Apply(file, f.mayHoldValues, f.fill)
	}
	for _, initializer := range info.InitOrder {
		if call, ok := f.replaced[initializer.Rhs]; ok {
			initializer.Rhs = call
		}
	}
}

type filler struct {
	*types.Info
	callee   types.Object
	replaced map[ast.Expr]ast.Expr
	calls    map[ast.Expr]bool // the replacements
}

func (f *filler) mayHoldValues(c *astutil.Cursor) bool {
	switch node := c.Node().(type) {
	case *ast.GenDecl:
		return node.Tok == token.VAR
	case *ast.FieldList, *ast.ArrayType, *ast.ChanType, *ast.MapType:
		return false
	case ast.Expr:
		tv := f.Types[node]
		isConstant := tv.Value != nil && !hasUnknownValue(tv) && !isUnknown(tv.Type)
		return c.Name() != "Type" && c.Name() != "Sel" && !tv.IsType() && !tv.IsBuiltin() && !isConstant
	}
	return true
}

// fill runs after the node's operands have been filled.
func (f *filler) fill(c *astutil.Cursor) bool {
	expr, ok := c.Node().(ast.Expr)
	if !ok {
		return true
	}
	// Operators that steer control stay, since they may be guards.
	if isLogical(expr) && isUnknown(f.Types[expr].Type) {
		f.Types[expr] = types.TypeAndValue{Type: types.Typ[types.Bool]}
	} else if isReceive(expr) && isUnknown(f.Types[expr].Type) {
		f.Types[expr] = types.TypeAndValue{Type: f.resultType(c, expr)}
	}
	var call *ast.CallExpr
	switch {
	case f.isHole(expr):
		call = newCall(expr, f.operands(expr))
	case structureFor(c) != nil && isUnknown(f.TypeOf(expr)):
		call = newCall(expr, []ast.Expr{expr})
	default:
		return true
	}
	f.Uses[call.Fun.(*ast.Ident)] = f.callee
	f.Types[call.Fun] = types.TypeAndValue{Type: f.callee.Type()}
	f.Types[call] = types.TypeAndValue{Type: f.resultType(c, expr)}
	var replacement ast.Expr = call
	if isAssigned(c) {
		f.Types[call] = types.TypeAndValue{Type: types.NewPointer(unknown)}
		replacement = &ast.StarExpr{Star: call.Pos(), X: call}
		f.Types[replacement] = types.TypeAndValue{Type: unknown}
	}
	f.replaced[expr], f.calls[replacement] = replacement, true
	c.Replace(replacement)
	return true
}

func isLogical(expr ast.Expr) bool {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BinaryExpr:
		return expr.Op == token.LAND || expr.Op == token.LOR
	case *ast.UnaryExpr:
		return expr.Op == token.NOT
	}
	return false
}

func isReceive(node ast.Node) bool {
	unary, ok := node.(*ast.UnaryExpr)
	return ok && unary.Op == token.ARROW
}

// structureFor returns a type for the places where SSA looks inside one, or nil.
func structureFor(c *astutil.Cursor) types.Type {
	_, ranges := c.Parent().(*ast.RangeStmt)
	_, asserts := c.Parent().(*ast.TypeAssertExpr)
	switch {
	case ranges && c.Name() == "X":
		return types.NewMap(unknown, unknown)
	case asserts:
		return types.Universe.Lookup("any").Type()
	case c.Name() == "Chan" || isReceive(c.Parent()):
		return types.NewChan(types.SendRecv, unknown)
	}
	return nil
}

func isAssigned(c *astutil.Cursor) bool {
	switch c.Parent().(type) {
	case *ast.IncDecStmt:
		return true
	case *ast.AssignStmt:
		return c.Name() == "Lhs"
	case *ast.RangeStmt:
		return c.Name() != "X"
	}
	return false
}

func (f *filler) isHole(expr ast.Expr) bool {
	tv, typed := f.Types[expr]
	if hasUnknownValue(tv) {
		return true
	}
	switch expr := expr.(type) {
	case *ast.KeyValueExpr:
		return false
	case *ast.Ident:
		// A variable of unknown type still carries its value.
		_, isConstant := f.Uses[expr].(*types.Const)
		return isConstant && !typed
	case *ast.SelectorExpr:
		return !typed
	case *ast.TypeAssertExpr:
		return !typed && expr.Type != nil
	case *ast.CallExpr:
		return !typed || f.calls[expr.Fun] || isUnknown(f.TypeOf(expr.Fun)) || f.lacksTypeArguments(expr.Fun)
	case *ast.UnaryExpr:
		if expr.Op == token.AND && f.calls[expr.X] {
			return true
		}
		if isReceive(expr) {
			return false
		}
	case *ast.CompositeLit:
		// Inside []*T{...}, a literal with no type of its own has type *T.
		if typed && (Involves(tv.Type) || f.hasHoleForIndex(expr, tv.Type)) {
			return true
		}
	}
	return isUnknown(tv.Type)
}

// lacksTypeArguments reports whether expr is a generic function that the checker
// could not instantiate.
func (f *filler) lacksTypeArguments(expr ast.Expr) bool {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.IndexExpr:
		return f.lacksTypeArguments(expr.X)
	case *ast.IndexListExpr:
		return f.lacksTypeArguments(expr.X)
	case *ast.SelectorExpr:
		return f.lacksTypeArguments(expr.Sel)
	case *ast.Ident:
		fn, ok := f.Uses[expr].(*types.Func)
		return ok && fn.Signature().TypeParams() != nil && f.Instances[expr].Type == nil
	}
	return false
}

func (f *filler) hasHoleForIndex(literal *ast.CompositeLit, t types.Type) bool {
	_, isMap := t.Underlying().(*types.Map)
	return !isMap && slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
		pair, ok := element.(*ast.KeyValueExpr)
		return ok && f.calls[pair.Key]
	})
}

// operands returns the values that a hole is computed from.
func (f *filler) operands(hole ast.Expr) (values []ast.Expr) {
	ast.Inspect(hole, func(node ast.Node) bool {
		expr, ok := node.(ast.Expr)
		if _, isPair := node.(*ast.KeyValueExpr); isPair || expr == hole {
			return true
		}
		if ok && f.isValue(expr) {
			values = append(values, expr)
		}
		return false
	})
	return values
}

func (f *filler) isValue(expr ast.Expr) bool {
	if name, ok := expr.(*ast.Ident); ok {
		if variable, ok := f.Uses[name].(*types.Var); ok {
			return !variable.IsField()
		}
	}
	tv, typed := f.Types[expr]
	return typed && !tv.IsType() && !tv.IsBuiltin() && !tv.IsVoid() && !f.lacksTypeArguments(expr)
}

// resultType gives the replacement the shape that its place demands.
func (f *filler) resultType(c *astutil.Cursor, hole ast.Expr) types.Type {
	if t := f.Types[hole].Type; !isUnknown(t) {
		return types.Default(t)
	}
	if t := structureFor(c); t != nil {
		return t
	}
	results := 1
	switch parent := c.Parent().(type) {
	case *ast.AssignStmt:
		results = len(parent.Lhs) / len(parent.Rhs)
	case *ast.ValueSpec:
		results = len(parent.Names) / len(parent.Values)
	}
	if results <= 1 {
		return unknown
	}
	return types.NewTuple(slices.Repeat([]*types.Var{types.NewParam(token.NoPos, nil, "", unknown)}, results)...)
}
