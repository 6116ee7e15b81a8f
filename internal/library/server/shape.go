package server

import (
	"maps"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file takes the sym.Shape of what start-up code built, and makes values of it again.

type freezer struct {
	*eval.Machine
	routers map[*sym.Cell]*router
	done    map[*sym.Value]*sym.Shape
}

// freeze returns a value's shape; nil if it holds no wiring.
func (f freezer) freeze(v *sym.Value) *sym.Shape {
	s, ok := f.done[v]
	if !ok {
		f.Work(1)
		f.done[v] = nil
		s = f.newShape(v)
		f.done[v] = s
	}
	return s
}

func (f freezer) newShape(v *sym.Value) *sym.Shape {
	if v.Cell != nil && f.routers[v.Cell.Top()] != nil {
		return &sym.Shape{Router: f.routers[v.Cell.Top()].root().number}
	}
	switch v.Kind {
	case sym.Pointer:
		if v.Cell.HoldsItems() {
			return nil
		}
		return f.freeze(f.Read(v.Cell))
	case sym.Record:
		return f.record(v)
	case sym.Symbol:
		return f.wired(v)
	case sym.Function, sym.Box, sym.Choice:
		return f.composite(v)
	case sym.Derived:
		if v.Wraps {
			return f.composite(v)
		}
	}
	return nil
}

func (f freezer) record(v *sym.Value) *sym.Shape {
	s := &sym.Shape{Kind: sym.Record, Type: v.Type, Fields: map[string]*sym.Shape{}}
	if base := f.freeze(v.Args[0]); base != nil {
		maps.Copy(s.Fields, base.Fields)
	}
	for _, name := range v.FieldNames() {
		if field := f.field(v, name); field != nil {
			s.Fields[name] = field
		}
	}
	if len(s.Fields) == 0 {
		return nil
	}
	return s
}

func (f freezer) field(record *sym.Value, name string) *sym.Shape {
	v := record.Fields[name]
	if v.Kind == sym.Number && f.Program.Field(ir.Member{Owner: record.Type.Deref(), Name: name}).Type == ir.DurationType {
		return &sym.Shape{Kind: sym.Number, Text: v.Text}
	}
	return f.freeze(v)
}

func (f freezer) composite(v *sym.Value) *sym.Shape {
	s := &sym.Shape{Kind: v.Kind, Type: v.Type, Member: v.Member(), Bound: v.Bound}
	if v.Source != nil {
		s.Entry = v.Source.Entry
	}
	var known []*sym.Shape
	for _, arg := range v.Args {
		part := f.freeze(arg)
		if s.Parts = append(s.Parts, part); part != nil {
			known = append(known, part)
		}
	}
	holdsCodeItself := v.Kind == sym.Function || v.Kind == sym.Box && v.Type.Package() != "" || isVerifier(s.Entry)
	switch {
	case v.Kind == sym.Choice && len(known) == 1:
		return known[0]
	case len(known) == 0 && !holdsCodeItself:
		return nil
	}
	return s
}

func isVerifier(f *catalog.Function) bool { return f != nil && f.Does == catalog.Verifier }

// wired is the one function or handler that the wiring puts in a symbol.
func (f freezer) wired(v *sym.Value) *sym.Shape {
	if v.Shape() != nil || f.Program.Underlying(v.Type).IsBasic() || f.Program.Fields(v.Type) != nil {
		return v.Shape()
	}
	switch wired := f.Behaviour(v); {
	case len(wired.Funcs) == 1:
		s := &sym.Shape{Kind: sym.Function, Member: wired.Funcs[0].Member, Bound: wired.Funcs[0].Bound}
		if s.Bound {
			s.Parts = []*sym.Shape{nil}
		}
		return s
	case len(wired.Types) == 1 && f.Program.HandlerMethod(wired.Types[0]) != nil:
		return &sym.Shape{Kind: sym.Box, Type: wired.Types[0], Parts: []*sym.Shape{nil}}
	}
	return nil
}

// Thaw makes a value of a shape. What the shape leaves out is known by the wiring at node.
func Thaw(m *eval.Machine, s *sym.Shape, typ ir.Type, node link.Node) *sym.Value {
	return thaw(m, s, typ, node, map[*sym.Shape]*sym.Value{})
}

// thaw makes each shape once, since middleware that may be switched off holds the next handler on both sides of a choice.
func thaw(m *eval.Machine, s *sym.Shape, typ ir.Type, node link.Node, done map[*sym.Shape]*sym.Value) *sym.Value {
	if v := done[s]; v != nil {
		return v
	}
	if s == nil || s.Kind == sym.Record || s.Kind == sym.Tuple || s.Router != 0 {
		v := eval.Given(sym.FromParam, typ, node)
		v.Source.Shape, v.NonEmpty = s, s != nil
		return v
	}
	m.Work(1)
	v := &sym.Value{Kind: s.Kind, Type: s.Type, Text: s.Text, Wraps: s.Kind == sym.Derived}
	if s.Kind == sym.Function {
		v = sym.NewFunction(s.Member, s.Bound)
	}
	if s.Entry != nil {
		v.Source = &sym.Source{Entry: s.Entry}
	}
	fn := m.Program.Func(s.Member.ID())
	for i, part := range s.Parts {
		like := eval.Given(sym.FromParam, typ, node)
		switch {
		case s.Kind == sym.Box:
			like.Type = s.Type
		case s.Kind == sym.Function && fn != nil && s.Bound:
			like = eval.Parameter(fn, 0)
		case s.Kind == sym.Function && fn != nil:
			like = eval.Parameter(fn, len(fn.Params)+i)
		}
		v.Args = append(v.Args, thaw(m, part, like.Type, like.Source.Node, done))
	}
	if s.Kind == sym.Choice {
		v = sym.Choose(m.Atom(), v.Args[0], v.Args[1])
	}
	done[s] = v
	return v
}

// visitHandlers calls f on a shape and on the handlers inside it. It does not
// look into a method's receiver, which may hold other routes' handlers.
func visitHandlers(s *sym.Shape, seen map[*sym.Shape]bool, f func(*sym.Shape)) {
	if s == nil || seen[s] {
		return
	}
	seen[s] = true
	if f(s); s.Bound {
		return
	}
	for _, part := range s.Parts {
		visitHandlers(part, seen, f)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Fields)) {
		visitHandlers(s.Fields[name], seen, f)
	}
}

// substitute returns a shape with another in the place of some of its parts.
func substitute(s *sym.Shape, isReplaced func(*sym.Shape) bool, by *sym.Shape, done map[*sym.Shape]*sym.Shape) *sym.Shape {
	switch {
	case s == nil:
		return nil
	case isReplaced(s):
		return by
	case done[s] != nil:
		return done[s]
	}
	out := *s
	out.Parts, out.Fields = slices.Clone(s.Parts), maps.Clone(s.Fields)
	for i, part := range s.Parts {
		out.Parts[i] = substitute(part, isReplaced, by, done)
	}
	for name, field := range s.Fields {
		out.Fields[name] = substitute(field, isReplaced, by, done)
	}
	if done[s] = &out; slices.Equal(out.Parts, s.Parts) && maps.Equal(out.Fields, s.Fields) {
		done[s] = s // summaries are shared by shape
	}
	return done[s]
}
