package server

import (
	"slices"

	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// A handover gives the response writer to code that is not in view. That code may
// answer with any status, so the run is no longer known to end in a 200.

// HandOver records what a call to an unknown library may do to the response.
func HandOver(c *eval.Call) {
	if !c.Mode.Delivers() {
		return
	}
	args := c.AllArgs()
	isHanded := slices.ContainsFunc(args, func(v *sym.Value) bool { return canAnswer(c.Machine, v) })
	if !isHanded && (c.Receiver == nil || !wrapsWriter(c.Machine, c.Receiver)) {
		return
	}
	// A function that returns data wraps the writer or reads from it.
	isProcedure := c.Results == "" || c.Results == ir.ErrorType
	if status := statusAmong(args); status != nil {
		answer(c.Machine, status)
	} else if isProcedure {
		c.Emit(&sym.Op{Kind: sym.Answer, Text: link.Short(c.ID), Value: c.Symbol(sym.FromUnknown, ir.IntType)})
	}
}

// canAnswer recognises a response writer, and a framework's context that holds one.
// A context inside an interface is passed only for its deadline and its values.
func canAnswer(m *eval.Machine, v *sym.Value) bool {
	v = m.Representative(v)
	if known := m.Program.Meaning(m.TypeOf(v)); known != nil && known.Answers {
		return v.Kind != sym.Box
	}
	return isWriter(m, v)
}

// isWriter also recognises the program's own writers, and a library's that wraps one.
func isWriter(m *eval.Machine, v *sym.Value) bool {
	hasWriterMethod := func(typ ir.Type) bool { return m.Program.Method(typ, writeHeader) != nil }
	return IsResponseWriter(m.Concrete(v)) || hasWriterMethod(m.TypeOf(v)) || wrapsWriter(m, v)
}

// wrapsWriter recognises an object that a library made around the writer, at the end of any chain of its methods.
func wrapsWriter(m *eval.Machine, v *sym.Value) bool {
	for v = m.Concrete(v); v.Kind == sym.Derived && len(v.Args) > 0; v = m.Concrete(v.Args[0]) {
		typ := m.Program.Underlying(v.Type)
		if isObject := v.Type.Package() != "" && !typ.IsBasic() && !typ.IsMap(); !isObject {
			return false
		}
		if slices.ContainsFunc(v.Args, func(arg *sym.Value) bool { return IsResponseWriter(m.Concrete(arg)) }) {
			return true
		}
	}
	return false
}

// isHandover reports whether an operation may answer with a status that is not in view.
func isHandover(t *effect.Trace, op *sym.Op) bool {
	if op.Kind == sym.Opaque {
		return slices.ContainsFunc(op.Value.Args, func(v *sym.Value) bool { return canAnswer(t.Machine, v) })
	}
	return op.Kind == sym.Answer && op.Text != ""
}

// preparations finds the handovers after which a normal run goes on to its work.
// They set headers or cookies: the answer is still to come.
func preparations(t *effect.Trace) map[*sym.Op]bool {
	found := map[*sym.Op]bool{}
	var later []logic.Lit
	for _, op := range slices.Backward(t.Ops) {
		switch {
		case isHandover(t, op):
			later = []logic.Lit{t.Any(later...)}
			found[op] = t.Possible(t.And(op.When, later[0]), t.Normal)
		case op.Fails != logic.False && !op.Async && !op.InMemory:
			later = append(later, op.When)
		}
	}
	return found
}
