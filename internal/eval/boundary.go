package eval

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Boundary connects the evaluation of one function with its callees and its caller.
type Boundary interface {
	// Call returns the results of one of the program's functions. Args are its
	// parameters and then its captured variables; those that are not known are nil.
	Call(fn *ir.Func, args []*sym.Value) *sym.Value
	// Inline is Call where the function must run in this machine, beside its caller.
	Inline(fn *ir.Func, args []*sym.Value) *sym.Value
	// Ask puts a question about an input to the caller. It returns nil if there is no caller.
	Ask(q Question) *sym.Value
	// NeedCaller gives up evaluating the function apart from its caller. It does not return.
	NeedCaller()
	// Active reports whether a function is among the callers.
	Active(fn *ir.Func) bool
}

// Topic is what a Question asks for.
type Topic uint8

// The topics.
const (
	AskField   Topic = iota // the field Member, of type Type
	AskWhole                // a snapshot, of which only the origins matter
	AskOpen                 // a snapshot, with its text and its records spelled out
	AskContext              // what a context holds under the key Member.Name
	AskNode                 // a symbol that says where the wiring knows it
	AskLasting              // whether it outlives a call, as a service does
	AskAmbient              // the state that belongs to the whole run; Of is nil
)

// Question is something that a function needs to know of its inputs. The
// answers are all that its summary depends on.
type Question struct {
	Topic  Topic
	Of     *sym.Value
	Member ir.Member
	Type   ir.Type
}

// Answer answers a callee's question, whose subject is now one of this function's values.
func (m *Machine) Answer(q Question) *sym.Value {
	switch q.Topic {
	case AskField:
		return m.Field(q.Of, q.Member, q.Type)
	case AskWhole:
		return m.Snapshot(q.Of)
	case AskOpen:
		return m.Open(q.Of)
	case AskContext:
		return m.ContextValue(q.Of, q.Member.Name)
	case AskLasting:
		return sym.NewBool(logic.Of(m.outlivesCalls(q.Of, map[*sym.Value]bool{})))
	case AskNode:
		source := m.sourceOf(m.Representative(q.Of))
		return &sym.Value{Kind: sym.Symbol, Source: &sym.Source{Node: source.Node, LeftToCallers: source.LeftToCallers}}
	}
	return m.Ambient()
}

// ask puts a question to the caller once. Name tells it from others about the same input.
func (m *Machine) ask(q Question, name string) *sym.Value {
	return remember(q.Of, name, func() *sym.Value { return m.Boundary.Ask(q) })
}

func remember(v *sym.Value, name string, compute func() *sym.Value) *sym.Value {
	part := v.Parts[name]
	if part == nil {
		if part = compute(); v.Parts == nil {
			v.Parts = map[string]*sym.Value{}
		}
		v.Parts[name] = part
	}
	return part
}

// Ambient returns a pointer to the state that belongs to the whole run and not
// to one function, such as the middleware that is left. Libraries name its fields.
func (m *Machine) Ambient() *sym.Value {
	if m.ambient == nil && m.Boundary != nil {
		m.ambient = m.Boundary.Ask(Question{Topic: AskAmbient})
	}
	if m.ambient == nil {
		m.ambient = m.NewVariable("")
	}
	return m.ambient
}

var noSource = &sym.Source{}

// sourceOf returns a source that says where the wiring knows a value.
func (m *Machine) sourceOf(v *sym.Value) *sym.Source {
	if v.Kind != sym.Symbol || v.Type == ContextType {
		return noSource
	}
	// The wiring of a container is that of its contents.
	holder := v
	for holder.Source.Parent != nil && holder.Source.Member.Owner == "" && holder.Source.Parent.Kind == sym.Symbol {
		holder = holder.Source.Parent
	}
	if holder.IsInput() && v.Source.Node == (link.Node{}) {
		return m.ask(Question{Topic: AskNode, Of: holder}, "?node").Source
	}
	return v.Source
}

// NodeOf returns where the wiring knows a value; it is zero if it does not.
func (m *Machine) NodeOf(v *sym.Value) link.Node { return m.sourceOf(v).Node }

// outlivesCalls recognises a service or a package-level variable, a part of one, and a struct that only holds some.
func (m *Machine) outlivesCalls(v *sym.Value, seen map[*sym.Value]bool) bool {
	if v = m.Concrete(v); seen[v] {
		return true
	}
	switch seen[v] = true; v.Kind {
	case sym.Pointer:
		return m.outlivesCalls(m.Read(v.Cell), seen)
	case sym.Record:
		isLocal := func(name string) bool { return !m.outlivesCalls(v.Fields[name], seen) }
		return m.outlivesCalls(v.Args[0], seen) || !slices.ContainsFunc(v.FieldNames(), isLocal)
	case sym.Symbol:
		if owner := v.Owner(); !v.Source.Lasting && owner.IsInput() && m.Mode == Caller {
			return m.ask(Question{Topic: AskLasting, Of: owner}, "?lasting").Cond == logic.True
		}
		return v.Source.Lasting
	}
	delete(seen, v)
	return false
}

// isWirable reports whether a value is one that the program put somewhere earlier.
func isWirable(v *sym.Value) bool {
	return v.Kind == sym.Symbol && !v.From(sym.FromDelivery|sym.FromFresh)
}

// Wired is all that the program puts in a value whose making was not seen.
func (m *Machine) Wired(v *sym.Value) *link.Wired {
	if !isWirable(v) || m.NodeOf(v) == (link.Node{}) {
		return link.Unwired
	}
	return m.Program.Wired(m.NodeOf(v))
}

// Behaviour is Wired for the functions and types alone.
func (m *Machine) Behaviour(v *sym.Value) *link.Wired {
	if !isWirable(v) || m.NodeOf(v) == (link.Node{}) {
		return link.Unwired
	}
	return m.Program.Behaviour(m.NodeOf(v))
}

// IsRemote reports whether a value is, or is a part of, one that another function holds.
func IsRemote(v *sym.Value) bool { return v.Owner().Foreign() != nil }

// Computation makes a value from its operands.
type Computation func(m *Machine, operands []*sym.Value) *sym.Value

// Postpone returns a symbol for a value that needs its operands in view. The
// computation is run when they are, and must not depend on this machine.
func (m *Machine) Postpone(origins sym.Origin, typ ir.Type, compute Computation, operands ...*sym.Value) *sym.Value {
	v := m.Symbol(origins, typ)
	v.Args, v.Source.Foreign = operands, &sym.Foreign{Call: postponed, Derived: true}
	if m.Pending == nil {
		m.Pending = map[*sym.Value]Computation{}
	}
	m.Pending[v] = compute
	return v
}

// postponed stands for the call of a value in Pending, which is as little in view as a callee's.
const postponed = -1
