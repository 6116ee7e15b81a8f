// Package opaque makes code with untyped holes fit for SSA.
//
// The type checker gives no type to an expression that involves cgo's package C
// or a declaration that does not compile. Each such expression becomes a call
// to an unknown function of its operands, so the Go code in and around it is
// analysed as usual and no C compiler is needed.
package opaque

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
)

// FuncName is that of the unknown function. No Go source can spell it.
const FuncName = "C·call"

// unknown is the type of a hole. SSA converts it to and from any other.
var unknown = types.Typ[types.Invalid]

// Needed reports whether checked code has holes.
func Needed(info *types.Info) bool {
	for _, obj := range info.Uses {
		switch obj := obj.(type) {
		case *types.PkgName:
			if obj.Imported().Path() == "C" {
				return true
			}
		case *types.Const, *types.Var, *types.TypeName:
			if isUnknown(obj.Type()) {
				return true
			}
		}
	}
	for _, tv := range info.Types {
		if !tv.IsBuiltin() && isUnknown(tv.Type) || hasUnknownValue(tv) {
			return true
		}
	}
	return false
}

func isUnknown(t types.Type) bool { return t == nil || t.Underlying() == unknown }

// Involves reports whether t is unknown, or a pointer to an unknown type.
func Involves(t types.Type) bool {
	if isUnknown(t) {
		return true
	}
	pointer, ok := t.Underlying().(*types.Pointer)
	return ok && isUnknown(pointer.Elem())
}

func hasUnknownValue(tv types.TypeAndValue) bool {
	return tv.Value != nil && tv.Value.Kind() == constant.Unknown
}

// Contain declares the unknown function, and stops holes from spreading past
// the point where a value becomes a Go value again: T(hole) is rewritten so that
// it has type T. The caller must check the files again, and then call Fill.
func Contain(files []*ast.File, info *types.Info) {
	for _, file := range files {
		astutil.Apply(file, mayVary, func(c *astutil.Cursor) bool {
			call, ok := c.Node().(*ast.CallExpr)
			if !ok || c.Name() == "Call" || !isUnknown(info.Types[call].Type) {
				return true
			}
			if _, isStatement := c.Parent().(*ast.ExprStmt); isStatement {
				return true
			}
			if target := goTypeOf(call, info); target != nil {
				c.Replace(&ast.TypeAssertExpr{X: newCall(call, call.Args), Lparen: call.Lparen, Type: target, Rparen: call.Rparen})
			}
			return true
		})
	}
	at := files[0].Package
	emptyInterface := func() ast.Expr { return &ast.InterfaceType{Interface: at, Methods: &ast.FieldList{}} }
	files[0].Decls = append(files[0].Decls, &ast.FuncDecl{
		Name: &ast.Ident{NamePos: at, Name: FuncName},
		Type: &ast.FuncType{
			Func:    at,
			Params:  &ast.FieldList{List: []*ast.Field{{Type: &ast.Ellipsis{Ellipsis: at, Elt: emptyInterface()}}}},
			Results: &ast.FieldList{List: []*ast.Field{{Type: emptyInterface()}}},
		},
	})
}

// mayVary is false for the places that may demand a constant.
func mayVary(c *astutil.Cursor) bool {
	if decl, ok := c.Node().(*ast.GenDecl); ok {
		return decl.Tok == token.VAR
	}
	return c.Name() != "Len" && c.Name() != "Key"
}

// goTypeOf returns the type that a conversion, or one of cgo's own helpers, yields.
func goTypeOf(call *ast.CallExpr, info *types.Info) ast.Expr {
	if fun := info.Types[call.Fun]; fun.IsType() && !isUnknown(fun.Type) {
		return call.Fun
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	qualifier, _ := selector.X.(*ast.Ident)
	if name, ok := info.Uses[qualifier].(*types.PkgName); !ok || name.Imported().Path() != "C" {
		return nil
	}
	switch selector.Sel.Name {
	case "GoString", "GoStringN":
		return &ast.Ident{NamePos: call.Pos(), Name: "string"}
	case "GoBytes":
		return &ast.ArrayType{Lbrack: call.Pos(), Elt: &ast.Ident{NamePos: call.Pos(), Name: "byte"}}
	}
	return nil
}

func newCall(at ast.Node, args []ast.Expr) *ast.CallExpr {
	fun := &ast.Ident{NamePos: at.Pos(), Name: FuncName}
	return &ast.CallExpr{Fun: fun, Lparen: at.Pos(), Args: slices.Clone(args), Rparen: at.End() - 1}
}
