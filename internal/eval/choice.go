package eval

import (
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Narrow drops the alternatives that the current path has plainly ruled out.
func (m *Machine) Narrow(v *sym.Value) *sym.Value {
	for v.Kind == sym.Choice && v.UndecidedAt != m.Path && m.Path != logic.True {
		switch {
		case m.Entails(m.Path, v.Cond):
			v = v.Args[0]
		case m.Entails(m.Path, v.Cond.Not()):
			v = v.Args[1]
		default:
			v.UndecidedAt = m.Path
		}
	}
	return v
}

// Alternatives lists what a value can be on the current path. The conditions exclude each other.
func (m *Machine) Alternatives(v *sym.Value) []sym.Alternative {
	if v = m.Narrow(v); v.Kind != sym.Choice {
		return []sym.Alternative{{When: logic.True, Value: v}}
	}
	a, b := m.Narrow(v.Args[0]), m.Narrow(v.Args[1])
	if a.Kind != sym.Choice && b.Kind != sym.Choice && a != b {
		return []sym.Alternative{{When: v.Cond, Value: a}, {When: v.Cond.Not(), Value: b}}
	}
	return m.Reach(v, func(v *sym.Value) []*sym.Value {
		if v.Kind != sym.Choice {
			return nil
		}
		return []*sym.Value{m.Narrow(v.Args[0]), m.Narrow(v.Args[1])}
	})
}

// Reach lists the values at which a descent ends, each with the condition under
// which the choices on the way lead there. Parts gives the next values; for a
// choice, those are its two sides.
func (m *Machine) Reach(v *sym.Value, parts func(*sym.Value) []*sym.Value) (found []sym.Alternative) {
	type node struct {
		value *sym.Value
		parts []*node
		when  logic.Lit
	}
	nodes := map[*sym.Value]*node{}
	var partsFirst, ends []*node
	var visit func(v *sym.Value) *node
	visit = func(v *sym.Value) *node {
		n := nodes[v]
		if n == nil {
			n = &node{value: v}
			nodes[v] = n
			for _, part := range parts(v) {
				n.parts = append(n.parts, visit(part))
			}
			if partsFirst = append(partsFirst, n); len(n.parts) == 0 {
				ends = append(ends, n)
			}
		}
		return n
	}
	visit(v).when = logic.True
	m.Work(len(nodes))
	for _, n := range slices.Backward(partsFirst) {
		for side, part := range n.parts {
			when := n.when
			if n.value.Kind == sym.Choice {
				when = m.And(when, n.value.Cond.Is(side == 0))
			}
			part.when = m.Or(part.when, when)
		}
	}
	for _, n := range ends {
		if n.when != logic.False {
			found = append(found, sym.Alternative{When: n.when, Value: n.value})
		}
	}
	return found
}

// Leaves lists what a value can be on the current path, without the conditions.
func (m *Machine) Leaves(v *sym.Value) (leaves []*sym.Value) {
	if v = m.Narrow(v); v.Kind != sym.Choice {
		return []*sym.Value{v}
	}
	seen := map[*sym.Value]bool{}
	var visit func(v *sym.Value)
	visit = func(v *sym.Value) {
		if v = m.Narrow(v); seen[v] {
			return
		}
		if seen[v] = true; v.Kind != sym.Choice {
			leaves = append(leaves, v)
			return
		}
		visit(v.Args[0])
		visit(v.Args[1])
	}
	visit(v)
	m.Work(len(seen))
	return leaves
}

// Representative is the first alternative that is not nil, for where a single answer is needed.
func (m *Machine) Representative(v *sym.Value) *sym.Value {
	if v = m.Narrow(v); v.Kind != sym.Choice {
		return v
	}
	for _, leaf := range m.Leaves(v) {
		if leaf.Kind != sym.Zero {
			return leaf
		}
	}
	return sym.Nil
}

// Concrete is the Representative, taken out of any interface.
func (m *Machine) Concrete(v *sym.Value) *sym.Value {
	for v = m.Representative(v); v.Kind == sym.Box; {
		v = m.Representative(v.Args[0])
	}
	return v
}

// Transform applies f to each alternative. Where f returns nil, as for a nil
// pointer that would panic, the alternative is dropped.
func (m *Machine) Transform(v *sym.Value, f func(*sym.Value) *sym.Value) *sym.Value {
	var out *sym.Value
	if v = m.Narrow(v); v.Kind == sym.Choice {
		out = m.transformChoice(v, f, map[*sym.Value]*sym.Value{})
	} else {
		out = f(v)
	}
	if out == nil {
		return sym.Nil
	}
	return out
}

func (m *Machine) transformChoice(v *sym.Value, f func(*sym.Value) *sym.Value, done map[*sym.Value]*sym.Value) *sym.Value {
	v = m.Narrow(v)
	out, ok := done[v]
	if ok {
		return out
	}
	if m.Work(1); v.Kind != sym.Choice {
		out = f(v)
	} else {
		out = rechoose(v, m.transformChoice(v.Args[0], f, done), m.transformChoice(v.Args[1], f, done))
	}
	done[v] = out
	return out
}

// rechoose makes a choice again with other sides, of which a nil one is dropped.
func rechoose(v, a, b *sym.Value) *sym.Value {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	case a == v.Args[0] && b == v.Args[1]:
		return v
	}
	return sym.Choose(v.Cond, a, b)
}

// everyAlternative is Transform for memory, which outlives the current path.
func (m *Machine) everyAlternative(v *sym.Value, f func(*sym.Value) *sym.Value) *sym.Value {
	path := m.Path
	m.Path = logic.True
	v = m.Transform(v, f)
	m.Path = path
	return v
}

// Decide turns a test of each alternative into one condition.
func (m *Machine) Decide(v *sym.Value, test func(*sym.Value) logic.Lit) logic.Lit {
	if v.Kind != sym.Choice {
		return test(v)
	}
	done := map[*sym.Value]logic.Lit{}
	var visit func(v *sym.Value) logic.Lit
	visit = func(v *sym.Value) logic.Lit {
		out, ok := done[v]
		if ok {
			return out
		}
		if m.Work(1); v.Kind == sym.Choice {
			out = m.Choose(v.Cond, visit(v.Args[0]), visit(v.Args[1]))
		} else {
			out = test(v)
		}
		done[v] = out
		return out
	}
	return visit(v)
}

// AnyOf is one of the values, with no way to tell which.
func (m *Machine) AnyOf(values []*sym.Value) *sym.Value {
	if len(values) <= 1 {
		return sym.Gather(values...)
	}
	half := len(values) / 2
	return sym.Choose(m.Atom(), m.AnyOf(values[:half]), m.AnyOf(values[half:]))
}

// ForEach runs work on each alternative, under its condition, and merges the results.
func (m *Machine) ForEach(alts []sym.Alternative, work func(*sym.Value) *sym.Value) *sym.Value {
	if len(alts) == 1 {
		return work(alts[0].Value)
	}
	before, lost := m.Path, m.lost
	var survivors []logic.Lit
	var results []sym.Alternative
	for _, alt := range alts {
		if m.Path = m.And(before, alt.When); m.Path == logic.False {
			continue
		}
		if v := work(alt.Value); m.Path != logic.False {
			survivors, results = append(survivors, m.Path), append(results, sym.Alternative{When: alt.When, Value: v})
		}
	}
	if m.Path = before; m.lost != lost {
		m.Path = m.Any(survivors...)
	}
	return m.joinByHalves(results).Value
}

// joinByHalves is OneOf with each alternative only a few choices deep.
func (m *Machine) joinByHalves(alts []sym.Alternative) sym.Alternative {
	switch len(alts) {
	case 0:
		return sym.Alternative{Value: sym.Nil}
	case 1:
		return alts[0]
	}
	first, second := m.joinByHalves(alts[:len(alts)/2]), m.joinByHalves(alts[len(alts)/2:])
	return sym.Alternative{When: m.Or(first.When, second.When), Value: sym.Choose(first.When, first.Value, second.Value)}
}

// OneOf joins alternatives that exclude each other. The last stands for all other paths.
func OneOf(alts []sym.Alternative) *sym.Value {
	if len(alts) == 0 {
		return sym.Nil
	}
	v := alts[len(alts)-1].Value
	for _, alt := range slices.Backward(alts[:len(alts)-1]) {
		v = sym.Choose(alt.When, alt.Value, v)
	}
	return v
}
