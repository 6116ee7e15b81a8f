package eval

import (
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// A comparison that cannot be decided becomes an atom. In one function the atom
// only remembers how to make the comparison again. In a whole trace, where the
// values of callers and callees are in view, it becomes a Test.

type relation uint8

const (
	isEqual relation = iota
	// isAmong is isEqual for a value that stands for all the keys of a map, and so may equal several constants.
	isAmong
	isLess
	hasType
	isChosen
	matchesError
)

type testKey struct {
	subject, against *sym.Value
	constant         string
	relation         relation
}

func keyFor(r relation, subject, against *sym.Value) testKey {
	if constant, ok := against.Constant(); ok {
		return testKey{subject: subject, constant: constant, relation: r}
	}
	return testKey{subject: subject, against: against, relation: r}
}

// once returns the same condition each time that a test is made.
func (m *Machine) once(key testKey, decide func() logic.Lit) logic.Lit {
	holds, ok := m.tests[key]
	if !ok {
		if holds = decide(); m.tests == nil {
			m.tests = map[testKey]logic.Lit{}
		}
		m.tests[key] = holds
	}
	return holds
}

func (m *Machine) seesAll() bool { return m.Boundary == nil }

// Truth is the condition under which a value is not empty.
func (m *Machine) Truth(v *sym.Value) logic.Lit { return m.Empty(v).Not() }

// Empty is the condition under which a value is nil, "", 0 or false.
func (m *Machine) Empty(v *sym.Value) logic.Lit {
	switch v.Kind {
	case sym.Zero, sym.Text, sym.Number:
		return logic.Of(v.IsEmpty())
	case sym.Bool:
		return v.Cond.Not()
	case sym.Length:
		return m.Empty(v.Args[0])
	case sym.Choice, sym.Concat, sym.Symbol, sym.Sum, sym.Derived:
		if !v.Tested {
			v.Emptiness, v.Tested = m.unknownEmptiness(v), true
		}
		return v.Emptiness
	}
	return logic.False
}

func (m *Machine) unknownEmptiness(v *sym.Value) logic.Lit {
	switch m.Work(1); {
	case v.Kind == sym.Choice:
		return m.Choose(v.Cond, m.Empty(v.Args[0]), m.Empty(v.Args[1]))
	case v.Kind == sym.Concat:
		return m.allEmpty(v.Args)
	case v.NonEmpty:
		return logic.False
	case !m.seesAll():
		return m.NewAtom(Atom{Test: testEmpty, Operands: []*sym.Value{v}, TestsEmptiness: true})
	case v.From(sym.FromError) && v.Type == ir.BoolType:
		return m.NewAtom(Atom{Kind: ErrorTest}).Not()
	}
	holds := m.exclusively(v, m.NewAtom(Atom{Kind: Empty, Value: v}))
	m.Tests = append(m.Tests, &Test{Holds: holds, Subject: v})
	return holds
}

func (m *Machine) allEmpty(parts []*sym.Value) logic.Lit {
	for _, part := range parts {
		if part.Kind == sym.Text && part.Text != "" {
			return logic.False
		}
	}
	all := logic.True
	for _, part := range parts {
		all = m.And(all, m.Empty(part))
	}
	return all
}

// exclusively makes a value equal at most one constant, so that the cases of two switches agree.
func (m *Machine) exclusively(v *sym.Value, atom logic.Lit) logic.Lit {
	holds := m.And(v.Matched.Not(), atom)
	v.Matched = m.And(v.Matched.Not(), atom.Not()).Not()
	return holds
}

func testEmpty(m *Machine, operands []*sym.Value) logic.Lit { return m.Empty(operands[0]) }
func testEqual(m *Machine, operands []*sym.Value) logic.Lit { return m.Equal(operands[0], operands[1]) }
func testAmong(m *Machine, operands []*sym.Value) logic.Lit {
	return m.hasKey(operands[0], operands[1])
}
func testLess(m *Machine, operands []*sym.Value) logic.Lit {
	return m.less(operands[0], operands[1], Branch)
}

func testIterates(m *Machine, operands []*sym.Value) logic.Lit {
	return m.less(operands[0], operands[1], Iterates)
}

// Equal is the condition under which two values are equal.
func (m *Machine) Equal(a, b *sym.Value) logic.Lit {
	if a == b {
		return logic.True
	}
	if a.IsConstant() || b.Kind == sym.Choice && a.Kind != sym.Choice {
		a, b = b, a
	}
	switch {
	case b.Kind != sym.Box && b.IsEmpty():
		return m.Empty(a)
	case m.meansGone(a) || m.meansGone(b):
		return logic.False
	case b.Kind == sym.Choice || m.isComparedWhole(a):
		return m.undecided(isEqual, a, b, Branch)
	}
	return m.Decide(a, func(a *sym.Value) logic.Lit { return m.equalLeaves(a, b) })
}

// isComparedWhole recognises a choice that may be anything. Comparing its
// alternatives one by one would decide nothing, and a trace may give it thousands.
func (m *Machine) isComparedWhole(v *sym.Value) bool {
	return m.seesAll() && v.MayBeComputed && !v.From(sym.FromError|sym.FromMAC)
}

func (m *Machine) equalLeaves(a, b *sym.Value) logic.Lit {
	x, aConstant := a.Constant()
	y, bConstant := b.Constant()
	switch {
	case a == b:
		return logic.True
	case a.Kind == sym.Box && b.Kind == sym.Box:
		if a.Type != b.Type {
			return logic.False
		}
		return m.Equal(a.Args[0], b.Args[0])
	case a.Kind == sym.Zero:
		return m.Empty(b)
	case aConstant && bConstant:
		return logic.Of(x == y)
	case !aConstant && !bConstant && m.comparesWithMAC(a, b):
		return m.checkSignature(a, b)
	case a.Kind == sym.Pointer && b.Kind == sym.Pointer:
		return logic.Of(a.Cell == b.Cell)
	case a.Kind == sym.Pointer || b.Kind == sym.Pointer:
		return m.undecided(isEqual, m.Snapshot(a), m.Snapshot(b), Branch)
	case IsRemote(a) || IsRemote(b):
		return m.undecided(isEqual, a, b, Branch)
	case a.Kind == sym.Fault || b.Kind == sym.Fault || a.IsSentinel() && b.IsSentinel():
		return m.equalErrors(a, b)
	case a.Kind == sym.Bool || b.Kind == sym.Bool:
		return m.Choose(m.Truth(a), m.Truth(b), m.Empty(b))
	case a.From(sym.FromError) && bConstant:
		return m.ErrorMentions(a, y)
	case a.Kind == sym.Length && strings.HasPrefix(y, "-"):
		return logic.False
	case a.Kind == sym.Length && bConstant:
		return m.And(m.Truth(a), m.undecided(isEqual, a, b, Branch))
	case a.Kind == sym.Symbol && a.Source.RowCount && y == "1":
		return logic.True
	}
	return m.undecided(isEqual, a, b, Branch)
}

// comparesWithMAC recognises a hand-written signature check. Whole traces make
// no new operations, so there it is an ordinary comparison.
func (m *Machine) comparesWithMAC(a, b *sym.Value) bool {
	oneIsKeyed := a.From(sym.FromMAC) != b.From(sym.FromMAC)
	return !m.seesAll() && oneIsKeyed && a.Kind != sym.Length && sym.OriginsOf(a, b)&(sym.FromDelivery|sym.FromParam) != 0
}

func (m *Machine) checkSignature(a, b *sym.Value) logic.Lit {
	return m.Attempt(&sym.Op{Kind: sym.Verify, Text: "an HMAC comparison", Value: sym.Derive(m.Snapshot(a), m.Snapshot(b))}).Fails.Not()
}

// undecided gives a comparison an atom of a kind.
func (m *Machine) undecided(r relation, a, b *sym.Value, kind AtomKind) logic.Lit {
	return m.once(keyFor(r, a, b), func() logic.Lit {
		if !m.seesAll() {
			test := testEqual
			if kind == Iterates {
				test = testIterates
			} else if r == isLess {
				test = testLess
			} else if r == isAmong {
				test = testAmong
			}
			return m.NewAtom(Atom{Kind: kind, Test: test, Operands: []*sym.Value{a, b}})
		}
		holds := m.NewAtom(Atom{Kind: kind, Value: a})
		if r == isEqual && b.IsConstant() && a.Origins != 0 {
			holds = m.exclusively(a, holds)
		}
		m.Tests = append(m.Tests, &Test{Holds: holds, Subject: a, Against: b, Ordered: r != isEqual && r != isAmong, OfType: r == hasType})
		return holds
	})
}

// less is the condition that a < b. Kind is that of its atom, if a is a loop's counter.
func (m *Machine) less(a, b *sym.Value, kind AtomKind) logic.Lit {
	if !a.From(sym.FromLoop) {
		kind = Branch
	}
	if a.Kind == sym.Choice && b.Kind == sym.Choice || m.isComparedWhole(a) || m.isComparedWhole(b) {
		return m.undecided(isLess, a, b, kind)
	}
	mayBeNone := kind == Iterates && b.Kind == sym.Choice
	isPositiveIfSet := func(v *sym.Value) bool { return v.Kind == sym.Length || v.NonEmpty && v.Foreign() == nil }
	return m.Decide(a, func(a *sym.Value) logic.Lit {
		return m.Decide(b, func(b *sym.Value) logic.Lit {
			x, aKnown := a.Integer()
			y, bKnown := b.Integer()
			switch {
			case aKnown && bKnown:
				return logic.Of(x < y)
			case a.Kind == sym.Length && bKnown && y <= 0, b.Kind == sym.Length && aKnown && x < 0:
				return logic.Of(aKnown) // a length is never negative
			case mayBeNone && bKnown && y == 0:
				return logic.False // a loop over rows that were not returned does not run
			case aKnown && x == 0 && isPositiveIfSet(b):
				return m.Truth(b)
			case bKnown && y == 1 && isPositiveIfSet(a):
				return m.Empty(a)
			case aKnown && x > 0 && b.Kind == sym.Length:
				return m.And(m.Truth(b), m.undecided(isLess, a, b, kind))
			case bKnown && y > 1 && a.Kind == sym.Length:
				return m.Or(m.Empty(a), m.undecided(isLess, a, b, kind))
			}
			return m.undecided(isLess, a, b, kind)
		})
	})
}

// comparand is an operand of a binary instruction. A cut of a text otherwise stands for the whole, but
// that would make it equal to one constant at most, wherever it was cut, and empty only if the whole is.
func (a *activation) comparand(i int) *sym.Value {
	v, other := a.arg(i), a.arg(1-i)
	if other.Kind != sym.Text || !a.isCut(a.fn.Def(a.fn.Args(a.at.Instr)[i])) {
		return v
	}
	return sym.Choose(a.Empty(v), v, sym.Derive(v))
}

func (a *activation) isCut(def *ir.Instr) bool {
	if def == nil || def.Op != ir.Call {
		return def != nil && def.Op == ir.Slice
	}
	f := a.Program.Library(link.Site{Func: a.fn, Instr: def}.Member())
	return f != nil && f.Has(catalog.Cuts)
}
