package effect

import (
	"slices"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Trace is what one function does, with all that it calls. Its Ops are in
// program order, and its values hold no pointers and no placeholders.
// It is not safe for concurrent use.
type Trace struct {
	*eval.Machine
	Root *ir.Func
	// Routed means that the root was reached through a route's middleware.
	Routed bool
	// Returns is the condition under which the root returns, and Results what it returns.
	Returns logic.Lit
	Results []*sym.Value
	// Succeeds is Returns, with a nil error if the root has one.
	Succeeds logic.Lit
	// Accepted is the condition under which a delivery is answered with a 2xx or
	// acknowledged, and Refused that under which it is not. Where the answer
	// cannot be read, neither holds. The library models work them out.
	Accepted, Refused logic.Lit
	// Dropped is the part of Accepted in which a job's error tells its queue not to try again.
	Dropped logic.Lit

	summary *Summary
	funcs   map[*ir.Func]bool
	origins map[*sym.Op]origin
}

// origin is where in the summaries an operation of a trace comes from.
type origin struct {
	in *activation
	op *sym.Op
}

// ending is how a root ends, in the terms of its summary.
type ending struct {
	returns logic.Lit
	results []*sym.Value
}

// Summary is the root's, from which the trace was expanded.
func (t *Trace) Summary() *Summary { return t.summary }

// Funcs returns the functions that the trace ran.
func (t *Trace) Funcs() map[*ir.Func]bool {
	if t.funcs == nil {
		t.funcs = t.summary.Funcs()
	}
	return t.funcs
}

// Entered reports whether the trace ran a function.
func (t *Trace) Entered(fn *ir.Func) bool { return t.Funcs()[fn] }

// Drop removes operations, and numbers the others.
func (t *Trace) Drop(unwanted func(*sym.Op) bool) {
	t.Ops = slices.DeleteFunc(t.Ops, unwanted)
	for i, op := range t.Ops {
		op.Index = i
	}
}

// Has reports whether the trace has an operation of a kind.
func (t *Trace) Has(kind sym.OpKind) bool {
	return t.First(func(op *sym.Op) bool { return op.Kind == kind }) != nil
}

// First returns the first operation that passes a test, or nil.
func (t *Trace) First(test func(*sym.Op) bool) *sym.Op {
	if i := slices.IndexFunc(t.Ops, test); i >= 0 {
		return t.Ops[i]
	}
	return nil
}

// Inputs lists the symbols of an origin in a value, each with the condition
// under which it is there.
func (t *Trace) Inputs(v *sym.Value, origin sym.Origin) []sym.Alternative {
	isInput := func(v *sym.Value) bool {
		// A part of a fresh value is fresh through its parent, or through the key that picked it.
		return v.Kind == sym.Symbol && v.From(origin) && (origin != sym.FromFresh || v.Source.Parent == nil)
	}
	found := t.Reach(v, func(v *sym.Value) []*sym.Value {
		if !v.From(origin) || isInput(v) {
			return nil
		}
		return slices.Collect(v.Operands)
	})
	return slices.DeleteFunc(found, func(alt sym.Alternative) bool { return !isInput(alt.Value) })
}

// Way returns the place of an operation, along a chain of calls whose condition
// is wanted. That differs from its Place only if several calls share the operation.
func (t *Trace) Way(op *sym.Op, wanted func(logic.Lit) bool) sym.Place {
	from, ok := t.origins[op]
	if !ok || op.Place.Frame == nil {
		return op.Place
	}
	return from.in.retrace(from.op.Place, wanted)
}

func (a *activation) retrace(p sym.Place, wanted func(logic.Lit) bool) sym.Place {
	if !a.hasOtherWays() || p.Frame == nil {
		return a.place(p)
	}
	// What happens inside a shared call is the same on each way, so only the ways themselves are asked about.
	chosen := a.ways[0]
	if len(a.ways) > 1 {
		chosen = a.ways[max(0, slices.IndexFunc(a.ways, func(w way) bool { return wanted(w.taken()) }))]
	}
	caller := chosen.caller.retrace(chosen.call.at, wanted)
	for _, step := range p.Path() {
		caller = sym.Place{Frame: a.newFrame(step.Frame, caller), Instr: step.Instr}
	}
	return caller
}

func (a *activation) hasOtherWays() bool {
	for ; a.caller != nil; a = a.caller {
		if len(a.ways) > 1 {
			return true
		}
	}
	return false
}

// PlainlyFailsRoot reports whether each function on the way to an operation is shown to return an error when that
// fails. Holds is as for Dropping. This asks one small question, where the whole trace would make a hard one.
func (t *Trace) PlainlyFailsRoot(op *sym.Op, holds func(logic.Lit) bool) bool {
	from, ok := t.origins[op]
	if !ok || !from.in.summary.Func.ReturnsError() {
		return false
	}
	for a := from.in; a.caller != nil; a = a.caller {
		if !a.call.passesFailureOn {
			return false
		}
	}
	return !holds(t.And(from.in.condition(from.op.When), from.in.condition(from.in.summary.succeeds)))
}

// Dropping returns the innermost call on the way to an operation whose function
// can succeed in a run that holds: one in which the operation fails, say.
func (t *Trace) Dropping(op *sym.Op, holds func(logic.Lit) bool) sym.Place {
	from, ok := t.origins[op]
	if !ok || from.op.Place.Frame == nil {
		return op.Place
	}
	a, place, reached := from.in, from.op.Place, from.in.condition(from.op.When)
	var discarding *way // the innermost call whose caller can succeed although it fails
	for isShownToFail := false; a.caller != nil && a.call.at.Frame != nil; {
		if !isShownToFail && holds(t.And(reached, a.condition(a.summary.succeeds))) {
			break
		}
		if discarding == nil && a.call.discardsFailure && a.caller.summary.Func.ReturnsError() {
			discarding = &a.way
		}
		isShownToFail = a.call.passesFailureOn
		a, place, reached = a.caller, a.call.at, t.And(a.caller.condition(a.call.when), reached)
	}
	// Of the ways that share an operation, the first may be one that no run takes. Then only the code can tell.
	if discarding != nil && !holds(reached) {
		a, place = discarding.caller, discarding.call.at
	}
	place = a.place(place)
	// A function that ran inside its caller has no summary to ask, and is taken to pass its error on.
	depth := place.Frame.Depth
	for _, step := range slices.Backward(place.Path()) {
		if depth = step.Frame.Depth; step.Frame.Func == a.summary.Func || !step.Frame.Func.ReturnsError() {
			break
		}
	}
	if place.Path()[depth].Frame.Middleware || place.Path()[depth].Frame.Func.Generated() {
		return op.Place.Blamed()
	}
	return place.Path()[depth]
}
