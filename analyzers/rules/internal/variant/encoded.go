package variant

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// An encoder is a library that derives the name of a key or column from a
// field's name, unless its tag gives one.
type encoder struct{ library, tag string }

var encoders = []encoder{
	{"encoding/json", "json"},
	{"github.com/jackc/pgx", "db"},
	{"github.com/jmoiron/sqlx", "db"},
	{"go.mongodb.org/mongo-driver", "bson"},
	{"gorm.io/gorm", "gorm"},
}

// indifferent are libraries that take any value and make nothing of its names.
var indifferent = []string{"context", "errors", "fmt", "log", "maps", "slices", "sort", "sync"}

// keepEncodedNames keeps the names that an encoder may see: those in a type that
// is passed as an empty interface or as a type argument.
func (c *checked) keepEncodedNames(kept keptNames, imported map[*types.Package]bool) {
	anyTags := []string{"json"}
	for pkg := range imported {
		for _, e := range encoders {
			if within(pkg.Path(), e.library) && !slices.Contains(anyTags, e.tag) {
				anyTags = append(anyTags, e.tag)
			}
		}
	}
	expose := func(t types.Type, receiver types.Object) {
		for _, tag := range tagsReadBy(receiver, anyTags) {
			c.keepUntagged(kept, t, tag, map[types.Type]bool{})
		}
	}
	for id, instance := range c.info.Instances {
		for t := range instance.TypeArgs.Types() {
			expose(t, c.info.Uses[id])
		}
	}
	for _, f := range c.files {
		for call := range nodes[*ast.CallExpr](f.syntax) {
			for i, arg := range call.Args {
				if isEmptyInterface(c.parameterType(call, i)) {
					expose(c.info.TypeOf(arg), typeutil.Callee(c.info, call))
				}
			}
		}
		for literal := range nodes[*ast.CompositeLit](f.syntax) {
			for _, element := range c.untypedElements(literal) {
				expose(c.info.TypeOf(element), nil)
			}
		}
	}
}

// tagsReadBy returns the tags that matter in a value handed to receiver. Code
// that is not known may hand it on to any encoder in the program.
func tagsReadBy(receiver types.Object, anyTags []string) []string {
	if receiver == nil || receiver.Pkg() == nil {
		return anyTags
	}
	if within(receiver.Pkg().Path(), indifferent...) {
		return nil
	}
	for _, e := range encoders {
		if within(receiver.Pkg().Path(), e.library) {
			return []string{e.tag}
		}
	}
	return anyTags
}

func (c *checked) parameterType(call *ast.CallExpr, i int) types.Type {
	callee := c.info.TypeOf(call.Fun)
	s, ok := callee.Underlying().(*types.Signature)
	if !ok || c.info.Types[call.Fun].IsType() {
		return callee
	}
	last := s.Params().Len() - 1
	t := s.Params().At(min(i, last)).Type()
	if list, ok := t.(*types.Slice); ok && s.Variadic() && i >= last {
		return list.Elem()
	}
	return t
}

// untypedElements returns the values that a literal stores as empty interfaces.
func (c *checked) untypedElements(literal *ast.CompositeLit) (values []ast.Expr) {
	for i, element := range literal.Elts {
		pair, isKeyed := element.(*ast.KeyValueExpr)
		if isKeyed {
			element = pair.Value
		}
		var slot types.Type
		switch t := c.info.TypeOf(literal).Underlying().(type) {
		case *types.Struct:
			if slot = t.Field(i).Type(); isKeyed {
				slot = c.info.TypeOf(pair.Key)
			}
		case interface{ Elem() types.Type }:
			slot = t.Elem()
		}
		if slot != nil && isEmptyInterface(slot) {
			values = append(values, element)
		}
	}
	return values
}

func isEmptyInterface(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.Empty()
}

// keepUntagged keeps the exported fields, at any depth of t, that the tag does not
// name. GORM also reads keys, relations and tables off names, so it keeps them all.
func (c *checked) keepUntagged(kept keptNames, t types.Type, tag string, seen map[types.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if !c.isOwn(t.Obj()) {
			return
		}
		if tag == "gorm" {
			kept.types[t.Obj().Name()] = true
		}
		c.keepUntagged(kept, t.Underlying(), tag, seen)
	case *types.Struct:
		for i := range t.NumFields() {
			field := t.Field(i)
			if !field.Exported() && !field.Embedded() {
				continue
			}
			if name, _, _ := strings.Cut(reflect.StructTag(t.Tag(i)).Get(tag), ","); name == "" || tag == "gorm" {
				kept.members[field.Name()] = true
			}
			c.keepUntagged(kept, field.Type(), tag, seen)
		}
	case *types.Signature: // Lambda and Temporal decode the arguments of a function.
		for v := range t.Params().Variables() {
			c.keepUntagged(kept, v.Type(), tag, seen)
		}
		for v := range t.Results().Variables() {
			c.keepUntagged(kept, v.Type(), tag, seen)
		}
	case interface{ Elem() types.Type }:
		c.keepUntagged(kept, t.Elem(), tag, seen)
	}
}
