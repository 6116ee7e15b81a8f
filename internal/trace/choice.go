package trace

import (
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
)

// maxAlternatives bounds how many shapes one value is followed in.
const maxAlternatives = 64

func choose(cond logic.Lit, a, b *Value) *Value {
	switch {
	case cond == logic.True || a == b:
		return a
	case cond == logic.False:
		return b
	case a.kind == b.kind && (a.kind == textKind || a.kind == numberKind) && a.text == b.text:
		return a
	case a.kind == tuple && b.kind == tuple && len(a.args) == len(b.args):
		results := make([]*Value, len(a.args))
		for i := range results {
			results[i] = choose(cond, a.args[i], b.args[i])
		}
		return gather(results)
	}
	v := compose(choice, a, b)
	if v.cond, v.tx = cond, a.tx; v.tx == nil {
		v.tx = b.tx
	}
	return v
}

// narrow drops the alternatives that the current path has plainly ruled out.
func (m *machine) narrow(v *Value) *Value {
	for v.kind == choice && v.undecidedAt != m.pc {
		switch {
		case m.Implies(m.pc, v.cond):
			v = v.args[0]
		case m.Implies(m.pc, v.cond.Not()):
			v = v.args[1]
		default:
			v.undecidedAt = m.pc
		}
	}
	return v
}

// Alternative is a value under a condition.
type Alternative struct {
	When  logic.Lit
	Value *Value
}

// alternatives lists what a value can be on the current path.
func (m *machine) alternatives(v *Value) []Alternative {
	if v = m.narrow(v); v.kind != choice {
		return []Alternative{{logic.True, v}}
	}
	var found []Alternative
	budget := 16 * maxAlternatives
	var visit func(when logic.Lit, v *Value)
	visit = func(when logic.Lit, v *Value) {
		if budget--; when == logic.False || budget < 0 {
			return
		}
		if v = m.narrow(v); v.kind == choice {
			visit(m.And(when, v.cond), v.args[0])
			visit(m.And(when, v.cond.Not()), v.args[1])
		} else if i := slices.IndexFunc(found, func(a Alternative) bool { return a.Value == v }); i >= 0 {
			found[i].When = m.Or(found[i].When, when)
		} else {
			found = append(found, Alternative{when, v})
		}
	}
	visit(logic.True, v)
	return found
}

// likeliest is one alternative that is not nil, where a single answer is needed.
func (m *machine) likeliest(v *Value) *Value {
	for _, alt := range m.alternatives(v) {
		if alt.Value.kind != zeroKind {
			return alt.Value
		}
	}
	return zero
}

// transform applies f to each alternative. Where f returns nil, as for a nil
// pointer that would panic, the alternative is dropped.
func (m *machine) transform(v *Value, f func(*Value) *Value) *Value {
	var done map[*Value]*Value
	var visit func(v *Value) *Value
	visit = func(v *Value) *Value {
		v = m.narrow(v)
		if v.kind != choice && done == nil {
			return f(v)
		}
		if out, ok := done[v]; ok || len(done) > 2*maxAlternatives {
			return out
		}
		if done == nil {
			done = map[*Value]*Value{}
		}
		done[v] = nil
		if v.kind != choice {
			done[v] = f(v)
			return done[v]
		}
		switch a, b := visit(v.args[0]), visit(v.args[1]); {
		case a == nil:
			done[v] = b
		case b == nil:
			done[v] = a
		default:
			done[v] = choose(v.cond, a, b)
		}
		return done[v]
	}
	if out := visit(v); out != nil {
		return out
	}
	return zero
}

// decide turns a test of each alternative into one condition.
func (m *machine) decide(v *Value, test func(*Value) logic.Lit) logic.Lit {
	if v.kind != choice {
		return test(v)
	}
	done := map[*Value]logic.Lit{}
	var visit func(v *Value) logic.Lit
	visit = func(v *Value) logic.Lit {
		out, ok := done[v]
		if ok {
			return out
		}
		if m.steps++; v.kind == choice {
			out = m.Choose(v.cond, visit(v.args[0]), visit(v.args[1]))
		} else {
			out = test(v)
		}
		done[v] = out
		return out
	}
	return visit(v)
}

// anyOf is one of the values, with no way to tell which.
func (m *machine) anyOf(values []*Value) *Value {
	if len(values) == 0 {
		return zero
	}
	if len(values) == 1 {
		return values[0]
	}
	half := len(values) / 2
	return choose(m.Atom(), m.anyOf(values[:half]), m.anyOf(values[half:]))
}

// join merges paths that exclude each other. It returns their condition, and
// for each path but the last the test that tells it from the later ones.
func (m *machine) join(paths []logic.Lit) (joined logic.Lit, tests []logic.Lit) {
	last := len(paths) - 1
	joined, tests = paths[last], make([]logic.Lit, last)
	for i := last - 1; i >= 0; i-- {
		common, this, others := m.Split(paths[i], joined)
		joined, tests[i] = m.And(common, m.Or(this, others)), this
	}
	return joined, tests
}

// merge is the value that the path taken brought, given join's tests.
func merge(tests []logic.Lit, value func(path int) *Value) *Value {
	v := value(len(tests))
	for i, test := range slices.Backward(tests) {
		v = choose(test, value(i), v)
	}
	return v
}

// forEach runs work on each alternative, under its condition, and merges the results.
func (m *machine) forEach(alts []Alternative, work func(*Value) *Value) *Value {
	if len(alts) == 1 {
		return work(alts[0].Value)
	}
	before, lost := m.pc, m.lost
	after, result := logic.False, (*Value)(nil)
	for _, alt := range alts {
		if m.pc = m.And(before, alt.When); m.pc == logic.False {
			continue
		}
		if v := work(alt.Value); m.pc != logic.False {
			if after = m.Or(after, m.pc); result == nil {
				result = v
			} else {
				result = choose(alt.When, v, result)
			}
		}
	}
	if m.pc = after; m.lost == lost {
		m.pc = before
	}
	if result == nil {
		return zero
	}
	return result
}
