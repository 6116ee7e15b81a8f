package eval

import (
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// AtomKind says what an atom of the circuit stands for.
type AtomKind uint8

// The kinds of atom.
const (
	Branch    AtomKind = iota // anything else
	Failure                   // an operation fails
	Outcome                   // an operation finds its row, key or entity
	BadInput                  // a library call returns an error, as on a malformed payload
	ErrorTest                 // a test of an error that the catalog cannot read
	Iterates                  // a loop has a first iteration
	Chosen                    // one of the implementations behind an interface is the one in use
	Empty                     // Value is empty or nil
	Typed                     // Value has the type that the code asserts
)

// Atom describes an atom.
type Atom struct {
	Kind AtomKind
	// TestsEmptiness means that Test asks only whether its one operand is empty.
	TestsEmptiness bool
	Op             *sym.Op
	Value          *sym.Value
	// Test, if set, decides the atom once Operands are in view.
	Test     Predicate
	Operands []*sym.Value
}

// Predicate is the condition under which something holds of its operands. It
// must not depend on the machine that made it.
type Predicate func(m *Machine, operands []*sym.Value) logic.Lit

// Test is a comparison whose outcome could not be decided.
type Test struct {
	Holds   logic.Lit
	Subject *sym.Value
	// Against is nil in a test for emptiness.
	Against *sym.Value
	Ordered bool
	// OfType marks a type assertion. Against then names the type.
	OfType bool
}

// NewAtom returns a new condition with a description.
func (r *Record) NewAtom(a Atom) logic.Lit {
	l := r.Atom()
	r.atoms = logic.Lengthen(r.atoms, l.Node()+1)
	r.atoms[l.Node()] = &a
	return l
}

// NewOutcome returns an atom for whether an operation finds its row, key or entity.
func (r *Record) NewOutcome(op *sym.Op) logic.Lit { return r.NewAtom(Atom{Kind: Outcome, Op: op}) }

var plainBranch = &Atom{}

// Describe says what an atom stands for.
func (r *Record) Describe(atom logic.Lit) *Atom {
	if node := atom.Node(); node < len(r.atoms) && r.atoms[node] != nil {
		return r.atoms[node]
	}
	return plainBranch
}

// KeepAtoms forgets what the atoms stand for, except at the nodes that are marked.
func (r *Record) KeepAtoms(marked []bool) {
	for node := range r.atoms {
		if !marked[node] {
			r.atoms[node] = nil
		}
	}
}

// Normal describes a run in which nothing goes wrong.
func (r *Record) Normal(atom logic.Lit) logic.Lit {
	switch r.Describe(atom).Kind {
	case Failure, BadInput:
		return logic.False
	case Iterates:
		return logic.True
	}
	return atom
}

// Failing describes a run in which one operation fails, and nothing else goes wrong.
func (r *Record) Failing(op *sym.Op) logic.Given {
	return func(atom logic.Lit) logic.Lit {
		switch {
		case atom == op.Fails:
			return logic.True
		case r.Describe(atom).Kind == ErrorTest:
			return logic.False
		}
		return r.Normal(atom)
	}
}

// LeavesOn reports whether a loop ends once an operation in it succeeds, as a retry loop does.
func (r *Record) LeavesOn(loop *sym.Loop, op *sym.Op) bool {
	return loop.Helper || loop.Continues != logic.False && !r.Possible(r.And(loop.Continues, op.When), r.Normal)
}
