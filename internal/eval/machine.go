// Package eval runs one function symbolically and records its operations, each
// with the condition under which it happens.
//
// Every instruction is visited once. Branches are not enumerated: values that
// differ between paths become choices, and package logic keeps the conditions.
// Calls leave the package: those to libraries through Library, and those to the
// program's own functions through Boundary.
//
// What is not known is a symbol, and a test of one may go either way. So losing
// precision can add paths, but never removes one.
package eval

import (
	"github.com/idemlint/idemlint/internal/budget"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/memo"
	"github.com/idemlint/idemlint/internal/sym"
)

// Mode says what an evaluation is for.
type Mode int

// The modes.
const (
	// Caller runs a function on parameters that its callers will supply.
	Caller Mode = iota
	// Delivery runs a handler on a request or a message.
	Delivery
	// Consumer runs a function that takes messages from a queue itself.
	Consumer
	// Setup runs start-up code for the routes and jobs that it registers.
	Setup
)

// Delivers reports whether the code runs for a request or a message.
func (m Mode) Delivers() bool { return m == Delivery || m == Consumer }

// Library models the code that is not in view.
type Library interface {
	// Call returns the results of a call.
	Call(c *Call) *sym.Value
	// Field may refine or replace a field that was just selected from a symbol.
	Field(m *Machine, part *sym.Value) *sym.Value
	// Assign is told of each store to a field, before it happens.
	Assign(m *Machine, field *sym.Cell, v *sym.Value)
	// Map returns the result of using a map that is more than plain memory, and otherwise nil.
	Map(m *Machine, use MapUse) *sym.Value
	// Instantiate is told of a call to a generic function, whose body does not know the type argument.
	Instantiate(m *Machine, typeArg ir.Type, args []*sym.Value)
}

// Code is a program that is ready to be run. It is safe for concurrent use.
type Code struct {
	*link.Program
	layouts memo.Map[*ir.Func, *layout]
	trivial memo.Map[*ir.Func, bool]
	stepped memo.Map[*ir.Func, []ir.Type]
}

// Config is what a machine needs.
type Config struct {
	Program  *Code
	Mode     Mode
	Library  Library
	Boundary Boundary
	Meter    *budget.Meter
	// Everywhere makes the outermost function take both sides of every branch.
	Everywhere bool
}

// Machine is the state of one evaluation.
type Machine struct {
	Config
	Record
	// Path is the condition under which the current instruction runs.
	Path logic.Lit
	Loop *sym.Loop
	// Detached means that a library, not the code, makes the current call.
	Detached bool
	// Resumed means that the current call carries on with the request, even if a library made an outer one.
	Resumed bool

	at        sym.Place
	goroutine *goroutine
	// clock counts instructions, to tell which cells are older than a loop.
	clock int
	// lost counts the paths that ended without returning.
	lost int
	// keys counts the computed keys that elements were selected by.
	keys int
	// pass is the innermost loop statement that is running.
	pass *pass
	// openLoops counts all that are, and shuffled lists the lists that they have mixed.
	openLoops int
	shuffled  []shuffled
	// forwarding holds the methods that an embedded interface is answering.
	forwarding []*ir.Method
	tests      map[testKey]logic.Lit
	shared     map[string]*sym.Value
	globals    map[string]*sym.Cell
	ambient    *sym.Value
	adopted    []*sym.Value
	channels
}

// Record is what an evaluation found.
type Record struct {
	*logic.Circuit
	Ops []*sym.Op
	// Tests lists the comparisons that could not be decided. It is kept only
	// where all values are in view, which is where there is no Boundary.
	Tests []*Test
	// ConflictsTested lists the operations whose unique violation the code looks for.
	ConflictsTested []*sym.Op
	// Guessed means that a call was resolved without wiring, or not at all, so
	// that an importer may know better.
	Guessed bool
	// Pending holds the values that can be computed only once their operands are in view.
	Pending map[*sym.Value]Computation

	atoms []*Atom
}

// New returns a machine that has run nothing.
func New(c Config) *Machine {
	m := &Machine{Config: c, Record: Record{Circuit: logic.New()}, Path: logic.True}
	m.Work = c.Meter.Spend
	return m
}

// Here is the instruction that is running.
func (m *Machine) Here() sym.Place { return m.at }

// MoveTo says where the next values and operations are made, outside any instruction.
func (m *Machine) MoveTo(p sym.Place) { m.at = p }

// InGoroutine reports whether the current instruction runs in a goroutine that this function started.
func (m *Machine) InGoroutine() bool { return m.goroutine != nil }

// Emit records an operation at the current instruction.
func (m *Machine) Emit(op *sym.Op) *sym.Op {
	op.Place, op.When, op.Loop, op.Async = m.at, m.Path, m.Loop, m.InGoroutine()
	m.Ops = append(m.Ops, op)
	return op
}

// Attempt emits an operation that can fail.
func (m *Machine) Attempt(op *sym.Op) *sym.Op {
	op.Fails, op.Returned = m.NewAtom(Atom{Kind: Failure, Op: op}), logic.True
	return m.Emit(op)
}

// Under runs work on the paths where a condition holds, and rejoins the others.
func (m *Machine) Under(condition logic.Lit, work func()) {
	before, lost := m.Path, m.lost
	if m.Path = m.narrowed(before, condition); m.Path != logic.False {
		work()
	}
	if m.lost == lost {
		m.Path = before
	} else {
		m.Path = m.Or(m.Path, m.And(before, condition.Not()))
	}
}

// Survive ends the paths on which a condition does not hold, as a call that may not return does.
func (m *Machine) Survive(condition logic.Lit) {
	if condition != logic.True {
		m.Path = m.And(m.Path, condition)
		m.lost++
	}
}

// narrowed adds a condition to a path, unless the path plainly decides it.
func (m *Machine) narrowed(path, condition logic.Lit) logic.Lit {
	return m.And(path, m.OnPath(path, condition))
}

// InLoop runs work as the body of a loop that a library runs.
func (m *Machine) InLoop(loop *sym.Loop, work func()) {
	loop.Outer, loop.Started = m.Loop, m.clock
	m.Loop = loop
	work()
	m.Loop = loop.Outer
}

// OnPath returns True or False for a condition that a path plainly decides, and otherwise the condition.
func (m *Machine) OnPath(path, condition logic.Lit) logic.Lit {
	switch {
	case m.Entails(path, condition):
		return logic.True
	case m.Entails(path, condition.Not()):
		return logic.False
	}
	return condition
}

// NoteConflictsTested marks the operations in ConflictsTested.
func (r *Record) NoteConflictsTested() {
	for _, op := range r.ConflictsTested {
		op.ConflictTested = true
	}
}
