package model

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/trace"
)

// LossKind says how a delivery is lost.
type LossKind int

// The ways to lose a delivery.
const (
	MarkedFirst LossKind = iota // it is marked done before work that can fail
	Swallowed                   // a failure is answered with a 2xx
	Detached                    // the work runs after the answer
)

// Loss is a failure after which a delivery is never processed.
type Loss struct {
	Kind LossKind
	// Work is what fails, and Marker what says that it is done.
	Work, Marker *trace.Op
}

// isStoredWork reports whether an effect changes a store or a provider.
func isStoredWork(e *Effect) bool {
	return !e.InMemory && (e.Op.Kind == trace.StoreAccess || e.Op.Kind == trace.Publish || e.Op.Kind == trace.ProviderCall)
}

// movesValue reports whether an effect is work that nobody would call best effort.
func movesValue(e *Effect) bool {
	return e.Kind == Increment && !e.Access.Keyed || e.Kind == Provider && e.Call.Class == catalog.Money
}

// Losses lists the ways in which the entry loses a delivery, one for each branch.
func (e *Entry) Losses() (losses []Loss) {
	add := func(loss Loss) {
		if !e.IsSideTask(loss.Work) && !slices.ContainsFunc(losses, func(l Loss) bool {
			return statementOf(l.Work) == statementOf(loss.Work) && l.Work.Access != nil || e.possible(nil, l.Work.When, loss.Work.When)
		}) {
			losses = append(losses, loss)
		}
	}
	work := slices.DeleteFunc(slices.Clone(e.Effects), func(effect *Effect) bool { return !isStoredWork(effect) })
	for _, effect := range e.Effects {
		if effect.Async && (isStoredWork(effect) && !isCache(effect.Op) || effect.Op.Kind == trace.Publish) && e.isDetached(effect, work) {
			add(Loss{Kind: Detached, Work: effect.Op})
		}
	}
	for _, effect := range work {
		if marker := e.markedBefore(effect, work); marker != nil {
			add(Loss{MarkedFirst, effect.Op, marker})
		}
	}
	asked := map[statement]bool{}
	for _, op := range e.Ops {
		// In a crowded trace a failure deep down is of a side task, once the first few layers pass theirs on.
		if e.crowded() && (asked[statementOf(op)] || !e.isNear(op)) || e.IsSideTask(op) {
			continue
		}
		if asked[statementOf(op)] = op.Access != nil; e.swallows(op, work) {
			add(Loss{Kind: Swallowed, Work: op})
		}
	}
	return losses
}

// done is the condition under which some work other than one operation is stored.
func (e *Entry) done(work []*Effect, except *trace.Op) logic.Lit {
	done := logic.False
	for _, effect := range e.Effects {
		// The work of a job may be the message or request that it sends.
		if e.Provider == nil && effect.Index < except.Index && (effect.Op.Kind == trace.Post || effect.Op.Kind == trace.Mail || effect.Kind == Opaque) {
			done = e.Or(done, effect.When)
		}
	}
	for _, effect := range work {
		sharesFate := except.Tx != nil && effect.Tx == except.Tx && e.committed[except.Tx] == logic.False
		if effect.Op != except && !effect.Async && !sharesFate && !isCache(effect.Op) {
			done = e.Or(done, e.lasting(effect.Op))
		}
	}
	return done
}

func (e *Entry) isDetached(effect *Effect, work []*Effect) bool {
	if e.Signal != nil && e.Signal.Async || slices.ContainsFunc(e.Ops[effect.Index:], func(op *trace.Op) bool { return op.Kind == trace.Wait && !op.Async }) {
		return false
	}
	// A goroutine that acknowledges the message itself is waited for.
	if e.Provider == nil && slices.ContainsFunc(e.Ops[effect.Index:], func(op *trace.Op) bool { return op.Kind == trace.Answer && op.Async }) {
		return false
	}
	return e.possible(nil, effect.When, e.Accepted, e.done(work, effect.Op).Not())
}

// markedBefore returns the record that keeps a redelivery from work that failed.
func (e *Entry) markedBefore(effect *Effect, work []*Effect) *trace.Op {
	if effect.Kind == Record || isCache(effect.Op) || e.crowded() && !movesValue(effect) || !slices.ContainsFunc(e.Effects, func(other *Effect) bool { return other.Index < effect.Index && isWrite(other.Op) }) {
		return nil
	}
	guard := e.guardOf(effect.Op)
	if guard == nil || guard.Record == nil || guard.Strength == Unreadable || guard.guessed || !isWrite(guard.Record) || e.inBatch(effect.Op) {
		return nil
	}
	marker := guard.Record
	if marker.Index >= effect.Index || marker.Tx != nil && marker.Tx == effect.Tx {
		return nil
	}
	// Later updates in the marker's table keep its status and attempts, unless one adds value beside an inserted claim.
	if isWrite(effect.Op) && effect.Access.Table == marker.Access.Table && effect.Access.Verb != sqltext.Insert && (marker.Access.Verb != sqltext.Insert || !movesValue(effect)) {
		return nil
	}
	released := logic.False
	for _, op := range e.Ops[effect.Index+1:] {
		if op.Kind == trace.Unreadable || op.Kind == trace.Opaque || op.Kind == trace.Skipped || isWrite(op) && op.Access.Table == marker.Access.Table {
			if len(marker.Access.ConflictWhere) > 0 {
				return nil // a status that a redelivery can claim again
			}
			// A new status on a row that every redelivery conflicts with releases nothing, unless the row is an inbox.
			isNote := isWrite(op) && op.Access.Verb == sqltext.Update && guard.Test == marker && marker.Access.Verb == sqltext.Insert && !holdsBody(marker)
			if !isNote {
				released = e.Or(released, op.When)
			}
		}
	}
	lost := e.All(effect.When, e.lasting(marker), released.Not())
	if !e.possible(effect.Op, lost) {
		return nil
	}
	// A step whose failure the code shrugs off, after other work is stored, is best effort.
	others := slices.DeleteFunc(slices.Clone(work), func(w *Effect) bool { return w.Op == marker && (w.Kind == Record || marker.Access.Keyed) })
	if movesValue(effect) || e.possible(effect.Op, lost, e.Refused) || e.possible(effect.Op, lost, e.done(others, effect.Op).Not()) {
		return marker
	}
	return nil
}

func holdsBody(op *trace.Op) bool {
	return slices.ContainsFunc(valuesOf(op), func(v *trace.Value) bool { return v.Origins&(trace.FromPayload|trace.FromRequest) != 0 || v.IsBytes() })
}

// swallows reports whether the failure of an operation leaves work undone and is answered with a 2xx.
func (e *Entry) swallows(op *trace.Op, work []*Effect) bool {
	touchesStore := op.Kind == trace.StoreAccess || op.Kind == trace.ProviderCall || op.Kind == trace.Commit || op.Kind == trace.Begin || op.Kind == trace.Publish
	if !touchesStore || op.Fails == logic.False || op.Async || !e.isWork(op) || isCache(op) && (isWrite(op) || e.checksOn[op.Exists] == nil) || e.inCache(op) || e.logs[statementOf(op)] || e.inBatch(op) || e.Accepted == logic.False {
		return false
	}
	accepted := e.All(op.When, e.received, e.Accepted)
	if op.Kind != trace.Commit {
		// A failed statement fails the commit, whose own error is judged in turn.
		accepted = e.And(accepted, e.committed[op.Tx].Not())
	}
	if !e.possible(op, accepted) {
		return false
	}
	i := slices.IndexFunc(work, func(w *Effect) bool { return w.Op == op })
	if i >= 0 && movesValue(work[i]) {
		return !e.retried(op) && e.possible(op, accepted, e.recorded(op, work).Not())
	}
	pending := logic.False
	for _, w := range work {
		if isLock := w.Access != nil && w.Access.KeyValue && w.Kind != Increment; isLock {
			continue
		}
		if w.Kind != Record && !w.Async && (w.Index >= op.Index || op.Kind == trace.Commit && w.Tx == op.Tx) || w.Op == op && len(work) == 1 {
			pending = e.Or(pending, w.When)
		}
	}
	undone := e.And(accepted, e.done(work, op).Not())
	if !e.possible(op, undone) || e.retried(op) {
		return false
	}
	// A job or a cache may well do without what it failed to read.
	if isRead(op) && (e.Provider == nil || isCache(op)) && e.possible(op, op.When, pending) {
		return false
	}
	// The failure must be the cause: the same delivery would otherwise have done the work.
	return e.Possible(e.And(e.Assuming(e.given(op))(undone), e.smooth(e.And(op.When, pending))), nil)
}

// inBatch reports whether an operation is one item of a job that works through
// stored rows. The row stays there for the next run.
func (e *Entry) inBatch(op *trace.Op) bool {
	if e.Provider != nil || op.Loop == nil || op.Loop.Outer == nil && (e.Signal != nil || op.Loop.Helper) {
		return false
	}
	return op.Kind == trace.Begin || op.Kind == trace.Commit || dataOf(op)&trace.FromStore != 0 || dataOf(op)&trace.FromDelivery == 0
}

// retried reports whether a failure only leads to another attempt in a loop.
func (e *Entry) retried(op *trace.Op) bool {
	return op.Loop != nil && !op.Loop.Helper && !op.Loop.Unrolled && e.Provider != nil && e.LeavesOn(op.Loop, op) && !e.possible(op, op.When, e.Accepted, op.Loop.Continues.Not())
}

// recorded is the condition under which a failure is stored for later, as in an inbox.
func (e *Entry) recorded(op *trace.Op, work []*Effect) logic.Lit {
	stored := logic.False
	for _, w := range work {
		if w.Index > op.Index && !e.possible(nil, w.When, op.When) {
			stored = e.Or(stored, w.When)
		}
	}
	return stored
}
