package fix

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/idemlint/idemlint/internal/catalog"
)

const (
	keyField  = "IdempotencyKey"
	keySetter = "SetIdempotencyKey"
)

// keyPlace is where a call's key can be written.
type keyPlace struct {
	// scope is where the names in the key must be declared.
	scope token.Pos
	set   func(key string) []analysis.TextEdit
	// old is the expression that set replaces, if any.
	old ast.Expr
}

func (s *typedSource) placeOfKey(call inspector.Cursor, isMissing bool) (keyPlace, bool) {
	if isMissing {
		if place, ok := s.placeForNewKey(call); ok {
			return place, true
		}
	}
	old := s.presentKey(call)
	if old == nil {
		return keyPlace{}, false
	}
	return keyPlace{old.Pos(), func(key string) []analysis.TextEdit { return replace(old, key) }, old}, true
}

// placeForNewKey finds the argument that can carry a key: an SDK's params, or an HTTP request.
func (s *typedSource) placeForNewKey(call inspector.Cursor) (keyPlace, bool) {
	stmt, ok := statementOf(call)
	if !ok {
		return keyPlace{}, false
	}
	before := func(statement func(key string) string) keyPlace {
		return keyPlace{scope: stmt.Node().Pos(), set: func(key string) []analysis.TextEdit { return s.lineBefore(stmt.Node(), statement(key)) }}
	}
	for i, arg := range call.Node().(*ast.CallExpr).Args {
		param := s.paramOf(call, i)
		if param == nil {
			continue
		}
		arg, takesKey := withoutAddress(arg), s.hasMethod(param.Type(), keySetter)
		switch literal, isLiteral := arg.(*ast.CompositeLit); {
		case takesKey && s.info.Types[arg].IsNil():
			return s.placeForNilParams(arg, param.Type())
		case takesKey && isLiteral && isQualified(literal.Type):
			return keyPlace{scope: literal.Pos(), set: (&params{source: s.source, literal: literal}).keyInLiteral}, true
		case takesKey && isVariable(arg):
			return before(func(key string) string { return s.text(arg) + "." + keySetter + "(" + key + ")" }), true
		case types.TypeString(param.Type(), nil) == "*net/http.Request" && isVariable(arg):
			return before(func(key string) string {
				return s.text(arg) + ".Header.Set(" + strconv.Quote(catalog.KeyHeader) + ", " + key + ")"
			}), true
		}
	}
	return keyPlace{}, false
}

func (s *typedSource) placeForNilParams(arg ast.Expr, paramsType types.Type) (keyPlace, bool) {
	pointer, ok := paramsType.(*types.Pointer)
	if !ok {
		return keyPlace{}, false
	}
	name := s.typeText(pointer.Elem())
	sdk, _, isImported := strings.Cut(name, ".")
	return keyPlace{scope: arg.Pos(), set: func(key string) []analysis.TextEdit {
		return replace(arg, "&"+name+"{Params: "+sdk+".Params{"+keyField+": "+sdk+".String("+key+")}}")
	}}, isImported
}

// paramOf returns the parameter that takes a call's argument, or nil.
func (s *typedSource) paramOf(call inspector.Cursor, argument int) *types.Var {
	signature, ok := s.info.TypeOf(call.Node().(*ast.CallExpr).Fun).Underlying().(*types.Signature)
	if !ok || argument >= signature.Params().Len() {
		return nil
	}
	return signature.Params().At(argument)
}

func isQualified(e ast.Expr) bool {
	_, ok := e.(*ast.SelectorExpr)
	return ok
}

// isVariable accepts x and x.y.z, which mean the same when they are written twice.
func isVariable(e ast.Expr) bool {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		return isVariable(selector.X)
	}
	_, ok := e.(*ast.Ident)
	return ok
}

// presentKey returns the expression that gives a call its key now, or nil.
func (s *typedSource) presentKey(call inspector.Cursor) (key ast.Expr) {
	for i, arg := range call.Node().(*ast.CallExpr).Args {
		if param := s.paramOf(call, i); param != nil && slices.Contains(wordsOf(param.Name()), "key") {
			return s.definitionOf(arg)
		}
	}
	function, signature := s.enclosingFunction(call)
	if signature == nil {
		return nil
	}
	// The last one before the call wins, as it does when the code runs.
	for c := range function.Preorder() {
		if set := s.keySetBy(c.Node()); set != nil && set.Pos() < call.Node().End() {
			key = set
		}
	}
	if key == nil {
		return nil
	}
	return s.definitionOf(key)
}

// keySetBy returns the string that a node sets as a key, or nil.
func (s *typedSource) keySetBy(n ast.Node) ast.Expr {
	switch n := n.(type) {
	case *ast.CallExpr:
		if len(n.Args) == 1 && lastNameIs(n.Fun, keySetter) {
			return n.Args[0]
		}
		if len(n.Args) == 2 && s.namesKeyHeader(n.Args[0]) {
			return n.Args[1]
		}
	case *ast.KeyValueExpr:
		if lastNameIs(n.Key, keyField) {
			return s.stringBehind(n.Value)
		}
	case *ast.AssignStmt:
		if len(n.Lhs) == 1 && lastNameIs(n.Lhs[0], keyField) {
			return s.stringBehind(n.Rhs[0])
		}
	}
	return nil
}

func (s *typedSource) namesKeyHeader(e ast.Expr) bool {
	name := s.info.Types[e].Value
	return name != nil && name.Kind() == constant.String && strings.EqualFold(constant.StringVal(name), catalog.KeyHeader)
}

// stringBehind sees through &key and stripe.String(key).
func (s *typedSource) stringBehind(e ast.Expr) ast.Expr {
	_, isPointer := s.info.TypeOf(e).(*types.Pointer)
	if call, ok := e.(*ast.CallExpr); ok && isPointer && len(call.Args) == 1 {
		return call.Args[0]
	}
	return withoutAddress(e)
}

// definitionOf follows a variable that serves only as the key to its value, since it would be left unused.
func (s *typedSource) definitionOf(key ast.Expr) ast.Expr {
	name, ok := key.(*ast.Ident)
	if !ok || len(s.mentions(s.info.Uses[name])) != 1 {
		return key
	}
	for c := range s.root.Preorder((*ast.AssignStmt)(nil)) {
		assign := c.Node().(*ast.AssignStmt)
		if len(assign.Lhs) == 1 && assign.Lhs[0].Pos() == s.info.Uses[name].Pos() {
			return assign.Rhs[0]
		}
	}
	return key
}

func lastNameIs(e ast.Expr, name string) bool {
	last := lastName(e)
	return last != nil && last.Name == name
}
