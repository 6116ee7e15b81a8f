package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A package with a type error fails the run, but most of its code still means
// what it says, and its findings are wanted.

// isHarmless reports whether the code around an error can be analysed as it
// stands: a variable or an import is unused, or a name comes from a package
// that is missing or not imported. The last is then unknown, like a name from C.
func isHarmless(err types.Error, qualifiers map[token.Pos]bool) bool {
	isContinuation := strings.HasPrefix(err.Msg, "\t")
	isUnimported := strings.HasPrefix(err.Msg, "undefined: ") && qualifiers[err.Pos]
	return err.Soft || isContinuation || isUnimported || strings.HasPrefix(err.Msg, "could not import ")
}

// qualifiersIn returns where the x of each x.y stands.
func qualifiersIn(files []*ast.File) map[token.Pos]bool {
	qualifiers := map[token.Pos]bool{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				if name, ok := selector.X.(*ast.Ident); ok {
					qualifiers[name.Pos()] = true
				}
			}
		}
	}
	return qualifiers
}

// harmful lists the places of the errors that are not harmless, in order.
func harmful(errs []types.Error, files []*ast.File) (places []token.Pos) {
	if len(errs) == 0 {
		return nil
	}
	qualifiers := qualifiersIn(files)
	for _, err := range errs {
		if !isHarmless(err, qualifiers) {
			places = append(places, err.Pos)
		}
	}
	slices.Sort(places)
	return places
}

// dropBodies takes its body from each function that holds one of the sorted
// places, which makes it code that is not in view. It returns their names.
func dropBodies(files []*ast.File, places []token.Pos) (dropped []string) {
	for _, file := range files {
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || fn.Body == nil {
				continue
			}
			if next, _ := slices.BinarySearch(places, fn.Body.Pos()); next < len(places) && places[next] < fn.Body.End() {
				fn.Body, dropped = nil, append(dropped, nameOf(fn))
			}
		}
	}
	return dropped
}

func nameOf(fn *ast.FuncDecl) string {
	if fn.Recv == nil || len(fn.Recv.List) == 0 {
		return fn.Name.Name
	}
	return types.ExprString(fn.Recv.List[0].Type) + "." + fn.Name.Name
}
