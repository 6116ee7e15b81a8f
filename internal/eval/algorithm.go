package eval

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// OnlyComputes reports whether a call is of an algorithm, and hands it no function
// that acts. Following one through all the shapes of its data would not end.
func (m *Machine) OnlyComputes(fn *ir.Func, args []*sym.Value) bool {
	acts := func(v *sym.Value) bool {
		if v.Kind != sym.Function {
			return false
		}
		callback := m.Program.Func(v.Member().ID())
		return callback != nil && m.Program.ReachOf(callback).Acts
	}
	return m.Program.IsAlgorithm(fn) && !slices.ContainsFunc(args, func(arg *sym.Value) bool {
		return arg != nil && slices.ContainsFunc(m.Leaves(arg), acts)
	})
}

// Compute is a call that is not followed. Its results, and whatever is blank in the
// memory that it is handed, become some function of its arguments.
func (m *Machine) Compute(fn *ir.Func, args []*sym.Value) *sym.Value {
	args = slices.DeleteFunc(slices.Clone(args), func(arg *sym.Value) bool { return arg == nil })
	call := m.Recall(&sym.Step{ID: fn.ID, Args: args, Signature: sym.Signature{Results: fn.ResultType()}})
	from := append(call.Data(), m.Symbol(sym.FromUnknown, ""))
	if m.Program.ReachOf(fn).Acts {
		m.Emit(&sym.Op{Kind: sym.Opaque, Text: link.Short(fn.ID), Value: sym.Derive(from...)})
	}
	for _, arg := range args {
		m.Disturb(arg, sym.Derive(from...))
	}
	m.RunCallbacks(args, nil)
	return call.Make(func(typ ir.Type) *sym.Value {
		if typ == ir.ErrorType {
			return m.UnknownError()
		}
		return call.Derive(typ, from)
	})
}
