package eval

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// NewList returns a list of just these values.
func (m *Machine) NewList(typ ir.Type, values []*sym.Value) *sym.Cell {
	c := m.NewCell(typ, sym.Nil)
	c.Made, c.Counted, c.Size = true, true, len(values)
	for _, v := range values {
		AddItem(c, v)
	}
	return c
}

// AddItem puts a value at the end of a list.
func AddItem(list *sym.Cell, v *sym.Value) *sym.Cell {
	item := &sym.Cell{Value: v, Type: list.Type.Elem(), Born: list.Born, BornAt: list.BornAt, Parent: list}
	list.Items = append(list.Items, item)
	return item
}

// copyOf is a container's contents as a value.
func (m *Machine) copyOf(c *sym.Cell) *sym.Value {
	var parts []*sym.Value
	if c.Value != sym.Nil {
		parts = append(parts, sym.Nil, c.Value)
	}
	for _, item := range c.Items {
		parts = append(parts, sym.Nil, m.Read(item))
	}
	for _, e := range c.Entries {
		parts = append(parts, e.Key, sym.Choose(e.When, e.Value, sym.Nil))
	}
	m.Work(len(parts))
	v := sym.Compose(sym.Collection, parts...)
	v.Type = c.Type
	return v
}

// Items lists what a slice may hold, in order, each with the condition under
// which it does. It reports whether nothing else is there.
func (m *Machine) Items(list *sym.Value) (items []sym.Alternative, all bool) {
	joined := m.JoinLists(list)
	for i, item := range joined.Items {
		items = append(items, sym.Alternative{When: joined.Has(i), Value: m.Read(item)})
	}
	return items, joined.Counted && !joined.Grows()
}

// Elements is Items without the conditions.
func (m *Machine) Elements(list *sym.Value) (values []*sym.Value, all bool) {
	if list.Kind == sym.Zero {
		return nil, true
	}
	joined := m.JoinLists(list)
	for _, item := range joined.Items {
		values = append(values, m.Read(item))
	}
	return values, joined.Counted && !joined.Grows()
}

// ItemAddress returns a pointer to an element.
func (m *Machine) ItemAddress(list, index *sym.Value) *sym.Value {
	return m.Transform(list, func(list *sym.Value) *sym.Value {
		switch list.Kind {
		case sym.Zero:
			return nil
		case sym.Pointer:
			return m.itemInCell(list.Cell, index)
		case sym.Collection:
			values, _ := m.Elements(list)
			return m.NewCell("", m.pickedBy(index, values)).Address()
		}
		element := m.Element(list, index)
		return remember(element, "?address", func() *sym.Value {
			return (&sym.Cell{Value: element, Type: element.Type, Born: logic.True}).Address()
		})
	})
}

func (m *Machine) itemInCell(c *sym.Cell, index *sym.Value) *sym.Value {
	if m.namesOneItem(c, index) {
		i, _ := index.Integer()
		if i < 0 || int(i) >= c.Size {
			return nil
		}
		m.Work(int(i) + 1 - min(int(i), len(c.Items)))
		for len(c.Items) <= int(i) {
			AddItem(c, sym.Nil)
		}
		return c.Items[i].Address()
	}
	var places []*sym.Value
	for _, item := range c.Items {
		places = append(places, item.Address())
	}
	if c.Value != sym.Nil {
		places = append(places, m.ItemAddress(c.Value, index))
	}
	if len(places) > 0 {
		return m.pickedBy(index, places)
	}
	c.Counted = false
	spare := AddItem(c, sym.Nil)
	spare.Spare = true
	return spare.Address()
}

func (m *Machine) namesOneItem(list *sym.Cell, index *sym.Value) bool {
	i, isConstant := index.Integer()
	return isConstant && list.IsKnown() && list.Type != ir.BytesType && m.hasFixedPlace(list, i)
}

// hasFixedPlace reports whether an index names the same item on every path. An
// unrolled loop counts the items that may be absent too.
func (m *Machine) hasFixedPlace(list *sym.Cell, index int64) bool {
	if m.pass != nil && m.pass.skips {
		return true
	}
	mayBeAbsent := func(present logic.Lit) bool { return present != logic.True }
	before := list.Present[:max(0, min(int(index), len(list.Present)))]
	return (!list.Grows() || index == 0) && !slices.ContainsFunc(before, mayBeAbsent)
}

// pickedBy is the one of several elements that an index selects. Where that is
// a loop's counter, the pick is made anew in each iteration.
func (m *Machine) pickedBy(index *sym.Value, values []*sym.Value) *sym.Value {
	if m.Loop != nil && index.From(sym.FromLoop) {
		m.Loop.Carries = true
	}
	m.Work(len(values))
	return m.AnyOf(values)
}

func (m *Machine) appendTo(list, more *sym.Value, typ ir.Type) *sym.Value {
	if m.Program.Underlying(typ) == ir.BytesType {
		return sym.Concatenate(m.Snapshot(list), m.Snapshot(more))
	}
	c := m.NewCell(typ, sym.Nil)
	added := m.JoinLists(more)
	for _, item := range added.Items {
		AddItem(c, m.Read(item))
	}
	added.Items = c.Items
	joiner := &listJoiner{Machine: m}
	earlier := joiner.onPath(list)
	if c.Container = concatenateLists(earlier, added); list.Kind == sym.Choice && !joiner.usedPath {
		c.GrewFrom = &sym.JoinedList{List: list, Container: earlier}
	}
	if m.Work(len(c.Items) / 8); m.Loop != nil && !c.Grows() {
		c.Filled = m.Loop.Repeating()
	}
	c.Container = m.Condensed(c.Container, typ)
	return c.Address()
}

// Condensed makes one item of those in a list of rows whose length is not known.
// No index could tell them apart, and each loop that maps them would multiply them.
func (m *Machine) Condensed(list sym.Container, typ ir.Type) sym.Container {
	if len(list.Items) < 2 || list.Counted && !list.Grows() || !m.HoldsRows(typ) {
		return list
	}
	return m.AsOneItem(list)
}

// AsOneItem replaces a list's items by one that may be any of them.
func (m *Machine) AsOneItem(list sym.Container) sym.Container {
	if len(list.Items) < 2 {
		return list
	}
	var items []*sym.Value
	var present []logic.Lit
	for i, item := range list.Items {
		items, present = append(items, m.Read(item)), append(present, list.Has(i))
	}
	one := m.NewCell("", m.AnyOf(items))
	one.Type = list.Items[0].Type
	list.Items, list.Present, list.Size = []*sym.Cell{one}, []logic.Lit{m.Any(present...)}, 1
	return list
}

// HoldsRows reports whether a list's elements are structs of the program's with no code in their fields.
func (m *Machine) HoldsRows(list ir.Type) bool {
	fields := m.Program.Fields(m.Program.Underlying(list).Elem())
	return len(fields) > 0 && !slices.ContainsFunc(fields, func(f ir.Field) bool {
		return m.Program.Underlying(f.Type) == ir.FuncType || f.Type != ir.ErrorType && m.Program.IsInterface(f.Type)
	})
}

// LengthOf is the built-in len.
func (m *Machine) LengthOf(v *sym.Value) *sym.Value {
	return m.Transform(v, func(v *sym.Value) *sym.Value {
		switch {
		case v.Kind == sym.Zero || v.Kind == sym.Text:
			return sym.NewNumber(int64(len(v.Text)))
		case v.Kind != sym.Pointer:
			return sym.Compose(sym.Length, v)
		case v.Cell.IsKnown() && v.Cell.Present == nil && !v.Cell.Grows():
			n := sym.NewNumber(int64(v.Cell.Size))
			n.FromLength = true
			return n
		}
		list, n := v.Cell, m.Symbol(sym.FromUnknown, ir.IntType)
		some := m.Symbol(sym.FromUnknown, ir.IntType)
		switch some.NonEmpty = true; {
		case len(list.Items) == 0 || list.Items[0].Spare:
			return sym.Choose(m.hasEntries(list), some, n)
		case list.Present == nil:
			return some
		}
		if list.IsKnown() {
			n = sym.NewNumber(0)
		}
		return sym.Choose(m.Any(list.Present...), some, n)
	})
}

func (m *Machine) slice(args []*sym.Value) *sym.Value {
	return m.Transform(args[0], func(v *sym.Value) *sym.Value {
		switch {
		case v.Kind == sym.Pointer && v.Cell.HoldsItems():
			items, _ := m.Elements(v)
			part := m.NewList(v.Cell.Type, items)
			// Which items are left is not followed, so none may be.
			part.Counted, part.Present = false, slices.Repeat([]logic.Lit{m.Atom()}, len(items))
			return part.Address()
		case v.Kind == sym.Pointer && !v.Cell.Dirty && len(args) == 2:
			n, known := args[1].Integer()
			v.Cell.Counted, v.Cell.Size = known, int(n)
		case v.Kind == sym.Text || v.Kind == sym.Concat:
			return sym.Derive(args...)
		}
		return v
	})
}

// PickFrom is the element of a copied list or map that a key may select. A nil key selects any.
func (m *Machine) PickFrom(collection, key *sym.Value) *sym.Value {
	var candidates []*sym.Value
	for entry := range slices.Chunk(collection.Args, 2) {
		if isOther := key != nil && key.IsConstant() && entry[0].Kind == sym.Text && !sym.Same(entry[0], key); !isOther {
			candidates = append(candidates, entry[1])
		}
	}
	return m.AnyOf(candidates)
}
