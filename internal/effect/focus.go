package effect

import (
	"slices"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// Focus picks the calls that a partial trace expands. The others give their
// values, but no operations, and whether they succeed is left open. So such a
// trace has every path to a wanted operation that the whole one has, and more.
type Focus struct {
	// Wants reports whether an operation of a summary is wanted, wherever it is called from.
	Wants func(*sym.Op) bool
	// Follows reports whether all the ways to operations in a function are wanted, and Skips that none are.
	Follows, Skips func(*ir.Func) bool
	// MarksChanges gives an Opaque operation to each call that is left out and changes something,
	// or a Mail if that is all it does.
	MarksChanges bool
	// IsTrail goes with MarksChanges. A call with no results gets no mark if it changes nothing but such operations.
	IsTrail func(*sym.Op) bool
}

// ExpandTowards gives a partial trace of a root.
func (e *Evaluated) ExpandTowards(focus Focus) *Trace { return e.expand(&focus) }

// follows reports whether a call is expanded. Middleware that has returned before the handler runs is still on the way to it.
func (a *activation) follows(c *call) bool {
	return a.isInFocus(c.callee) || a.isMiddleware(c)
}

func (a *activation) isMiddleware(c *call) bool {
	return a.isInChain(c) && len(c.callee.Func.Results) == 0 && a.Program.TakesRequest(c.callee.Func)
}

// isInChain reports whether a router or middleware makes a call.
func (a *activation) isInChain(c *call) bool {
	return a.Routed && (c.at.Frame == nil || a.frame(c.at.Frame).Middleware)
}

func (x *expansion) isInFocus(s *Summary) bool {
	if x.focus == nil {
		return true
	}
	inFocus, ok := x.inFocus[s]
	if ok {
		return inFocus
	}
	keep(&x.inFocus, s, false)
	leadsThere := func(c *call) bool { return c.callee.acts() && x.isInFocus(c.callee) }
	return keep(&x.inFocus, s, slices.ContainsFunc(s.inlined, x.focus.Follows) || slices.ContainsFunc(s.Ops, x.focus.Wants) ||
		!x.focus.Skips(s.Func) && slices.ContainsFunc(s.calls, leadsThere))
}

// blurs reports whether the conditions of a call that is not expanded are left
// open. A helper that only reads an error or a flag keeps them.
func (a *activation) blurs(c *call) bool {
	return a.focus != nil && (a.isBlurred || (c.callee.acts() || len(c.steering) == 0) && !a.isMiddleware(c))
}

// leavesOpen reports whether a partial trace does without a test, because that is of a computed number
// or a library's value. Its outcome would be open anyway, and what went into it may be most of a program.
func (a *activation) leavesOpen(test *eval.Atom) bool {
	return a.focus != nil && !a.focus.MarksChanges && slices.ContainsFunc(test.Operands, a.isOnlyComputed)
}

func (a *activation) isOnlyComputed(v *sym.Value) bool {
	for foreign := v.Foreign(); foreign != nil && foreign.Call >= 0; foreign = v.Foreign() {
		if v.IsInput() && (a.call.comesBack || a.isShared && a.summary.isRecursive) {
			return false // it may lead back to itself
		}
		a, v = a.across(foreign.Call, foreign.Slot)
	}
	mayBeKey := v.Kind != sym.Sum && (v.Type == "" || a.Program.Underlying(v.Type.Deref()) == ir.StringType)
	return v.IsComputed() && !v.From(sym.FromError) && !mayBeKey
}

// simplifies reports whether output may give other than the result's translation.
func (a *activation) simplifies(result *sym.Value) bool {
	return a.isBlurred && (result.Kind == sym.Bool || result.Origins == sym.FromError) || a.flatMakeup(result) != nil
}

// output translates a result. A blurred test still rests on what the function was handed.
func (a *activation) output(v *sym.Value) *sym.Value {
	switch {
	case !a.isBlurred:
	case v.Kind == sym.Bool && a.focus.MarksChanges && !a.summary.acts():
		return sym.NewBool(a.m.Truth(sym.Derive(a.caller.all(a.call.actuals)...)))
	case v.Kind == sym.Bool:
		return sym.NewBool(a.m.Atom())
	case v.Origins == sym.FromError:
		return a.m.Symbol(sym.FromError, ir.ErrorType)
	}
	if a.known(v) == nil {
		if flat := a.flat(v); flat != nil {
			return a.remember(v, flat)
		}
	}
	return a.value(v)
}

func (a *activation) markChange(c *call) {
	isWork := func(op *sym.Op) bool { return !op.OnlyReads() && !a.focus.IsTrail(op) }
	if len(c.callee.Func.Results) == 0 && !c.callee.isRecursive && !c.callee.AnyOp(isWork) {
		return
	}
	op := &sym.Op{Kind: sym.Opaque, Place: c.at, When: c.when, Value: sym.Derive(c.actuals...), Text: link.Short(c.callee.Func.ID)}
	if c.callee.onlyMails {
		op.Kind = sym.Mail
	}
	a.Ops = append(a.Ops, a.op(op))
}
