package eval

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// NewCell returns new memory that holds a value.
func (m *Machine) NewCell(typ ir.Type, v *sym.Value) *sym.Cell {
	return &sym.Cell{Value: v, Type: typ.Deref(), Born: m.Path, BornAt: m.clock}
}

// NewVariable returns a pointer to blank memory, or an empty map.
func (m *Machine) NewVariable(typ ir.Type) *sym.Value { return m.NewCell(typ, sym.Nil).Address() }

// Target is the memory that a value points to, or nil.
func (m *Machine) Target(v *sym.Value) *sym.Cell {
	if v = v.Unboxed(); v.Cell != nil {
		return v.Cell
	}
	switch v.Kind {
	case sym.Symbol, sym.Derived, sym.Record, sym.Fault, sym.Collection:
		v.Cell = &sym.Cell{Value: v, Owner: v, Type: v.Type.Deref(), Born: logic.True}
		if v.Owner().IsInput() {
			m.adopted = append(m.adopted, v)
		}
	}
	return v.Cell
}

// Adopted lists the inputs, and the parts of inputs, that were used as pointers.
func (m *Machine) Adopted() []*sym.Value { return m.adopted }

// Child returns the cell of a field.
func (m *Machine) Child(c *sym.Cell, field ir.Member, typ ir.Type) *sym.Cell {
	for _, child := range c.Fields {
		if child.Field.Name != field.Name {
			continue
		}
		if child.Value == nil {
			child.Value = m.Symbol(sym.FromUnknown, typ) // two cells hold each other, so it is part of its own value
		}
		return child
	}
	child := &sym.Cell{Type: typ, Born: c.Born, BornAt: c.BornAt, Parent: c, Field: field}
	c.Fields = append(c.Fields, child)
	child.Value = m.fieldOfCell(c, c.Value, field, typ)
	return child
}

// fieldOfCell selects from a cell's own value, which may be what owns the cell.
func (m *Machine) fieldOfCell(c *sym.Cell, v *sym.Value, field ir.Member, typ ir.Type) *sym.Value {
	return m.everyAlternative(v, func(v *sym.Value) *sym.Value {
		if v.Cell == c {
			return m.unwrittenField(v, field, typ)
		}
		return m.Field(v, field, typ)
	})
}

// Field selects a field, through a pointer if need be.
func (m *Machine) Field(v *sym.Value, field ir.Member, typ ir.Type) *sym.Value {
	return m.Transform(v, func(v *sym.Value) *sym.Value {
		switch {
		case v.Kind == sym.Box:
			return m.Field(v.Args[0], field, typ)
		case v.IsChanged():
			return m.Read(m.Child(v.Cell, field, typ))
		}
		return m.unwrittenField(v, field, typ)
	})
}

func (m *Machine) unwrittenField(v *sym.Value, field ir.Member, typ ir.Type) *sym.Value {
	switch v.Kind {
	case sym.Zero, sym.Text, sym.Number, sym.Bool, sym.Pointer:
		return sym.Nil
	case sym.Record:
		if written := v.Fields[field.Name]; written != nil {
			return written
		}
		// Copies of one struct share their bases, so each is searched only once.
		return remember(v, field.Name, func() *sym.Value {
			return m.everyAlternative(v.Args[0], func(base *sym.Value) *sym.Value {
				if base.Kind == sym.Pointer || base.Kind == sym.Box {
					return m.Field(base, field, typ)
				}
				return m.unwrittenField(base, field, typ)
			})
		})
	}
	return m.Part(v, field, typ)
}

// libraryStruct stands for a library's struct that the catalog names no type for.
const libraryStruct = ir.ParamType

// FieldPath follows fields that are joined by dots.
func (m *Machine) FieldPath(v *sym.Value, path string) *sym.Value {
	for name := range strings.SplitSeq(path, ".") {
		if name != "" {
			v = m.Field(v, ir.Member{Owner: libraryStruct, Name: name}, "")
		}
	}
	return v
}

// AddressOf is FieldPath for a pointer to the field.
func (m *Machine) AddressOf(v *sym.Value, path string) *sym.Value {
	for name := range strings.SplitSeq(path, ".") {
		if name != "" {
			v = m.FieldAddress(v, ir.Member{Owner: libraryStruct, Name: name}, "")
		}
	}
	return v
}

// FieldAddress returns a pointer to a field.
func (m *Machine) FieldAddress(v *sym.Value, field ir.Member, typ ir.Type) *sym.Value {
	return m.Transform(v, func(v *sym.Value) *sym.Value {
		if v.Kind == sym.Box {
			return m.FieldAddress(v.Args[0], field, typ)
		}
		if c := m.Target(v); c != nil {
			return m.Child(c, field, typ).Address()
		}
		return nil
	})
}

// Read is a cell's value now.
func (m *Machine) Read(c *sym.Cell) *sym.Value {
	switch {
	case c.HoldsItems():
		return m.copyOf(c)
	case !c.Dirty || !slices.ContainsFunc(c.Fields, func(f *sym.Cell) bool { return f.Dirty }):
		return c.Value
	}
	v := &sym.Value{Kind: sym.Record, Type: c.Type, Args: []*sym.Value{c.Value}, Origins: c.Value.Origins, Tx: c.Value.Tx, Fields: map[string]*sym.Value{}}
	m.Work(len(c.Fields))
	for _, f := range c.Fields {
		if f.Dirty {
			value := m.Read(f)
			v.Fields[f.Field.Name] = value
			v.Origins |= value.Origins
		}
	}
	return v
}

// Load reads through a pointer.
func (m *Machine) Load(p *sym.Value) *sym.Value {
	return m.Transform(p, func(p *sym.Value) *sym.Value {
		switch {
		case p.Kind == sym.Zero:
			return nil
		case p.IsChanged():
			return m.Read(p.Cell)
		}
		return p
	})
}

// Store writes through a pointer.
func (m *Machine) Store(p, v *sym.Value) { m.StoreWhen(logic.True, p, v) }

// StoreWhen writes through a pointer, on the paths where a condition holds.
func (m *Machine) StoreWhen(when logic.Lit, p, v *sym.Value) {
	for _, alt := range m.Alternatives(p) {
		if alt.Value.Kind == sym.Box {
			m.StoreWhen(m.And(when, alt.When), alt.Value.Args[0], v)
		} else if c := m.Target(alt.Value); c != nil {
			m.write(c, m.And(m.since(c), m.And(when, alt.When)), v)
		}
	}
}

// since is the condition of the current path, as far as it matters to a cell.
func (m *Machine) since(c *sym.Cell) logic.Lit {
	if m.Path == c.Born {
		return logic.True
	}
	return m.Path
}

func (m *Machine) write(c *sym.Cell, when logic.Lit, v *sym.Value) {
	m.noteCarried(c, v)
	if c.Spare && c.Value == sym.Nil {
		when = logic.True // it stands for all the elements, and the loop fills each
	}
	if v.Kind == sym.Collection || c.HoldsItems() {
		v, c.Container = sym.Choose(when, v, m.Read(c)), sym.Container{}
		when = logic.True
	}
	c.Value, c.Written = sym.Choose(when, v, c.Value), true
	for _, f := range c.Fields {
		m.write(f, when, m.fieldOfCell(c, v, f.Field, f.Type))
	}
	m.touch(c)
}

// touch marks a cell as changed, and the symbols that it is a part of.
func (m *Machine) touch(c *sym.Cell) {
	c.Touch()
	owner := c.Top().Owner
	for owner != nil && owner.Kind == sym.Symbol && owner.Source.Parent != nil && !owner.Source.Parent.Touched {
		owner = owner.Source.Parent
		owner.Touched = true
	}
}
