package effect

import (
	"slices"
	"strconv"

	"github.com/idemlint/idemlint/internal/sym"
)

// A price may be computed through thousands of calls, and all that a verdict can
// ask of it is which values went in. This file answers that from the summaries
// alone, once for each, so that a trace need not go down those calls.

// tracked are the origins for which it matters on which paths a value has them.
const tracked = sym.FromFresh | sym.FromContext | sym.FromHeader | sym.FromError | sym.FromMAC

// makeup is what a summary's value is made from.
type makeup struct {
	// inputs lists the function's inputs, or parts of them, and terms those that are only added or subtracted.
	inputs, terms []*sym.Value
	// summed lists the terms that are part of a sum, and not only passed on as they are.
	summed []*sym.Value
	// isComputed means that on some path it is a new value.
	isComputed bool
	// isNested means that other functions help to make it.
	isNested bool
}

func (x *expansion) makeupOf(s *Summary, v *sym.Value) *makeup {
	if known := x.makeups[v]; known != nil {
		return known
	}
	made := keep(&x.makeups, v, &makeup{isComputed: v.IsComputed()})
	switch foreign := v.Foreign(); {
	case v.Owner().IsInput():
		made.inputs, made.terms = []*sym.Value{v}, []*sym.Value{v}
	case foreign != nil && foreign.Call > 0:
		c := s.calls[foreign.Call-1]
		inner := x.makeupOf(c.callee, c.callee.outputs[foreign.Slot])
		for _, input := range inner.inputs {
			isTerm := input.IsInput() && slices.Contains(inner.terms, input)
			made.add(x.makeupOf(s, c.actuals[input.Owner().Source.Foreign.Slot]), isTerm, slices.Contains(inner.summed, input))
		}
		made.isComputed, made.isNested = inner.isComputed, true
	default:
		for part := range v.Operands {
			made.add(x.makeupOf(s, part), v.Kind == sym.Sum || v.Kind == sym.Choice, v.Kind == sym.Sum)
		}
	}
	x.m.Work(1 + len(made.inputs))
	return made
}

func (m *makeup) add(part *makeup, isTerm, isSummed bool) {
	m.inputs, m.isNested = union(m.inputs, part.inputs), m.isNested || part.isNested
	if !isTerm {
		return
	}
	m.terms, m.summed, m.isComputed = union(m.terms, part.terms), union(m.summed, part.summed), m.isComputed || part.isComputed
	if isSummed {
		m.summed = union(m.summed, part.terms)
	}
}

// union leaves both lists as they are, and returns one of them if it can.
func union(a, b []*sym.Value) []*sym.Value {
	if len(a) < len(b) {
		a, b = b, a
	}
	a = slices.Clip(a)
	for _, v := range b {
		if !slices.Contains(a, v) {
			a = append(a, v)
		}
	}
	return a
}

// flatMakeup returns the makeup of a result, or nil where a verdict may need more, or going down costs no more.
func (a *activation) flatMakeup(v *sym.Value) *makeup {
	isData := v.Kind == sym.Choice || v.Kind == sym.Sum || v.Kind == sym.Derived
	needsItsReads := a.summary.acts() && (!a.isBlurred || a.focus.MarksChanges)
	needsItsPaths := v.From(tracked&^sym.FromContext) || v.From(sym.FromContext) && !a.isBlurred
	if !isData || needsItsPaths || needsItsReads {
		return nil
	}
	made := a.makeupOf(a.summary, v)
	if !made.isComputed || !made.isNested && v.Kind != sym.Choice {
		return nil
	}
	return made
}

// flat gives a result as some function of the inputs that it is made from, or nil.
func (a *activation) flat(v *sym.Value) *sym.Value {
	made := a.flatMakeup(v)
	if made == nil {
		return nil
	}
	out := sym.Derive(a.all(made.inputs)...)
	if out.IsFresh() && !a.Mode.Delivers() && !a.isBlurred {
		return nil
	}
	out.Type, out.Text = v.Type, a.summary.Func.ID+strconv.Itoa(slices.Index(a.summary.outputs, v))
	out.Origins |= v.Origins &^ (sym.FromParam | sym.FromEvent | sym.FromPayload | sym.FromLoop) // its inputs have those, if they are true
	if a.summary.acts() {
		out.Loop = a.caller.loop(a.call.loop)
	}
	if len(made.summed) == 0 {
		return out
	}
	return sym.Compose(sym.Sum, append(a.all(made.summed), out)...)
}
