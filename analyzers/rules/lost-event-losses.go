package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// lossKind says how a delivery is lost.
type lossKind int

const (
	markedFirst lossKind = iota // it is marked done before work that can fail
	swallowed                   // a failure is answered with a 2xx
	detached                    // the work runs after the answer
)

// loss is a failure after which a delivery is never processed.
type loss struct {
	kind lossKind
	// work is what fails, and marker what says that it is done.
	work, marker *sym.Op
}

type lossSearch struct {
	*delivery.Entry
	// work lists the effects that change a store or a provider.
	work   []*delivery.Effect
	workOf map[*sym.Op]*delivery.Effect
	losses []loss
	// reported is the condition of the branches that have a loss.
	reported logic.Lit
}

// lossesOf lists the ways in which an entry loses a delivery, one for each branch.
func lossesOf(e *delivery.Entry) []loss {
	s := &lossSearch{Entry: e, workOf: map[*sym.Op]*delivery.Effect{}}
	for _, effect := range e.Effects {
		if isStoredWork(effect) {
			s.work, s.workOf[effect.Op] = append(s.work, effect), effect
		}
	}
	for _, effect := range e.Effects {
		if effect.Async && s.isNew(effect.Op) && s.isDetached(effect) && !effect.IsBookkeeping() {
			s.add(loss{kind: detached, work: effect.Op})
		}
	}
	for _, effect := range s.work {
		if marker := s.markedBefore(effect); marker != nil && !effect.IsBookkeeping() {
			s.add(loss{markedFirst, effect.Op, marker})
		}
	}
	for _, op := range e.Ops {
		if s.canLose(op) && s.isNew(op) && s.swallows(op) && (s.workOf[op] == nil || !s.workOf[op].IsBookkeeping()) {
			s.add(loss{kind: swallowed, work: op})
		}
	}
	return s.losses
}

func (s *lossSearch) isNew(op *sym.Op) bool { return !s.Normally(op.When, s.reported) }

func (s *lossSearch) add(l loss) {
	s.losses, s.reported = append(s.losses, l), s.Or(s.reported, l.work.When)
}

func isStoredWork(e *delivery.Effect) bool {
	changesState := e.Op.Kind == sym.StoreAccess || e.Op.Kind == sym.Publish || e.Op.Kind == sym.ProviderCall
	return changesState && !e.InMemory && (e.Kind != delivery.Increment || !e.IsBookkeeping())
}

// movesValue reports whether an effect is work that nobody would call best effort.
func movesValue(e *delivery.Effect) bool {
	return e.Kind == delivery.Increment && !e.Access.Keyed || e.Kind == delivery.Provider && e.Request.Class == catalog.Money
}

// doneBesides is the condition under which some work other than one operation and its marker is stored.
func (s *lossSearch) doneBesides(except, marker *sym.Op) logic.Lit {
	return s.done(except, func(effect *delivery.Effect) bool { return effect.Op != marker })
}

// done is the condition under which some wanted work is stored in a run that reaches another operation.
func (s *lossSearch) done(except *sym.Op, wanted func(*delivery.Effect) bool) logic.Lit {
	var done []logic.Lit
	for _, effect := range s.Effects {
		if effect.Op == except || !wanted(effect) || s.Excludes(except.WhenFirst, effect.When) {
			continue
		}
		// The work of a job may be the message or request that it sends.
		sends := effect.Op.Kind == sym.Post || effect.Op.Kind == sym.Mail || effect.Kind == delivery.Opaque
		sharesFate := s.ShareTransaction(effect.Op, except) && s.Committed(except) == logic.False
		if sends && !s.IsWebhook() && effect.MayPrecede(except) {
			done = append(done, effect.When)
		} else if isStoredWork(effect) && !effect.Async && !sharesFate && !guard.MayBeCache(effect.Op) {
			done = append(done, s.Lasting(effect.Op))
		}
	}
	return s.Any(done...)
}

func (s *lossSearch) isDetached(effect *delivery.Effect) bool {
	isWork := isStoredWork(effect) && !guard.MayBeCache(effect.Op) || effect.Op.Kind == sym.Publish
	waits := func(op *sym.Op) bool { return !op.Async && effect.MayPrecede(op) }
	// A goroutine that acknowledges the message itself is waited for.
	acknowledges := func(op *sym.Op) bool { return op.Async && !s.IsWebhook() && effect.MayPrecede(op) }
	if !isWork || s.Signal != nil && s.Signal.Async || slices.ContainsFunc(s.OfKind(sym.Wait), waits) || slices.ContainsFunc(s.OfKind(sym.Answer), acknowledges) {
		return false
	}
	return s.Normally(effect.WhenFirst, s.Accepted, s.doneBesides(effect.Op, nil).Not())
}

// markedBefore returns the record that keeps a redelivery from work that failed.
func (s *lossSearch) markedBefore(effect *delivery.Effect) *sym.Op {
	if effect.Kind == delivery.Record || guard.MayBeCache(effect.Op) || s.inBatch(effect.Op) || !s.isNew(effect.Op) {
		return nil
	}
	writesFirst := func(other *delivery.Effect) bool {
		return other.IsWrite() && other.Precedes(effect.Op) && !s.Excludes(effect.WhenFirst, other.When)
	}
	if !slices.ContainsFunc(s.Effects, writesFirst) {
		return nil
	}
	g := s.OfFirstWay(effect.Op)
	if g == nil || g.Record == nil || !g.IsCertain() || !g.Record.IsWrite() {
		return nil
	}
	marker := g.Record
	if !marker.Precedes(effect.Op) || s.ShareTransaction(marker, effect.Op) || keepsStatusOf(effect, marker) {
		return nil
	}
	lost := s.All(effect.WhenFirst, s.Lasting(marker), s.releasedAfter(effect.Op, g).Not())
	if !s.IfFails(effect.Op, lost) {
		return nil
	}
	if movesValue(effect) || s.IfFails(effect.Op, lost, s.Refused) {
		return marker
	}
	// A step whose failure the code shrugs off, after other work is stored, is best effort.
	var notWork *sym.Op
	if w := s.workOf[marker]; w != nil && (w.Kind == delivery.Record || marker.Access.Keyed) {
		notWork = marker
	}
	if s.IfFails(effect.Op, lost, s.doneBesides(effect.Op, notWork).Not()) {
		return marker
	}
	return nil
}

// keepsStatusOf recognises a later update in the marker's table, which keeps its
// status and attempts, unless it adds value beside an inserted claim.
func keepsStatusOf(effect *delivery.Effect, marker *sym.Op) bool {
	changesItsRows := effect.IsWrite() && !effect.IsInsert() && effect.Access.Table == marker.Access.Table
	return changesItsRows && (!marker.IsInsert() || !movesValue(effect))
}

// releasedAfter is the condition under which a guard's record may be undone after an operation.
func (s *lossSearch) releasedAfter(failed *sym.Op, g *guard.Guard) (released logic.Lit) {
	marker := g.Record
	for _, op := range slices.Concat(s.OfKind(sym.Unreadable), s.OfKind(sym.Opaque), s.WritesTo(marker.Access.Table)) {
		if !failed.MayPrecede(op) {
			continue
		}
		if len(marker.Access.ConflictWhere) > 0 {
			return logic.True // a status that a redelivery can claim again
		}
		// A new status on a row that every redelivery conflicts with releases nothing, unless the row is an inbox.
		if onlyNotes := op.IsUpdate() && g.Test == marker && marker.IsInsert() && !s.holdsBody(marker); !onlyNotes {
			released = s.Or(released, op.When)
		}
	}
	return released
}

func (s *lossSearch) holdsBody(op *sym.Op) bool {
	return slices.ContainsFunc(op.Data(), func(v *sym.Value) bool {
		v = v.Unboxed()
		isEncoded := v.Kind == sym.Derived && v.From(sym.FromEvent)
		return isEncoded || v.From(sym.FromPayload|sym.FromRequest) || s.Program.Underlying(v.Type) == ir.BytesType
	})
}

// canLose reports whether an operation's failure can matter to the delivery.
func (s *lossSearch) canLose(op *sym.Op) bool {
	usesStore := slices.Contains([]sym.OpKind{sym.StoreAccess, sym.ProviderCall, sym.Commit, sym.Begin, sym.NoChange, sym.Publish}, op.Kind)
	if !usesStore || op.Fails == logic.False || op.Async || s.Accepted == logic.False {
		return false
	}
	isCache := s.InCache(op) || guard.MayBeCache(op) && (op.IsWrite() || !s.IsChecked(op))
	return !isCache && s.IsWork(op) && !s.inBatch(op)
}

// swallows reports whether the failure of an operation leaves work undone and is answered with a 2xx.
func (s *lossSearch) swallows(op *sym.Op) bool {
	accepted := s.All(op.WhenFirst, s.Received, s.Accepted)
	if op.Kind != sym.Commit {
		// A failed statement fails the commit, whose own error is judged in turn.
		accepted = s.And(accepted, s.Committed(op).Not())
	}
	if !s.IfFails(op, accepted) || s.isRetried(op) {
		return false
	}
	if w := s.workOf[op]; w != nil && movesValue(w) {
		return s.IfFails(op, accepted, s.recordedAfter(op).Not())
	}
	// Later work does not make up for a write, unless it is done instead. Earlier work makes it a follow-up.
	done := s.doneBesides(op, nil)
	if w := s.workOf[op]; w != nil && w.Kind != delivery.Record && op.IsWrite() && !op.Access.KeyValue {
		done = s.Or(s.done(op, func(other *delivery.Effect) bool { return other.MayPrecede(op) }), s.recordedAfter(op))
	}
	undone := s.And(accepted, done.Not())
	if !s.IfFails(op, undone) {
		return false
	}
	// A job or a cache may well do without what it failed to read.
	pending := s.pendingAt(op)
	if op.IsRead() && (!s.IsWebhook() || guard.MayBeCache(op)) && s.IfFails(op, op.WhenFirst, pending) {
		return false
	}
	if op.IsRead() {
		undone = s.And(undone, pending.Not())
	}
	// The failure must be the cause: the same delivery would otherwise have done the work.
	return s.Possible(s.And(s.InFailingRun(op, undone), s.InNormalRun(s.And(op.WhenFirst, pending))), nil)
}

// pendingAt is the condition under which some work is still to be stored when an operation runs.
func (s *lossSearch) pendingAt(op *sym.Op) logic.Lit {
	var pending []logic.Lit
	for _, w := range s.work {
		if isLock := w.Access != nil && w.Access.KeyValue && w.Kind != delivery.Increment; isLock {
			continue
		}
		waitsForIt := w.Op == op || op.MayPrecede(w.Op) || op.Kind == sym.Commit && s.ShareTransaction(w.Op, op)
		if isOnlyWork := w.Op == op && len(s.work) == 1; isOnlyWork || waitsForIt && w.Kind != delivery.Record && !w.Async {
			pending = append(pending, w.When)
		}
	}
	return s.Any(pending...)
}

// inBatch reports whether an operation is one item of a job that works through
// stored rows. The row stays there for the next run.
func (s *lossSearch) inBatch(op *sym.Op) bool {
	if s.IsWebhook() || op.Loop == nil || op.Loop.Outer == nil && (s.Signal != nil || op.Loop.Helper) {
		return false
	}
	return op.Kind == sym.Begin || op.Kind == sym.Commit || op.Origins()&sym.FromStore != 0 || op.Origins()&sym.FromDelivery == 0
}

// isRetried reports whether a failure only leads to another attempt in a loop.
func (s *lossSearch) isRetried(op *sym.Op) bool {
	if loop := op.Loop; loop != nil && !loop.Helper && !loop.Unrolled && s.IsWebhook() {
		return s.LeavesOn(loop, op) && !s.IfFails(op, op.When, s.Accepted, loop.Continues.Not())
	}
	return false
}

// recordedAfter is the condition under which a failure is stored for later, as in an inbox.
func (s *lossSearch) recordedAfter(op *sym.Op) (stored logic.Lit) {
	for _, w := range s.work {
		if op.MayPrecede(w.Op) && !s.Excludes(op.WhenFirst, w.When) && !s.RunsWith(op, w.Op) {
			stored = s.Or(stored, w.When)
		}
	}
	return stored
}
