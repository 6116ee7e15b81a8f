package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the failures that are answered with success.

func (s *lossSearch) findSwallowed(op *sym.Op) {
	if !s.canLose(op) || s.PlainlyFails(op) || !s.Normally(op.WhenFirst) {
		return
	}
	line, effect := s.DroppedAt(op), s.workOf[op]
	if !s.isUntried(line, op) || !s.IfFails(op, s.acceptedAfter(op)) {
		return
	}
	s.tried.cover(s.pairOf(line, op), op)
	if s.storesDefault(op) {
		s.add(loss{kind: takenForEmpty, work: op, at: line})
		return
	}
	if !s.swallows(op) {
		return
	}
	if isExcused := effect != nil && (effect.IsBookkeeping() || s.isBehindReportedMark(effect)); !isExcused {
		s.add(loss{kind: swallowed, work: op, at: line, isFollowUp: effect != nil && effect.IsFollowUp()})
	}
}

// isBehindReportedMark recognises work that no retry would reach. The mark's finding says to return its error too.
func (s *lossSearch) isBehindReportedMark(effect *delivery.Effect) bool {
	isReported := func(record *sym.Op) bool { return !s.isNew(s.SiteOf(record, record.Place), effect.Op) }
	g := s.markBefore(effect, isReported)
	return g != nil && isReported(g.Record)
}

// canLose reports whether an operation's failure can matter to the delivery.
func (s *lossSearch) canLose(op *sym.Op) bool {
	usesStore := slices.Contains([]sym.OpKind{sym.StoreAccess, sym.ProviderCall, sym.Commit, sym.Begin, sym.NoChange, sym.Publish, sym.Lock}, op.Kind)
	if !usesStore || op.Fails == logic.False || op.Async || s.Accepted == logic.False {
		return false
	}
	isCache := s.InCache(op) || guard.MayBeCache(op) && (op.IsWrite() || !s.IsChecked(op)) && !s.setsKeyForGood(op)
	return !isCache && s.IsWork(op) && !s.inBatch(op) && !s.settlesClaim(op) && (s.workOf[op] != nil || !s.SeedsDefaults(op))
}

// setsKeyForGood recognises a key that is named by the event's content and never expires. With no other work, it is the work.
func (s *lossSearch) setsKeyForGood(op *sym.Op) bool {
	return s.IsWebhook() && guard.MayBeCache(op) && op.IsInsert() && op.Lifetime == 0 && op.Origins()&sym.FromPayload != 0
}

// settlesClaim recognises the delete of a row that the same run inserted to claim the delivery, or a note on it.
func (s *lossSearch) settlesClaim(op *sym.Op) bool {
	onlyNotes := op.IsUpdate() && op.Origins()&(sym.FromPayload|sym.FromStore|sym.FromProvider) == 0 && !sym.AnyAdditive(op.Access.Set)
	return (op.IsDelete() || onlyNotes) && slices.ContainsFunc(s.WritesTo(op.Access.Table), func(claim *sym.Op) bool {
		return claim.IsInsert() && claim.Precedes(op) && s.IsChecked(claim)
	})
}

// closesClaimOfEvent recognises a note of status on an event's own row, or its release.
// A row that holds the event is an inbox, where a status may bring another try.
func (s *lossSearch) closesClaimOfEvent(op *sym.Op) bool {
	if !op.IsUpdate() && !op.IsDelete() || !slices.ContainsFunc(s.Tables.KeyOf(op), s.IsEventsID) || !s.settlesClaim(op) {
		return false
	}
	return !slices.ContainsFunc(s.WritesTo(op.Access.Table), func(claim *sym.Op) bool { return claim.IsInsert() && s.holdsBody(claim) })
}

// acceptedAfter is the condition under which a delivery that reaches an operation is answered with a 2xx.
func (s *lossSearch) acceptedAfter(op *sym.Op) logic.Lit {
	return s.All(op.WhenFirst, s.Received, s.accepted)
}

// onlyNotesCall recognises a write of what a provider answered. The work was the call, which a retry would repeat.
func (s *lossSearch) onlyNotesCall(op *sym.Op) bool {
	isAnswer := func(v *sym.Value) bool { return v.Source != nil && v.Source.Op != nil && v.Source.Op.WritesProvider() }
	return op.IsUpdate() && !slices.ContainsFunc(op.Access.Set, func(set sym.Assignment) bool {
		return set.Value.Origins != sym.FromFresh && !set.Value.Contains(sym.FromProvider, isAnswer)
	})
}

// swallows reports whether the failure of an operation, which may be answered with a 2xx, leaves work undone.
func (s *lossSearch) swallows(op *sym.Op) bool {
	accepted := s.acceptedAfter(op)
	if s.isRetried(op) || op.Origins()&sym.FromProvider != 0 && s.onlyNotesCall(op) {
		return false
	}
	if op.Kind == sym.Begin && s.isUsedAfterFailure(op) || s.onlyMarksEarlierWork(op) {
		return false
	}
	w := s.workOf[op]
	if w != nil && (movesValue(w) || startsJob(op)) {
		return s.IfFails(op, accepted, s.recordedAfter(op).Not())
	}
	if w != nil && s.hasFallback(w) {
		return false
	}
	// No other work makes up for a write, unless it is done instead.
	var done logic.Lit
	if w != nil && w.Kind != delivery.Record && op.IsWrite() && !op.Access.KeyValue {
		done = s.Or(s.recordedAfter(op), s.foundAfterFailure(op))
	} else {
		done = s.doneBesides(op, nil)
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
		if !s.rulesOutWork(op) && s.isFollowedByLookup(op) {
			return false
		}
		undone = s.All(undone, pending.Not(), s.foundInstead(op).Not())
	}
	// The failure must be the cause: the same delivery would otherwise have done the work.
	return s.Possible(s.And(s.InFailingRun(op, undone), s.InNormalRun(s.And(op.WhenFirst, pending))), nil)
}

// isUsedAfterFailure recognises a transaction that is used although it did not begin. Its first statement then fails, and is judged.
func (s *lossSearch) isUsedAfterFailure(begin *sym.Op) bool {
	return slices.ContainsFunc(s.OfKind(sym.StoreAccess), func(op *sym.Op) bool { return op.Tx == begin && s.IfFails(begin, begin.WhenFirst, op.When) })
}

// onlyMarksEarlierWork recognises a row that holds nothing but the key by which a repeat of earlier work is turned away.
func (s *lossSearch) onlyMarksEarlierWork(op *sym.Op) bool {
	if !op.IsInsert() || op.Tx != nil {
		return false
	}
	return slices.ContainsFunc(s.OfKind(sym.StoreAccess), func(lookup *sym.Op) bool {
		if !lookup.IsRead() || lookup.Access.Table != op.Access.Table || !lookup.MayPrecede(op) {
			return false
		}
		key := sym.Derive(s.Tables.KeyOf(lookup)...)
		isOtherData := func(v *sym.Value) bool {
			return v.From(sym.FromDelivery|sym.FromStore|sym.FromProvider) && !key.Holds(v)
		}
		isGuardedWork := func(effect *delivery.Effect) bool {
			return effect.Kind.NeedsGuard() && effect.Precedes(op) && lookup.Precedes(effect.Op) && s.RunsWith(op, effect.Op) && !s.Normally(effect.When, lookup.When, lookup.Exists) && !guard.MayBeCache(effect.Op)
		}
		isOfDelivery := !s.IsWebhook() || slices.ContainsFunc(key.Sources(), s.IsEventsID)
		return isOfDelivery && !slices.ContainsFunc(sym.Derive(op.Data()...).Sources(), isOtherData) && slices.ContainsFunc(s.Effects, isGuardedWork)
	})
}

// rulesOutWork reports whether a failed read closes the way to some later work, as against changing a detail of it.
func (s *lossSearch) rulesOutWork(read *sym.Op) bool {
	return slices.ContainsFunc(s.work, func(w *delivery.Effect) bool {
		return read.MayPrecede(w.Op) && s.Normally(read.WhenFirst, w.When) && !s.IfFails(read, read.WhenFirst, w.When)
	})
}

// laterLookups lists the reads of an operation's table that come after it.
func (s *lossSearch) laterLookups(read *sym.Op) []*sym.Op {
	return slices.DeleteFunc(slices.Clone(s.OfKind(sym.StoreAccess)), func(other *sym.Op) bool {
		return !other.IsRead() || other.Access.Table != read.Access.Table || !read.Precedes(other)
	})
}

// isFollowedByLookup reports whether a read's table is asked again once that read has failed.
func (s *lossSearch) isFollowedByLookup(read *sym.Op) bool {
	return slices.ContainsFunc(s.laterLookups(read), func(other *sym.Op) bool { return s.IfFails(read, read.WhenFirst, other.When) })
}

// foundInstead is the condition under which another lookup finds the row that a read did not.
func (s *lossSearch) foundInstead(read *sym.Op) (found logic.Lit) {
	for _, other := range s.laterLookups(read) {
		if !s.Normally(read.WhenFirst, read.Exists, other.When) {
			found = s.Or(found, s.And(other.When, other.Exists))
		}
	}
	return found
}

// foundAfterFailure is the condition under which a lookup that only a failed insert brings finds the row there all the same.
func (s *lossSearch) foundAfterFailure(insert *sym.Op) (found logic.Lit) {
	if !insert.IsInsert() {
		return logic.False
	}
	for _, lookup := range s.laterLookups(insert) {
		if guard.MayFind(lookup.Access, insert.Access) && !s.Normally(insert.WhenFirst, insert.Exists.Not(), lookup.When) {
			found = s.Or(found, s.And(lookup.When, lookup.Exists))
		}
	}
	return found
}

// startsJob recognises a publish that asks for one job, as against telling whoever listens.
func startsJob(op *sym.Op) bool { return op.Kind == sym.Publish && op.Job != "" }

// pendingAt is the condition under which some work is still to be stored when an operation runs.
func (s *lossSearch) pendingAt(op *sym.Op) logic.Lit {
	var pending []logic.Lit
	isInbox := !slices.ContainsFunc(s.work, func(w *delivery.Effect) bool { return w.Kind != delivery.Record })
	for _, w := range s.work {
		isLock := w.Access != nil && w.Access.KeyValue && w.Kind != delivery.Increment && (w.Op != op || !s.setsKeyForGood(op))
		if isLock || w.Op != op && s.closesClaimOfEvent(w.Op) {
			continue
		}
		waitsForIt := w.Op == op || op.MayPrecede(w.Op) || op.Kind == sym.Commit && s.ShareTransaction(w.Op, op)
		if w.Op == op && isInbox || waitsForIt && w.Kind != delivery.Record && !w.Async {
			pending = append(pending, s.changesRows(w, op))
		}
	}
	return s.Any(pending...)
}

// changesRows is the condition that work runs and, if it is done by the time of an operation, has matched a row.
func (s *lossSearch) changesRows(work *delivery.Effect, at *sym.Op) logic.Lit {
	if work.Precedes(at) && work.IsUpdate() && s.CanFind(work.Op) {
		return s.And(work.When, work.Exists)
	}
	return work.When
}

// isRetried reports whether a failure only leads to another attempt in a loop.
func (s *lossSearch) isRetried(op *sym.Op) bool {
	if loop := op.Loop; loop != nil && !loop.Helper && !loop.Unrolled && s.IsWebhook() {
		canGiveUp := s.IfFails(op, op.When, s.Accepted.Not()) // or else the last failure is dropped
		return canGiveUp && s.LeavesOn(loop, op) && !s.IfFails(op, op.When, s.Accepted, loop.Continues.Not())
	}
	return false
}

// recordedAfter is the condition under which a failure is stored for later, as in an inbox.
func (s *lossSearch) recordedAfter(op *sym.Op) (stored logic.Lit) {
	for _, w := range s.work {
		if op.MayPrecede(w.Op) && !w.Async && !s.Excludes(op.WhenFirst, w.When) && !s.RunsWith(op, w.Op) && !s.isOnlyLog(w) {
			stored = s.Or(stored, w.When)
		}
	}
	return stored
}
