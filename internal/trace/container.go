package trace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
)

// container is the part of a cell that makes it a list, a map or a channel.
type container struct {
	items []*cell
	// counted means that the list has just size elements.
	counted bool
	size    int
	// spare marks an element that stands for any index.
	spare   bool
	filled  *Loop
	entries []entry
	// listeners wait on a channel for something to be sent.
	listeners []*goroutine
}

type entry struct {
	when       logic.Lit
	key, value *Value
}

// maxItems is the longest list or map whose elements are told apart.
const maxItems = 256

func (c *container) holdsItems() bool { return len(c.items)+len(c.entries) > 0 }

func (m *machine) newList(typ string, values []*Value) *cell {
	c := m.newCell(typ, zero)
	c.counted, c.size = true, len(values)
	for _, v := range values {
		m.addItem(c, v).touch()
	}
	return c
}

func (m *machine) addItem(c *cell, v *Value) *cell {
	item := &cell{value: v, typ: strings.TrimPrefix(c.typ, "[]"), born: c.born, bornAt: c.bornAt, parent: c}
	c.items = append(c.items, item)
	return item
}

// copyOf is a container's contents as a value.
func (m *machine) copyOf(c *cell) *Value {
	var parts []*Value
	if c.value != zero {
		parts = append(parts, zero, c.value)
	}
	for _, item := range c.items {
		parts = append(parts, zero, m.read(item))
	}
	for _, e := range c.entries {
		parts = append(parts, e.key, choose(e.when, e.value, zero))
	}
	v := compose(collection, parts...)
	v.typ = c.typ
	return v
}

// elements lists what a slice holds, and reports whether that is all of it, in order.
func (m *machine) elements(list *Value) (values []*Value, all bool) {
	switch list = m.likeliest(list).unboxed(); list.kind {
	case zeroKind:
		return nil, true
	case choice:
		return m.elements(list)
	case collection:
		for i := 1; i < len(list.args); i += 2 {
			values = append(values, list.args[i])
		}
		return values, false
	case pointer:
		if list.cell.value != zero {
			values, _ = m.elements(list.cell.value)
		}
		for _, item := range list.cell.items {
			values = append(values, m.read(item))
		}
		return values, list.cell.counted && list.cell.value == zero && len(values) == list.cell.size
	case textKind, concat:
		return []*Value{list}, false
	}
	return []*Value{m.element(list, nil)}, false
}

// element is one element of a list or map about which only its origin is known.
func (m *machine) element(v, key *Value) *Value {
	if v.kind == zeroKind {
		return zero
	}
	typ := v.typ[strings.IndexByte(v.typ, ']')+1:]
	if key == nil {
		return m.part(v, link.Member{Name: "[]"}, typ)
	}
	if name, ok := key.Constant(); ok {
		return m.part(v, link.Member{Name: "[" + name + "]"}, typ)
	}
	if v.kind == textKind {
		return compose(derived, key)
	}
	if !slices.Contains(v.keys, key) {
		v.keys = append(v.keys, key)
	}
	e := m.part(v, link.Member{Name: "#" + strconv.Itoa(slices.Index(v.keys, key))}, typ)
	e.args, e.Origins = []*Value{key}, e.Origins|key.Origins&(FromLoop|FromFresh)
	return e
}

func (m *machine) itemAddress(list, index *Value) *Value {
	return m.transform(list, func(list *Value) *Value {
		switch {
		case list.kind == zeroKind:
			return nil
		case list.kind != pointer:
			return m.addressIn(list, index)
		}
		c := list.cell
		if i, ok := index.integer(); ok && c.counted && c.value == zero && i < maxItems {
			if i < 0 || int(i) >= c.size {
				return nil
			}
			for len(c.items) <= int(i) {
				m.addItem(c, zero)
			}
			return c.items[i].address()
		}
		var places []*Value
		for _, item := range c.items {
			places = append(places, item.address())
		}
		if c.value != zero {
			places = append(places, m.transform(c.value, func(base *Value) *Value { return m.addressIn(base, index) }))
		}
		if len(places) == 0 {
			c.counted = false
			item := m.addItem(c, zero)
			item.spare = true
			return item.address()
		}
		return m.varyingWith(index, m.anyOf(places))
	})
}

// varyingWith notes that a loop picks among known elements, which one pass
// cannot show as a change.
func (m *machine) varyingWith(index, v *Value) *Value {
	if m.loop != nil && index.Origins&FromLoop != 0 {
		m.loop.Carries = true
	}
	return v
}

func (m *machine) addressIn(list, index *Value) *Value {
	if list.kind == collection {
		values, _ := m.elements(list)
		return m.newCell("", m.varyingWith(index, m.anyOf(values))).address()
	}
	if list.kind == pointer {
		return m.itemAddress(list, index)
	}
	e := m.element(list, index)
	if e == zero {
		return nil
	}
	if e.slot == nil {
		e.slot = &cell{value: e, typ: e.typ, born: logic.True}
	}
	return e.slot.address()
}

func (m *machine) appendTo(list, more *Value, typ string) *Value {
	if typ == "[]byte" {
		return concatenate(m.snapshot(list), m.snapshot(more))
	}
	return m.transform(list, func(list *Value) *Value {
		return m.transform(more, func(more *Value) *Value {
			old, allOld := m.elements(list)
			added, allAdded := m.elements(more)
			values := slices.Concat(old, added)
			c := m.newList(typ, values[max(0, len(values)-maxItems):])
			c.counted, c.filled = allOld && allAdded && len(values) <= maxItems, m.loop
			m.steps += len(c.items)
			return c.address()
		})
	})
}

func (m *machine) lengthOf(v *Value) *Value {
	return m.transform(v, func(v *Value) *Value {
		switch {
		case v.kind == zeroKind || v.kind == textKind:
			return number(int64(len(v.text)))
		case v.kind == pointer && v.cell.counted && v.cell.value == zero:
			n := number(int64(v.cell.size))
			n.loop, n.counts = v.cell.filled, true
			return n
		case v.kind == pointer:
			n := m.symbol(FromUnknown, "int")
			n.nonEmpty = len(v.cell.items) > 0
			return n
		}
		return compose(length, v)
	})
}

func (m *machine) setEntry(to, key, value *Value) {
	for _, alt := range m.alternatives(to) {
		if c := target(alt.Value); c != nil && len(c.entries) < maxItems {
			c.entries = append(c.entries, entry{m.And(m.since(c), alt.When), key, value})
			if c.touch(); m.loop != nil && !m.loop.Unrolled && c.bornAt <= m.loop.started {
				c.filled = m.loop
			}
		}
	}
}

// lookUp reads a map. It returns a tuple of the value and whether it is there.
func (m *machine) lookUp(from, key *Value) *Value {
	return m.transform(from, func(from *Value) *Value {
		base := from.unboxed()
		entries := m.entries(base)
		if base.kind == pointer || base.kind == collection {
			base = zero
		}
		value, present := m.element(base, key), logic.False
		if value != zero {
			present = m.empty(value).Not()
		}
		for _, e := range entries {
			hit := m.And(e.when, m.equal(key, e.key))
			value, present = choose(hit, e.value, value), m.Or(present, hit)
		}
		return gather([]*Value{value, boolean(present, key, base)})
	})
}

func (m *machine) entries(v *Value) (entries []entry) {
	if v.kind == collection {
		for i := 0; i < len(v.args); i += 2 {
			entries = append(entries, entry{logic.True, v.args[i], v.args[i+1]})
		}
	}
	if v.cell != nil {
		return append(entries, v.cell.entries...)
	}
	return entries
}

// anyEntry is one step of a range over a map or a string: whether there is
// one, its key and its value.
func (m *machine) anyEntry(from *Value) *Value {
	turn := m.symbol(FromLoop, "")
	return m.transform(from, func(from *Value) *Value {
		if m.loop != nil && m.loop.Unrolled && from.kind == pointer {
			if entries := from.cell.entries; m.loop.round < len(entries) {
				e := entries[m.loop.round]
				return gather([]*Value{boolean(logic.True), choose(e.when, e.key, zero), choose(e.when, e.value, zero)})
			}
			return gather([]*Value{False, zero, zero})
		}
		var pairs []*Value
		for _, e := range m.entries(from) {
			pairs = append(pairs, gather([]*Value{boolean(m.And(e.when, m.Atom())), e.key, e.value}))
		}
		if len(pairs) > 0 {
			m.varyingWith(turn, zero)
		}
		if from.kind != pointer && from.kind != collection && from.kind != zeroKind {
			pairs = append(pairs, gather([]*Value{boolean(m.Atom()), compose(derived, from, turn), m.element(from, turn)}))
		}
		if len(pairs) == 0 {
			return gather([]*Value{boolean(logic.False), zero, zero})
		}
		return m.anyOf(pairs)
	})
}

// pair is a named part of a map, a struct or an ordered document.
type pair struct {
	name  string
	value *Value
}

// pairs lists the entries of a map with constant keys, or of a list of
// {Key, Value} structs. It reports whether the value is one.
func (m *machine) pairs(v *Value) (pairs []pair, ok bool) {
	v = m.likeliest(v).unboxed()
	if v = m.likeliest(v); v.kind != pointer && v.kind != collection {
		return nil, false
	}
	for _, e := range m.entries(v) {
		if name, ok := e.key.Constant(); ok && name != "" {
			pairs = append(pairs, pair{name, e.value})
		}
	}
	if v.kind == pointer && len(v.cell.items) > 0 {
		for _, item := range v.cell.items {
			if name, ok := m.fieldPath(m.read(item), "Key").Constant(); ok && name != "" {
				pairs = append(pairs, pair{name, m.fieldPath(m.read(item), "Value")})
			}
		}
	}
	return pairs, len(pairs) > 0
}
