package trace

import (
	"maps"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
)

// Shape is the wiring of a value: which functions and concrete types it holds,
// and where. It carries a handler from the start-up code that built it into the
// trace of a request. Data is left out, since start-up may not have shown it all.
type Shape struct {
	kind   kind
	typ    string
	member link.Member
	bound  bool
	lib    *catalog.Function
	parts  []*Shape
	fields map[string]*Shape
	router *router
}

const maxShapeDepth = 24

type freezer struct {
	*machine
	done map[*Value]*Shape
}

// freeze returns a value's shape; nil if it holds no wiring.
func (m *machine) freeze(v *Value) *Shape {
	return freezer{m, map[*Value]*Shape{}}.shape(v, 0)
}

func (f freezer) shape(v *Value, depth int) *Shape {
	v = f.narrow(v)
	s, ok := f.done[v]
	if !ok && depth < maxShapeDepth {
		f.done[v] = nil
		s = f.newShape(v, depth+1)
		f.done[v] = s
	}
	return s
}

func (f freezer) newShape(v *Value, depth int) *Shape {
	if v.cell != nil && f.routers[v.cell.top()] != nil {
		return &Shape{router: f.routers[v.cell.top()]}
	}
	s := &Shape{kind: v.kind, typ: v.typ, member: v.member, bound: v.bound, lib: v.lib}
	switch v.kind {
	case pointer:
		if v.cell.holdsItems() {
			return nil
		}
		return f.shape(f.read(v.cell), depth)
	case record:
		s.fields = map[string]*Shape{}
		if base := f.shape(v.args[0], depth); base != nil {
			maps.Copy(s.fields, base.fields)
		}
		for _, name := range v.fieldNames() {
			if field := f.shape(v.fields[name], depth); field != nil {
				s.fields[name] = field
			}
		}
		if len(s.fields) == 0 {
			return nil
		}
		return s
	case function, box, derived, choice:
		for _, arg := range v.args {
			s.parts = append(s.parts, f.shape(arg, depth))
		}
	case symbol:
		return f.wiredShape(v)
	default:
		return nil
	}
	known := slices.DeleteFunc(slices.Clone(s.parts), func(s *Shape) bool { return s == nil })
	switch {
	case v.kind == choice && len(known) == 1:
		return known[0]
	case len(known) == 0 && (v.kind == choice || v.kind == derived && (v.lib == nil || v.lib.Does != catalog.Verifier)):
		return nil
	case len(known) == 0 && v.kind == box && !strings.Contains(v.typ, "."):
		return nil
	}
	return s
}

// wiredShape is the one function or type that the wiring puts in an input.
func (f freezer) wiredShape(v *Value) *Shape {
	if v.Source.shape != nil {
		return v.Source.shape
	}
	switch wired := f.wired(v); {
	case len(wired.Funcs) == 1:
		s := &Shape{kind: function, member: wired.Funcs[0].Member, bound: wired.Funcs[0].Bound}
		if s.bound {
			s.parts = []*Shape{nil}
		}
		return s
	case len(wired.Types) == 1 && f.program.HandlerMethod(wired.Types[0]) != nil:
		return &Shape{kind: box, typ: wired.Types[0], parts: []*Shape{nil}}
	}
	return nil
}

// thaw makes a value of a shape. What the shape leaves out is an input at node.
func (m *machine) thaw(s *Shape, typ string, node link.Node) *Value {
	if s == nil || s.kind == record || s.router != nil {
		v := input(FromParam, typ, node)
		v.Source.shape, v.nonEmpty = s, s != nil
		return v
	}
	v := &Value{kind: s.kind, typ: s.typ, member: s.member, bound: s.bound, lib: s.lib}
	fn := m.program.Func(s.member.ID())
	for i, part := range s.parts {
		partType, partNode := typ, node
		switch {
		case s.kind == box:
			partType = s.typ
		case s.kind == function && fn != nil && s.bound:
			partType, partNode = fn.Text(fn.Params[0]), link.Node{Func: fn}
		case s.kind == function && fn != nil:
			partType, partNode = strings.TrimPrefix(fn.Text(fn.Captured[i]), "*"), link.Node{Func: fn, Operand: ir.Operand(len(fn.Params) + i)}
		}
		v.args = append(v.args, m.thaw(part, partType, partNode))
	}
	if s.kind == choice {
		return choose(m.Atom(), v.args[0], v.args[1])
	}
	return v
}

// visit calls f on a shape and on the handlers inside it. It does not look
// into a method's receiver, which may hold other routes' handlers.
func (s *Shape) visit(seen map[*Shape]bool, f func(*Shape)) {
	if s == nil || seen[s] {
		return
	}
	seen[s] = true
	f(s)
	if s.bound {
		return
	}
	for _, part := range s.parts {
		part.visit(seen, f)
	}
	for _, name := range slices.Sorted(maps.Keys(s.fields)) {
		s.fields[name].visit(seen, f)
	}
}
