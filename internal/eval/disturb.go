package eval

import (
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Disturb says that code which is not in view was handed a value, and may have
// filled whatever is blank in the memory behind it: variables, fields, lists and
// maps. They then hold parts of filler. What was written is taken to stay.
func (m *Machine) Disturb(v, filler *sym.Value) { m.disturb(v, filler, map[*sym.Cell]bool{}) }

func (m *Machine) disturb(v, filler *sym.Value, seen map[*sym.Cell]bool) {
	for _, leaf := range m.Leaves(v) {
		switch {
		case leaf.Kind == sym.Box:
			m.disturb(leaf.Args[0], filler, seen)
		case leaf.Kind == sym.Pointer:
			m.disturbCell(leaf.Cell, filler, seen)
		case leaf.IsInput() && leaf.Source.Foreign.Object && !m.IsContext(leaf):
			m.disturbCell(m.Target(leaf), filler, seen)
		}
	}
}

func (m *Machine) disturbCell(c *sym.Cell, filler *sym.Value, seen map[*sym.Cell]bool) {
	if seen[c] {
		return
	}
	seen[c], c.Filler = true, filler
	for _, field := range c.Fields {
		m.disturbCell(field, m.Part(filler, field.Field, field.Type), seen)
	}
	for _, item := range c.Items {
		m.disturb(item.Value, filler, seen)
	}
	switch {
	case c.Value != sym.Nil:
		m.disturb(c.Value, filler, seen)
	case len(c.Items) == 0:
		own := sym.Derive(filler)
		own.Type, c.Counted = c.Type, false
		c.Value = sym.Choose(m.onOwnPaths(c), own, sym.Nil)
		m.touch(c)
	}
}

// onOwnPaths is since, but for a container, whose base is not split by path.
func (m *Machine) onOwnPaths(c *sym.Cell) logic.Lit {
	if m.IsContainer(c) {
		return logic.True
	}
	return m.since(c)
}

// IsContainer reports whether a cell is a list, a map or a channel itself, and
// not a variable that holds one.
func (m *Machine) IsContainer(c *sym.Cell) bool { return c.Made || c.HoldsItems() }

// DisturbBehind is Disturb for the memory that a target only points to, as an envelope or an adapter does.
// A library that decodes into the target writes there.
func (m *Machine) DisturbBehind(target, filler *sym.Value) {
	seen := map[*sym.Cell]bool{}
	var visit func(v *sym.Value)
	visit = func(v *sym.Value) {
		switch v = m.Concrete(v); v.Kind {
		case sym.Pointer:
			for _, field := range v.Cell.Fields {
				m.disturb(field.Value, filler, seen)
			}
			if v.Cell.Value.Kind == sym.Record {
				visit(v.Cell.Value)
			}
		case sym.Record:
			for _, name := range v.FieldNames() {
				m.disturb(v.Fields[name], filler, seen)
			}
		}
	}
	visit(target)
}
