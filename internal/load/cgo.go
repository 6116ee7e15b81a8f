package load

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/idemlint/idemlint/internal/load/opaque"
)

// Without a C compiler, nothing is known of C's types and constants. The type
// checker forgives any use of those, but not of a Go type that is declared on
// one, as in "type Ticks C.uint": it refuses to convert 1 to Ticks. Its errors
// carry no types, so those that are C's doing are told by their text.

// typeMention matches T, p.T and "path/p".T, the ways in which an error names a type.
var typeMention = regexp.MustCompile(`(?:"[^" ]+"\.|[\pL\pN_]+\.)?[\pL\pN_]+`)

// ownErrors returns those of a package's type errors that are not for want of
// C's declarations. The definitions are the package's, local ones included.
func (p *pkg) ownErrors(errs []types.Error, checked *types.Package, defs map[*ast.Ident]types.Object) []types.Error {
	if !p.touchesC || len(errs) == 0 {
		return errs
	}
	onC := typesOnC(checked, defs)
	return slices.DeleteFunc(errs, func(err types.Error) bool { return blamesC(err.Msg, onC) })
}

func blamesC(message string, onC map[string]bool) bool {
	return strings.Contains(message, "invalid type") || strings.Contains(message, "constant unknown") ||
		slices.ContainsFunc(typeMention.FindAllString(message, -1), func(name string) bool { return onC[name] })
}

// typesOnC returns the types in a package's reach whose structure is unknown,
// spelt as in its errors.
func typesOnC(checked *types.Package, defs map[*ast.Ident]types.Object) map[string]bool {
	names := map[string]bool{}
	for _, obj := range defs {
		if isOnC(obj) {
			names[obj.Name()] = true
		}
	}
	seen := map[*types.Package]bool{}
	var visit func(*types.Package)
	visit = func(importer *types.Package) {
		for _, imported := range importer.Imports() {
			if seen[imported] {
				continue
			}
			seen[imported] = true
			for _, name := range imported.Scope().Names() {
				if isOnC(imported.Scope().Lookup(name)) {
					names[imported.Name()+"."+name] = true
					names[strconv.Quote(imported.Path())+"."+name] = true
				}
			}
			visit(imported)
		}
	}
	visit(checked)
	return names
}

func isOnC(obj types.Object) bool {
	_, isType := obj.(*types.TypeName)
	return isType && isOrEmbedsUnknown(obj.Type(), map[types.Type]bool{})
}

func isOrEmbedsUnknown(t types.Type, seen map[types.Type]bool) bool {
	if opaque.Involves(t) {
		return true
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	structure, ok := t.Underlying().(*types.Struct)
	if !ok || seen[structure] {
		return false
	}
	seen[structure] = true
	for field := range structure.Fields() {
		if field.Embedded() && isOrEmbedsUnknown(field.Type(), seen) {
			return true
		}
	}
	return false
}
