package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the marks that keep a retry from work which failed.

func (s *lossSearch) findMarkedFirst(effect *delivery.Effect) {
	isNewMark := func(record *sym.Op) bool { return s.isNew(s.SiteOf(record, record.Place), effect.Op) }
	isUntried := func(record *sym.Op) bool { return s.isFirstTry(s.SiteOf(record, record.Place), effect.Op) }
	g := s.markBefore(effect, isUntried)
	if g == nil || !isNewMark(g.Record) {
		return
	}
	if s.isLostBehind(effect, g) && !effect.IsBookkeeping() {
		onlyTrails := s.workOf[g.Record] != nil && s.workOf[g.Record].StoresAmount() && effect.IsUnreadRow()
		s.add(loss{kind: markedFirst, work: effect.Op, marker: g.Record, at: s.SiteOf(g.Record, g.Record.Place), isFollowUp: onlyTrails})
	} else if release := s.cancelledRelease(effect, g); release != nil && !effect.IsBookkeeping() {
		if line := s.SiteOf(release, release.Place); s.isNew(line, effect.Op) {
			s.add(loss{kind: releasedInVain, work: effect.Op, marker: release, at: line})
		}
	} else if step := s.unreleasedStep(effect, g); step != nil && !effect.IsBookkeeping() {
		s.add(loss{kind: markedFirst, work: step, marker: g.Record, at: s.SiteOf(g.Record, g.Record.Place)})
	}
}

// lapses reports whether a mark expires while the sender still retries.
func (s *lossSearch) lapses(g *guard.Guard) bool { return g.Lifetime > 0 && g.Lifetime < s.Horizon }

// unreleasedStep returns a read, or the start or end of a transaction, whose failure leaves a mark that failed work would release.
func (s *lossSearch) unreleasedStep(effect *delivery.Effect, g *guard.Guard) *sym.Op {
	marker := g.Record
	if s.lapses(g) || marker.Access.TakesOverByAge() || s.releasedAfter(effect.Op, g) == logic.False {
		return nil
	}
	return s.First(func(op *sym.Op) bool {
		prepares := (op.IsRead() || op.ReadsProvider() || op.Kind == sym.Begin) && marker.Precedes(op) && op.Precedes(effect.Op)
		commits := op.Kind == sym.Commit && s.ShareTransaction(op, effect.Op)
		if !prepares && !commits || op.Fails == logic.False || !s.Needs(effect.WhenFirst, op) {
			return false
		}
		lost := s.All(op.WhenFirst, s.Lasting(marker), s.Refused)
		return s.IfFails(op, lost) && !s.IfFails(op, lost, s.releasedAfter(op, g))
	})
}

// cancelledRelease returns the write that undoes a lasting mark after failed work, if the end of the request cancels each such write.
func (s *lossSearch) cancelledRelease(effect *delivery.Effect, g *guard.Guard) (release *sym.Op) {
	if s.lapses(g) || !s.IsWebhook() || effect.Fails == logic.False || len(g.Record.Access.ConflictWhere) > 0 {
		return nil
	}
	isOtherCause := func(v *sym.Value) bool { return !eval.IsRequestsEnd(v) }
	for _, op := range s.WritesTo(g.Record.Access.Table) {
		if op.IsInsert() || !effect.MayPrecede(op) || op.IsUpdate() && !s.isOnlyWayBack(op) || !s.IfFails(effect.Op, effect.WhenFirst, op.When) {
			continue
		}
		if op.Canceller == nil || slices.ContainsFunc(s.Leaves(op.Canceller), isOtherCause) {
			return nil
		}
		release = op
	}
	return release
}

// isOnlyWayBack recognises an update without which a claim stays in progress for good: no redelivery asks for its age.
func (s *lossSearch) isOnlyWayBack(update *sym.Op) bool {
	asksForAge := func(op *sym.Op) bool {
		return op.Access.Table == update.Access.Table && (op.Access.WhereMore || slices.ContainsFunc(op.Access.Where, sym.Condition.ComparesWithClock))
	}
	comparesWithClock := func(test *eval.Test) bool {
		return test.Subject.From(sym.FromStore) && (test.Ordered || test.Subject.IsFresh())
	}
	marksClaimAsFailed := slices.ContainsFunc(s.WritesTo(update.Access.Table), (*sym.Op).IsInsert) && s.differsFromSuccess(update) != logic.False
	return marksClaimAsFailed && !slices.ContainsFunc(s.OfKind(sym.StoreAccess), asksForAge) && !s.AnyTestIn(update.When, comparesWithClock)
}

// findMarkedAnyway looks for a mark that is also stored when the work before it has failed, and the delivery with it.
func (s *lossSearch) findMarkedAnyway(effect *delivery.Effect) {
	if effect.Kind == delivery.Record || effect.Fails == logic.False || effect.Async || guard.MayBeCache(effect.Op) || s.inBatch(effect.Op) {
		return
	}
	marksFailure := func(record *sym.Op) bool {
		isLater := record.IsInsert() && effect.Precedes(record) && !s.ShareTransaction(record, effect.Op)
		return isLater && s.isFirstTry(s.SiteOf(record, record.Place), effect.Op) && s.IfFails(effect.Op, effect.WhenFirst, s.Lasting(record), s.Refused)
	}
	if !s.AnyRecordBefore(effect.Op, marksFailure) {
		return
	}
	g := s.OfFirstWay(effect.Op)
	if g == nil || g.Record == nil || !g.IsCertain() || !effect.Precedes(g.Record) || !findsAnyOutcome(g) || effect.IsBookkeeping() {
		return
	}
	line := s.SiteOf(g.Record, g.Record.Place)
	if s.isNew(line, effect.Op) && s.IfFails(effect.Op, effect.WhenFirst, s.Lasting(g.Record), s.Refused, s.releasedAfter(g.Record, g).Not()) {
		s.add(loss{kind: markedAnyway, work: effect.Op, marker: g.Record, at: line})
	}
}

// findsAnyOutcome reports whether a lookup finds its record by the delivery alone, whatever that says of the run.
func findsAnyOutcome(g *guard.Guard) bool {
	isByOutcome := func(c sym.Condition) bool {
		isAlwaysStored := func(set sym.Assignment) bool { return set.Column == c.Column && set.Value.Unboxed().IsConstant() }
		return sym.OriginsOf(c.Values...)&sym.FromDelivery == 0 && !slices.ContainsFunc(g.Record.Access.Set, isAlwaysStored)
	}
	return g.Test.IsRead() && g.Repeat == g.Test.Exists && !g.Test.Access.WhereMore && !slices.ContainsFunc(g.Test.Access.Where, isByOutcome)
}

// markBefore returns the guard whose record is stored, for good, before an effect.
func (s *lossSearch) markBefore(effect *delivery.Effect, wanted func(record *sym.Op) bool) *guard.Guard {
	if effect.Kind == delivery.Record || guard.MayBeCache(effect.Op) || s.inBatch(effect.Op) {
		return nil
	}
	marks := func(record *sym.Op) bool {
		// A counter in a key-value store limits a rate, and marks nothing.
		isCounter := record.Access != nil && record.Access.KeyValue && sym.AnyAdditive(record.Access.ConflictSet)
		return record.IsWrite() && !isCounter && record.Precedes(effect.Op) && !s.ShareTransaction(record, effect.Op) && !keepsStatusOf(effect, record)
	}
	mayMark := func(record *sym.Op) bool {
		return marks(record) && !s.Excludes(effect.WhenFirst, record.When) && wanted(record)
	}
	if !s.AnyRecordBefore(effect.Op, mayMark) || effect.IsSideTask() {
		return nil
	}
	if g := s.OfFirstWay(effect.Op); g != nil && g.Record != nil && g.IsCertain() && marks(g.Record) {
		return g
	}
	// A retry stops at a weak claim too, whatever stronger guard comes after it.
	for _, g := range s.ClaimsBefore(effect.Op) {
		if marks(g.Record) {
			return &g
		}
	}
	return nil
}

// isLostBehind reports whether a guard's record keeps a redelivery from work that failed.
func (s *lossSearch) isLostBehind(effect *delivery.Effect, g *guard.Guard) bool {
	marker := g.Record
	lost := s.All(effect.WhenFirst, s.Received, s.Lasting(marker))
	// A release counts if any such run reaches it: it may rest on a test of the error or the status that cannot be read.
	released := s.releasedAfter(effect.Op, g)
	if !s.IfFails(effect.Op, lost) || s.IfFails(effect.Op, lost, released) || s.duplicateFinishes(effect, g) {
		return false
	}
	if isOnlyDropped := released != logic.False && !s.IfFails(effect.Op, lost, s.Refused); isOnlyDropped {
		return false // the mark would give way if the error were returned
	}
	if movesValue(effect) || s.IfFails(effect.Op, lost, s.Refused) {
		return true
	}
	if s.hasFallback(effect) {
		return false
	}
	// A step whose failure the code shrugs off, after other work is stored, is best effort.
	var notWork *sym.Op
	if w := s.workOf[marker]; w != nil && (w.Kind == delivery.Record || marker.Access.Keyed) {
		notWork = marker
	}
	return s.IfFails(effect.Op, lost, s.doneBesides(effect.Op, notWork).Not())
}

// duplicateFinishes reports whether the branch for a duplicate does the same work.
func (s *lossSearch) duplicateFinishes(effect *delivery.Effect, g *guard.Guard) bool {
	return slices.ContainsFunc(s.work, func(same *delivery.Effect) bool {
		return same != effect && subjectOf(same.Op) == subjectOf(effect.Op) && s.RunsWith(g.Test, same.Op) &&
			!s.RunsWith(effect.Op, same.Op) && s.Normally(g.Test.WhenFirst, g.Repeat, same.When)
	})
}

// keepsStatusOf recognises a later update in the marker's table, which keeps its
// status and attempts, unless it adds value beside an inserted claim.
func keepsStatusOf(effect *delivery.Effect, marker *sym.Op) bool {
	changesItsRows := effect.IsWrite() && !effect.IsInsert() && effect.Access.Table == marker.Access.Table
	return changesItsRows && (!marker.IsInsert() || !movesValue(effect))
}

// releasedAfter is the condition under which a guard's record may be undone, once an operation has run.
func (s *lossSearch) releasedAfter(failed *sym.Op, g *guard.Guard) (released logic.Lit) {
	marker := g.Record
	for _, op := range slices.Concat(s.OfKind(sym.Unreadable), s.OfKind(sym.Opaque), s.WritesTo(marker.Access.Table)) {
		isUndoneBefore := op.IsDelete() && marker.Precedes(op)
		if !failed.MayPrecede(op) && !isUndoneBefore || s.Excludes(failed.WhenFirst, op.When) {
			continue
		}
		isRetaken := len(marker.Access.ConflictWhere) > 0
		if isRetaken && (!guard.GuardsItself(marker.Access) || marker.Access.TakesOverByAge()) {
			return logic.True // a status that a redelivery can claim again
		}
		// A new status on a row that every redelivery conflicts with releases nothing, unless the row is an inbox.
		if onlyNotes := op.IsUpdate() && g.Test == marker && marker.IsInsert() && !isRetaken && !s.holdsBody(marker); !onlyNotes {
			released = s.Or(released, s.And(op.When, s.differsFromSuccess(op)))
		}
	}
	return released
}

// differsFromSuccess is the condition under which a write leaves another state than it does
// after work that succeeded. It is True where the states cannot be read.
func (s *lossSearch) differsFromSuccess(write *sym.Op) logic.Lit {
	if !write.IsUpdate() || write.Access.SetsMore || !s.Normally(write.When, s.Accepted) {
		return logic.True
	}
	differs, setsState := logic.False, false
	for _, set := range write.Access.Set {
		alts := s.Alternatives(set.Value)
		if slices.ContainsFunc(alts, func(alt sym.Alternative) bool { return !alt.Value.IsConstant() }) {
			continue
		}
		setsState = true
		for _, alt := range alts {
			if !s.Normally(write.When, alt.When, s.Accepted) {
				differs = s.Or(differs, alt.When)
			}
		}
	}
	return s.Or(differs, logic.Of(!setsState))
}
