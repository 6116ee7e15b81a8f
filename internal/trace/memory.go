package trace

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
)

// cell is a piece of memory. There is one heap for all paths: a store under a
// condition leaves a choice between the new value and the old.
type cell struct {
	value *Value
	typ   string
	// born is the condition under which the cell exists.
	born   logic.Lit
	bornAt int
	parent *cell
	field  link.Member
	fields []*cell
	// dirty means that it, or a part of it, was written.
	dirty bool
	// escaped means that code which is not in view was handed it.
	escaped bool
	// made is where an HTTP request was made.
	made Place
	self *Value
	container
}

func (m *machine) newCell(typ string, v *Value) *cell {
	return &cell{value: v, typ: strings.TrimPrefix(typ, "*"), born: m.pc, bornAt: m.steps}
}

func (c *cell) address() *Value {
	if c.self == nil {
		c.self = &Value{kind: pointer, cell: c, tx: c.value.tx}
	}
	return c.self
}

func (c *cell) top() *cell {
	for c.parent != nil {
		c = c.parent
	}
	return c
}

// target is the memory that a value points to, or nil.
func target(v *Value) *cell {
	v = v.unboxed()
	if v.cell == nil && (v.kind == symbol || v.kind == derived || v.kind == record || v.kind == fault || v.kind == collection) {
		v.cell = &cell{value: v, typ: strings.TrimPrefix(v.typ, "*"), born: logic.True}
	}
	return v.cell
}

func (m *machine) child(c *cell, field link.Member, typ string) *cell {
	if i := slices.IndexFunc(c.fields, func(f *cell) bool { return f.field.Name == field.Name }); i >= 0 {
		return c.fields[i]
	}
	child := &cell{value: m.fieldOfCell(c, c.value, field, typ), typ: typ, born: c.born, bornAt: c.bornAt, parent: c, field: field}
	c.fields = append(c.fields, child)
	return child
}

// fieldOfCell selects from a cell's own value, which may be what owns the cell.
func (m *machine) fieldOfCell(c *cell, v *Value, field link.Member, typ string) *Value {
	return m.everyAlternative(v, func(v *Value) *Value {
		if v.cell == c {
			return m.unwrittenField(v, field, typ)
		}
		return m.field(v, field, typ)
	})
}

// everyAlternative is transform for memory, which outlives the current path.
func (m *machine) everyAlternative(v *Value, f func(*Value) *Value) *Value {
	pc := m.pc
	m.pc = logic.True
	defer func() { m.pc = pc }()
	return m.transform(v, f)
}

// field selects a field, through a pointer if need be.
func (m *machine) field(v *Value, field link.Member, typ string) *Value {
	return m.transform(v, func(v *Value) *Value {
		switch {
		case v.kind == box:
			return m.field(v.args[0], field, typ)
		case v.kind == pointer || v.cell != nil && v.cell.dirty:
			return m.read(m.child(v.cell, field, typ))
		}
		return m.unwrittenField(v, field, typ)
	})
}

func (m *machine) unwrittenField(v *Value, field link.Member, typ string) *Value {
	switch v.kind {
	case zeroKind, textKind, numberKind, boolKind, pointer:
		return zero
	case record:
		if known := v.fields[field.Name]; known != nil {
			return known
		}
		return m.everyAlternative(v.args[0], func(base *Value) *Value {
			if base.kind == pointer || base.kind == box {
				return m.field(base, field, typ)
			}
			return m.unwrittenField(base, field, typ)
		})
	}
	return m.part(v, field, typ)
}

// fieldPath follows fields that are joined by dots.
func (m *machine) fieldPath(v *Value, path string) *Value {
	for name := range strings.SplitSeq(path, ".") {
		if name != "" {
			v = m.field(v, link.Member{Owner: anyOwner, Name: name}, "")
		}
	}
	return v
}

// anyOwner stands for a library's struct that the catalog names no type for.
const anyOwner = "?"

func (m *machine) fieldAddress(v *Value, field link.Member, typ string) *Value {
	return m.transform(v, func(v *Value) *Value {
		if c := target(v); c != nil {
			return m.child(c, field, typ).address()
		}
		return nil
	})
}

// read is a cell's value now.
func (m *machine) read(c *cell) *Value {
	if !c.dirty || len(c.fields) == 0 && !c.holdsItems() {
		return c.value
	}
	if c.holdsItems() {
		return m.copyOf(c)
	}
	v := &Value{kind: record, typ: c.typ, args: []*Value{c.value}, Origins: c.value.Origins, tx: c.value.tx, fields: map[string]*Value{}}
	for _, f := range c.fields {
		if f.dirty {
			value := m.read(f)
			v.fields[f.field.Name] = value
			v.Origins |= value.Origins
		}
	}
	if len(v.fields) == 0 {
		return c.value
	}
	return v
}

func (m *machine) load(p *Value) *Value {
	return m.transform(p, func(p *Value) *Value {
		switch {
		case p.kind == zeroKind:
			return nil
		case p.cell != nil && (p.kind == pointer || p.cell.dirty):
			return m.read(p.cell)
		}
		return p
	})
}

func (m *machine) store(p, v *Value) { m.storeWhen(logic.True, p, v) }

func (m *machine) storeWhen(when logic.Lit, p, v *Value) {
	for _, alt := range m.alternatives(p) {
		if alt.Value.kind == box {
			m.storeWhen(m.And(when, alt.When), alt.Value.args[0], v)
		} else if c := target(alt.Value); c != nil {
			m.write(c, m.And(m.since(c), m.And(when, alt.When)), v)
		}
	}
}

// since is what the current path adds to the one on which a cell was made.
func (m *machine) since(c *cell) logic.Lit {
	if _, added, rest := m.Split(m.pc, c.born); rest == logic.True {
		return added
	}
	return m.pc
}

func (m *machine) write(c *cell, when logic.Lit, v *Value) {
	if m.loop != nil && c.bornAt <= m.loop.started && (v.kind == sum || v.kind == concat || v.kind == numberKind) {
		m.loop.Carries = true
	}
	if c.spare && c.value == zero {
		when = logic.True // it stands for all the elements, and the loop fills each
	}
	if v.kind == collection || c.holdsItems() {
		v, c.container = choose(when, v, m.read(c)), container{}
		when = logic.True
	}
	c.value = choose(when, v, c.value)
	for _, f := range c.fields {
		m.write(f, when, m.fieldOfCell(c, v, f.field, f.typ))
	}
	c.touch()
}

func (c *cell) touch() {
	for ; c != nil && !c.dirty; c = c.parent {
		c.dirty = true
	}
}

// snapshotSize bounds the part of the heap that one value is followed into.
const snapshotSize = 400

// snapshot replaces pointers by what they point to now.
func (m *machine) snapshot(v *Value) *Value {
	budget := snapshotSize
	return m.copyDeep(v, &budget, 0)
}

func (m *machine) copyDeep(v *Value, budget *int, depth int) *Value {
	v = m.narrow(v)
	changed := v.cell != nil && (v.kind == pointer || v.cell.dirty)
	if !changed && v.kind != choice && v.kind != record && v.kind != box && v.kind != collection && v.kind != tuple {
		return v
	}
	if *budget--; *budget < 0 || depth > 10 {
		if v.kind == pointer {
			return m.symbol(FromUnknown, "")
		}
		return v
	}
	m.steps++
	if changed {
		content := m.read(v.cell)
		if v.kind == pointer {
			return m.copyDeep(content, budget, depth+1)
		}
		return m.copyParts(content, v, budget, depth+1)
	}
	return m.copyParts(v, nil, budget, depth)
}

// copyParts copies what v is made of, except the owner of the memory it was read from.
func (m *machine) copyParts(v, owner *Value, budget *int, depth int) *Value {
	if v == owner || v.kind != choice && v.kind != record && v.kind != box && v.kind != collection && v.kind != tuple {
		return v
	}
	out := &Value{kind: v.kind, cond: v.cond, typ: v.typ, tx: v.tx, args: make([]*Value, len(v.args))}
	same := true
	copyPart := func(part *Value) *Value {
		copied := part
		if owner != nil && part.kind == choice {
			copied = m.copyParts(part, owner, budget, depth+1)
		} else if part != owner {
			copied = m.copyDeep(part, budget, depth)
		}
		out.Origins |= copied.Origins
		same = same && copied == part
		return copied
	}
	for i, arg := range v.args {
		out.args[i] = copyPart(arg)
	}
	if v.kind == record {
		out.fields = make(map[string]*Value, len(v.fields))
		for _, name := range v.fieldNames() {
			out.fields[name] = copyPart(v.fields[name])
		}
	}
	if same {
		return v
	}
	return out
}
