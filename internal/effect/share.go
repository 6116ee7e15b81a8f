package effect

import (
	"hash/maphash"
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Expanding every call on every chain of calls would take time that doubles with
// each layer. So a function with several acting calls is expanded once for each
// setting, and the other calls in that setting only add to the condition under
// which it runs. A trace then grows with the call sites, and not with the chains.

// setting is all that can change a verdict on an operation from outside its function.
type setting struct {
	// branch is the handler's own call that leads here, and fork the nearest call
	// among several acting ones. Two calls in one function never share.
	branch, fork *ir.Instr
	// answered is the last call in a function that goes on to answer the request, and so decides what a failure means.
	answered *ir.Instr
	// discarded means that some caller goes on when the call fails.
	discarded               bool
	async, detached, inLoop bool
}

type shareKey struct {
	summary *Summary
	setting
	// steering stands for what it is handed; see steeringOf.
	steering fingerprint
}

func (a *activation) shareKeyOf(c *call, callee *activation) shareKey {
	key := shareKey{summary: c.callee, setting: callee.setting}
	switch {
	case c.comesBack:
		key.setting = setting{branch: key.branch}
	case c.callee.changes || a.focus != nil:
		key.steering = a.steeringOf(c, callee.path)
	default:
		key.fork, key.inLoop, key.steering = nil, false, fingerprint(c.repeats)
	}
	return key
}

func (a *activation) settingOf(c *call) setting {
	s := a.setting
	s.discarded, s.async, s.detached = s.discarded || c.discardsFailure, s.async || c.async && !a.isAwaitedMiddleware(c), s.detached && !c.resumed || c.detached
	// A key is judged against every loop around its call. For a delivery the call site says enough.
	s.inLoop = !a.Mode.Delivers() && (s.inLoop || c.loop != nil && c.loop != a.summary.callersLoop)
	// However many ways lead through the middleware, they end in one run of the handler.
	if a.summary.forks() && c.at.Frame != nil && !a.frame(c.at.Frame).Middleware {
		if s.fork = c.at.Instr; s.branch == nil {
			s.branch, s.discarded = c.at.Instr, false
		}
		if a.Mode.Delivers() && a.summary.answers && !c.callee.answers && c.callee.changes {
			s.answered = c.at.Instr
		}
	}
	return s
}

// isAwaitedMiddleware recognises middleware that runs the rest of the chain in a goroutine and waits for it, as for a timeout.
func (a *activation) isAwaitedMiddleware(c *call) bool {
	waits := func(op *sym.Op) bool { return op.Kind == sym.Wait && !op.Async }
	return c.at.Frame != nil && a.frame(c.at.Frame).Middleware && slices.ContainsFunc(a.summary.Ops[c.after:], waits)
}

// steeringOf fingerprints what a call passes that can change a verdict inside
// it: flags, errors, constants, and whether data is fresh.
func (a *activation) steeringOf(c *call, path logic.Lit) fingerprint {
	type steering struct {
		slot  int
		truth logic.Lit
		value *sym.Value
		sketch
	}
	var p printer
	for slot, actual := range c.actuals {
		s := steering{slot: slot, sketch: a.sketchOf(actual)}
		if path != logic.False && slices.Contains(c.steering, int32(slot)) {
			if v := a.valueOn(path, actual); v.Kind == sym.Bool {
				s.truth = a.m.OnPath(path, v.Cond)
			} else if v.Kind == sym.Choice && v.From(sym.FromError) {
				s.value, a.steeredBy = v, append(a.steeredBy, v)
			}
		}
		p.mix(maphash.Comparable(seed, s))
	}
	return p.sum
}

// sketch is what can be seen of a value without carrying it into the trace.
type sketch struct {
	constant string
	isFresh  bool
}

func (a *activation) sketchOf(v *sym.Value) (s sketch) {
	for v = v.Unboxed(); v.IsInput() && !a.call.comesBack; v = v.Unboxed() {
		a, v = a.across(0, v.Source.Foreign.Slot)
	}
	if v.Kind == sym.Text || v.Kind == sym.Bool {
		s.constant, _ = v.Constant()
	}
	// Rows are stamped everywhere, and no key is a time as such.
	s.isFresh = v.IsFresh() && v.Kind != sym.Record && v.Kind != sym.Collection && v.Type != ir.TimeType
	return s
}

// joinedTransaction stands for the transactions that the calls of a shared activation pass in one slot.
func (a *activation) joinedTransaction(slot int32) *sym.Op {
	joined := &sym.Op{Kind: sym.Begin}
	a.unsettled = append(a.unsettled, func() {
		for _, w := range a.ways {
			if w.call.comesBack {
				continue
			}
			if tx := w.caller.op(w.call.actuals[slot].Tx); tx != nil {
				joined.Joins = append(joined.Joins, sym.Join{When: w.taken(), Tx: tx})
			}
		}
	})
	return joined
}
