package ir

import (
	"crypto/sha256"
	"fmt"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

func (b *builder) typeText(t types.Type) Text { return b.text(string(b.typeName(t))) }

func (b *builder) typeName(t types.Type) Type {
	name, ok := b.typeNames[t]
	if !ok {
		name = b.spell(t)
		b.typeNames[t] = name
		switch t := t.(type) {
		case *types.Struct:
			b.describe(name, t)
		case *types.Named:
			if t.Obj().Pkg() == b.Types && isLocal(t.Obj()) {
				b.describe(name, t.Origin())
			}
			b.noteUnderlying(name, t.Origin().Underlying())
		}
	}
	return name
}

func (b *builder) noteUnderlying(name Type, underlying types.Type) {
	switch underlying.(type) {
	case *types.Basic, *types.Slice, *types.Array, *types.Map, *types.Signature:
		b.out.Named = append(b.out.Named, Named{name, b.typeName(underlying)})
	}
}

func isLocal(obj *types.TypeName) bool {
	return obj.Parent() != nil && obj.Parent() != obj.Pkg().Scope()
}

func (b *builder) spell(t types.Type) Type {
	switch t := t.(type) {
	case *types.Alias:
		return b.typeName(types.Unalias(t))
	case *types.Named:
		obj := t.Obj()
		if obj.Pkg() == nil {
			return Type(obj.Name())
		}
		if obj.Pkg() == b.Types && isLocal(obj) {
			at := b.place(obj.Pos())
			return Type(fmt.Sprintf("%s.%s#%d_%d", obj.Pkg().Path(), obj.Name(), at.File, at.Line))
		}
		return Type(obj.Pkg().Path() + "." + obj.Name())
	case *types.Basic:
		return Type(types.Default(t).Underlying().(*types.Basic).Name())
	case *types.Pointer:
		return pointerTo + b.typeName(t.Elem())
	case *types.Slice:
		return listOf + b.typeName(t.Elem())
	case *types.Array:
		return listOf + b.typeName(t.Elem())
	case *types.Map:
		return mapOf + b.typeName(t.Elem())
	case *types.Chan:
		return channelOf + b.typeName(t.Elem())
	case *types.Signature:
		return FuncType
	case *types.TypeParam:
		return ParamType
	case *types.Tuple:
		names := make([]Type, t.Len())
		for i := range names {
			names[i] = b.typeName(t.At(i).Type())
		}
		return Tuple(names...)
	case *types.Interface:
		if t.NumMethods() == 0 {
			return AnyType
		}
		return unnamedInterface + digest(t)
	case *types.Struct:
		return unnamedStruct + digest(t)
	}
	return ParamType
}

func digest(t types.Type) Type {
	sum := sha256.Sum256([]byte(types.TypeString(t, nil)))
	return Type(fmt.Sprintf("%x", sum[:6]))
}

func (b *builder) describeDeclaredTypes() {
	scope := b.Types.Scope()
	for _, name := range scope.Names() {
		if obj, ok := scope.Lookup(name).(*types.TypeName); ok && !obj.IsAlias() && b.place(obj.Pos()).Line != 0 {
			b.describe(b.typeName(obj.Type()), obj.Type())
		}
	}
}

// describe adds a type's fields and methods to the summary, once.
func (b *builder) describe(name Type, t types.Type) {
	if b.described[name] {
		return
	}
	b.described[name] = true
	out := &Decl{Name: name, Interface: types.IsInterface(t)}
	b.out.Types = append(b.out.Types, out)
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for i := range fields.NumFields() {
			f := fields.Field(i)
			out.Fields = append(out.Fields, Field{f.Name(), strings.Clone(fields.Tag(i)), b.typeName(f.Type()), f.Embedded()})
		}
	}
	receiver := t
	if !out.Interface {
		receiver = types.NewPointer(t)
	}
	for selection := range types.NewMethodSet(receiver).Methods() {
		method := selection.Obj().(*types.Func)
		if method.Pkg() == b.Types && b.place(method.Pos()).Line == 0 {
			continue // declared in a test file
		}
		signature := method.Signature()
		out.Methods = append(out.Methods, Method{
			Name:     method.Name(),
			Params:   b.typeName(signature.Params()),
			Results:  b.typeName(signature.Results()),
			Target:   b.objectID(method),
			Via:      b.hops(t, selection.Index()),
			Abstract: isAbstract(method),
		})
	}
}

func isAbstract(method *types.Func) bool {
	recv := method.Signature().Recv()
	return recv != nil && types.IsInterface(recv.Type())
}

func (b *builder) hops(t types.Type, path []int) (hops []Hop) {
	for _, index := range path[:len(path)-1] {
		t = pointee(t)
		field := t.Underlying().(*types.Struct).Field(index)
		indirect := pointee(field.Type()) != field.Type() || types.IsInterface(field.Type())
		hops = append(hops, Hop{Member{b.typeName(t), field.Name()}, b.typeName(field.Type()), indirect})
		t = field.Type()
	}
	return hops
}

func pointee(t types.Type) types.Type {
	if p, ok := coreType(t).(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

// coreType is the underlying type, seen through a type parameter's constraint.
func coreType(t types.Type) types.Type {
	constraint, ok := t.Underlying().(*types.Interface)
	if !ok {
		return t.Underlying()
	}
	for embedded := range constraint.EmbeddedTypes() {
		if union, ok := embedded.(*types.Union); ok {
			embedded = union.Term(0).Type()
		}
		if core := coreType(embedded); !types.IsInterface(core) {
			return core
		}
	}
	return constraint
}

// interfaceText names an interface and describes it, so that link can find
// its implementations even when another module declares it.
func (b *builder) interfaceText(t types.Type) Text {
	t = types.Unalias(t)
	if param, ok := t.(*types.TypeParam); ok {
		t = types.Unalias(param.Constraint())
	}
	name := b.typeName(t)
	if named, ok := t.(*types.Named); ok {
		t = named.Origin()
	}
	b.describe(name, t)
	return b.text(string(name))
}

func (b *builder) objectID(obj *types.Func) string {
	obj = obj.Origin()
	if recv := obj.Signature().Recv(); recv != nil {
		return Member{b.typeName(recv.Type()).Deref(), obj.Name()}.ID()
	}
	return obj.Pkg().Path() + "." + obj.Name()
}

func (b *builder) funcID(fn *ssa.Function) string {
	if parent := fn.Parent(); parent != nil {
		return b.funcID(parent) + fn.Name()[strings.LastIndexByte(fn.Name(), '$'):]
	}
	obj, ok := fn.Object().(*types.Func)
	if !ok || strings.HasPrefix(fn.Name(), "init#") {
		return b.out.Path + "." + fn.Name()
	}
	return b.objectID(obj)
}
