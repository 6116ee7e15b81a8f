package trace

import (
	"github.com/idemlint/idemlint/internal/logic"
)

type testKey struct {
	subject, against *Value
	constant         string
	ordered          bool
}

func (m *machine) truth(v *Value) logic.Lit { return m.empty(v).Not() }

// empty is the condition under which a value is nil, "", 0 or false.
func (m *machine) empty(v *Value) logic.Lit {
	switch v.kind {
	case zeroKind, textKind, numberKind:
		return logic.Of(v.IsEmpty())
	case boolKind:
		return v.cond.Not()
	case pointer, function, fault, scope, record, collection, tuple, box:
		return logic.False
	case length:
		return m.empty(v.args[0])
	}
	if !v.tested {
		v.emptiness, v.tested = m.unknownEmptiness(v), true
	}
	return v.emptiness
}

func (m *machine) unknownEmptiness(v *Value) logic.Lit {
	switch {
	case v.kind == choice:
		return m.Choose(v.cond, m.empty(v.args[0]), m.empty(v.args[1]))
	case v.kind == concat:
		all := logic.True
		for _, part := range v.args {
			all = m.And(all, m.empty(part))
		}
		return all
	case v.nonEmpty:
		return logic.False
	case v.Origins&FromError != 0 && v.typ == "bool":
		return m.atom(Atom{Kind: ErrorTest}).Not()
	}
	atom := m.atom(Atom{Kind: Empty, Value: v})
	holds := m.And(v.others.Not(), atom)
	v.others = m.Or(v.others, atom)
	m.Tests = append(m.Tests, &Test{Holds: holds, Subject: v, Place: m.here()})
	return holds
}

func (m *machine) equal(a, b *Value) logic.Lit {
	if a == b {
		return logic.True
	}
	if _, ok := a.Constant(); ok || b.kind == choice && a.kind != choice {
		a, b = b, a
	}
	if b.kind != box && b.IsEmpty() {
		return m.empty(a)
	}
	if m.meansGone(a) || m.meansGone(b) {
		return logic.False
	}
	if a.kind == choice && b.kind == choice {
		return m.undecided(a, b, false)
	}
	return m.decide(a, func(a *Value) logic.Lit { return m.equalLeaves(a, b) })
}

func (m *machine) equalLeaves(a, b *Value) logic.Lit {
	x, aConstant := a.Constant()
	y, bConstant := b.Constant()
	switch {
	case a == b:
		return logic.True
	case a.kind == box && b.kind == box:
		if a.typ != b.typ {
			return logic.False
		}
		return m.equal(a.args[0], b.args[0])
	case a.kind == zeroKind:
		return m.empty(b)
	case aConstant && bConstant:
		return logic.Of(x == y)
	case a.kind == fault || b.kind == fault:
		return m.isError(a, b, false)
	case isSentinel(a) && isSentinel(b):
		return m.isError(a, b, false)
	case a.kind == boolKind || b.kind == boolKind:
		return m.Choose(m.truth(a), m.truth(b), m.empty(b))
	case a.kind == pointer && b.kind == pointer:
		return logic.Of(a.cell == b.cell)
	case a.kind == pointer || b.kind == pointer:
		return m.undecided(m.snapshot(a), m.snapshot(b), false)
	case a.Origins&FromError != 0 && bConstant:
		return m.errorMentions(a, y)
	case a.kind == length && bConstant:
		return m.And(m.truth(a), m.undecided(a, b, false))
	case isCount(a) && y == "1":
		return logic.True
	case (a.Origins^b.Origins)&FromMAC != 0 && !aConstant && !bConstant && a.kind != length:
		return m.checkSignature(a, b)
	}
	return m.undecided(a, b, false)
}

// isCount reports whether a value is the number of rows that a query found.
func isCount(v *Value) bool { return v.kind == symbol && v.nonEmpty && v.text == rowCount }

const rowCount = "count"

// undecided gives a comparison an atom, the same each time it is made.
func (m *machine) undecided(a, b *Value, ordered bool) logic.Lit {
	key := testKey{subject: a, against: b, ordered: ordered}
	constant, isConstant := b.Constant()
	if isConstant {
		key.against, key.constant = nil, constant
	}
	holds, ok := m.tests[key]
	if ok {
		return holds
	}
	if holds = m.Atom(); ordered && m.deciding == m.frame && a.Origins&FromLoop != 0 {
		m.atoms[holds] = Atom{Kind: Iterates}
	}
	if atom := holds; isConstant && !ordered && a.Origins != 0 {
		// A value equals at most one constant, so the cases of two switches agree.
		holds, a.others = m.And(a.others.Not(), atom), m.Or(a.others, atom)
	}
	m.tests[key] = holds
	m.Tests = append(m.Tests, &Test{Holds: holds, Subject: a, Against: b, Ordered: ordered, Place: m.here()})
	return holds
}

func (m *machine) less(a, b *Value) logic.Lit {
	if a.kind == choice && b.kind == choice {
		return m.undecided(a, b, true)
	}
	return m.decide(a, func(a *Value) logic.Lit {
		return m.decide(b, func(b *Value) logic.Lit {
			x, aKnown := a.integer()
			y, bKnown := b.integer()
			switch {
			case aKnown && bKnown:
				return logic.Of(x < y)
			case aKnown && x == 0 && (b.kind == length || b.nonEmpty):
				return m.truth(b)
			case bKnown && y == 1 && (a.kind == length || a.nonEmpty):
				return m.empty(a)
			case aKnown && x > 0 && b.kind == length:
				return m.And(m.truth(b), m.undecided(a, b, true))
			case bKnown && y > 1 && a.kind == length:
				return m.Or(m.empty(a), m.undecided(a, b, true))
			}
			return m.undecided(a, b, true)
		})
	})
}

func (m *machine) binary(operator, typ string, a, b *Value) *Value {
	switch operator {
	case "==", "!=":
		return boolean(m.equal(a, b).Is(operator == "=="), a, b)
	case "<", ">=":
		return boolean(m.less(a, b).Is(operator == "<"), a, b)
	case ">", "<=":
		return boolean(m.less(b, a).Is(operator == ">"), a, b)
	}
	x, aKnown := a.integer()
	y, bKnown := b.integer()
	switch {
	case operator == "+" && (typ == "string" || a.kind == textKind || b.kind == textKind):
		return concatenate(a, b)
	case aKnown && bKnown && operator == "+":
		return number(x + y)
	case aKnown && bKnown && operator == "-":
		difference := number(x - y)
		difference.counts = a.counts
		return difference
	case aKnown && bKnown && operator == "*":
		return number(x * y)
	case operator == "+" || operator == "-":
		return compose(sum, a, b)
	case operator == "/" && bKnown && y >= secondsInDay && y%secondsInDay == 0 && y < 1e6:
		return m.coarsened(a)
	}
	return compose(derived, a, b)
}

// checkSignature models a hand-written comparison with a keyed hash.
func (m *machine) checkSignature(a, b *Value) logic.Lit {
	if (a.Origins|b.Origins)&(FromDelivery|FromParam) == 0 {
		return m.undecided(a, b, false)
	}
	op := m.emit(&Op{Kind: Verify, Text: "an HMAC comparison"})
	op.Fails = m.atom(Atom{Kind: Failure, Op: op})
	return op.Fails.Not()
}
