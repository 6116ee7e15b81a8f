// Package trace runs a function symbolically, through its callees in any
// package, and lists what it does: provider calls, store operations, messages
// and answers, each with the condition under which it happens.
//
// Every instruction is visited once for each call that reaches it. Branches
// are not enumerated: values that differ between paths become choices, and
// package logic keeps the conditions. What a retry does is then a question about
// one trace, such as whether an effect can happen when a claim conflicts.
package trace

import (
	"fmt"
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
)

const (
	// exactSteps is how many instructions are run before repeated calls are
	// sampled: from then on each call site runs once or twice for each set of
	// constant arguments, which keeps the work linear in the size of the code.
	exactSteps = 60_000
	// MaxSteps is the most instructions that one trace runs.
	MaxSteps = 20_000_000
	// MaxDepth is the deepest chain of calls that is followed.
	MaxDepth = 5_000
)

// Mode says what a trace is for.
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

func (m Mode) delivers() bool { return m == Delivery || m == Consumer }

// Options shape a trace.
type Options struct {
	Mode Mode
	// Route, if set, is served in place of the function: its middleware, then its handler.
	Route *Route
	// Focus, if set, names the functions that matter. Once SideSteps instructions
	// have run, others are followed only SideDepth calls deep.
	Focus                func(*ir.Func) bool
	SideDepth, SideSteps int
}

// Trace is what one function does.
type Trace struct {
	*logic.Circuit
	Root   *ir.Func
	Ops    []*Op
	Tests  []*Test
	Routes []*Route
	// Returns is the condition under which the root returns, and Results what it returns.
	Returns logic.Lit
	Results []*Value
	// Succeeds is Returns, with a nil error if the root has one.
	Succeeds logic.Lit
	// Accepted is the condition under which the delivery is answered with a 2xx
	// or acknowledged, and Refused that under which it is not. Where the answer
	// cannot be read, neither holds.
	Accepted, Refused logic.Lit
	// Guessed means that a call was resolved without wiring, or not at all, so
	// that an importer may know better.
	Guessed bool

	atoms   map[logic.Lit]Atom
	layouts map[*ir.Func]*layout
}

// Entered reports whether the trace ran a function.
func (t *Trace) Entered(fn *ir.Func) bool { return t.layouts[fn] != nil }

// Funcs returns the functions that the trace ran.
func (t *Trace) Funcs() map[*ir.Func]bool {
	funcs := make(map[*ir.Func]bool, len(t.layouts))
	for fn := range t.layouts {
		funcs[fn] = true
	}
	return funcs
}

// AtomKind says what an atom of the circuit stands for.
type AtomKind int

// The kinds of atom.
const (
	Branch    AtomKind = iota // anything else
	Failure                   // an operation fails
	Mishap                    // a library call returns an error, as on a malformed payload
	ErrorTest                 // a test of an error that the catalog cannot read
	Iterates                  // a loop has a first iteration
	Empty                     // a value is empty or nil
)

// Atom describes an atom.
type Atom struct {
	Kind  AtomKind
	Op    *Op
	Value *Value
}

// Describe says what an atom stands for.
func (t *Trace) Describe(atom logic.Lit) Atom { return t.atoms[atom] }

// machine is the state of a running trace.
type machine struct {
	*Trace
	Options
	program *link.Program

	pc        logic.Lit // the condition under which the current instruction runs
	frame     *Frame
	instr     *ir.Instr
	loop      *Loop
	goroutine *goroutine
	steps     int
	// lost counts the paths that ended without returning.
	lost int

	// detached means that a library, not the code, made the current call.
	detached bool
	// readingText means that an error is being tested by its text, not its chain.
	readingText bool
	// deciding is the frame that is running the header of its innermost loop.
	deciding *Frame

	forwarding []*ir.Method
	// inFlight holds what is being sent on each long-lived channel.
	inFlight map[link.Node]*Value
	active   map[*ir.Func]int
	lastSum  int // how many operations there were after the last that Adds
	costs    map[*ir.Func]cost
	visits   map[visitKey]int
	globals  map[string]*cell
	tests    map[testKey]logic.Lit
	serving
}

type limitReached string

// Run traces a function. A limit or a fault of ours comes back as a Failure.
func Run(p *link.Program, fn *ir.Func, o Options) (t *Trace, failure *ir.Failure) {
	m := &machine{
		Trace:    &Trace{Circuit: logic.New(), Root: fn, atoms: map[logic.Lit]Atom{}, layouts: map[*ir.Func]*layout{}},
		Options:  o,
		program:  p,
		pc:       logic.True,
		inFlight: map[link.Node]*Value{},
		active:   map[*ir.Func]int{},
		costs:    map[*ir.Func]cost{},
		visits:   map[visitKey]int{},
		globals:  map[string]*cell{},
		tests:    map[testKey]logic.Lit{},
	}
	defer func() {
		if cause := recover(); cause != nil {
			t, failure = nil, m.failure(cause)
		}
	}()
	var result *Value
	if o.Route != nil {
		result = m.serveRoute(o.Route)
	} else {
		result = m.enter(fn, m.inputs(fn), nil)
	}
	m.Returns, m.Results = m.pc, slices.Clone(spread(result))
	for i, r := range m.Results {
		m.Results[i] = m.snapshot(r)
	}
	if m.Succeeds = m.Returns; len(fn.Results) > 0 && fn.Text(fn.Results[len(fn.Results)-1]) == errorType {
		m.Succeeds = m.And(m.Returns, m.empty(m.Results[len(m.Results)-1]))
	}
	m.judgeAnswer()
	m.joinRoutes()
	return m.Trace, nil
}

func (m *machine) failure(cause any) *ir.Failure {
	f := &ir.Failure{Position: m.Root.Position(m.Root.Place), Function: m.Root.ID}
	if limit, ok := cause.(limitReached); ok {
		f.Reason = string(limit)
		return f
	}
	f.Reason = fmt.Sprint("internal error: ", cause)
	if m.frame != nil && m.instr != nil {
		f.Reason += fmt.Sprintf(" (in %s, line %d)", m.frame.Func.ID, m.instr.Place.Line)
	}
	return f
}

func (m *machine) atom(a Atom) logic.Lit {
	l := m.Atom()
	m.atoms[l] = a
	return l
}

// under runs work on the paths where a condition holds, and rejoins the others.
func (m *machine) under(condition logic.Lit, work func()) {
	before, lost := m.pc, m.lost
	if m.pc = m.And(before, condition); m.pc != logic.False {
		work()
	}
	if m.lost == lost {
		m.pc = before
	} else {
		m.pc = m.Or(m.pc, m.And(before, condition.Not()))
	}
}
