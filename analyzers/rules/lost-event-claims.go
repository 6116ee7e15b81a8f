package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the claims that turn away events which are no duplicates, and work that is never committed.

func (s *lossSearch) findWideClaims() {
	if !s.IsWebhook() {
		return
	}
	for _, record := range s.work {
		if !record.IsInsert() {
			continue
		}
		if s.onlyClaims(record.Op) {
			s.judgeKeyOfClaim(record.Op, record.Op)
		}
		for _, lookup := range s.lookupsOfEvent(record.Op) {
			s.judgeKeyOfClaim(lookup, record.Op)
		}
	}
}

// lookupsOfEvent lists the checks that ask for a row before it is inserted. The row must hold the event's
// type, since one of the business, such as an account, is rightly looked up by its customer.
func (s *lossSearch) lookupsOfEvent(record *sym.Op) []*sym.Op {
	if !slices.ContainsFunc(record.Data(), s.IsType) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.OfKind(sym.StoreAccess)), func(op *sym.Op) bool {
		isEarlierRead := op.IsRead() && op.Access.Table == record.Access.Table && op.Precedes(record)
		return !isEarlierRead || op.Access.WhereMore || op.Lifetime > 0 || !s.IsChecked(op) || s.Normally(record.When, op.When, op.Exists)
	})
}

// judgeKeyOfClaim asks whether other events share the key of a test, which is the claim itself or a lookup of its row.
func (s *lossSearch) judgeKeyOfClaim(test, record *sym.Op) {
	key := sym.Derive(s.Tables.KeyOf(test)...)
	isCommon := len(key.Args) > 0 && !slices.ContainsFunc(key.Sources(), func(part *sym.Value) bool { return !s.IsCommon(part) })
	if !isCommon && !s.namesOnlyObject(key) {
		return
	}
	guarded := s.guardedBy(test)
	line := s.SiteOf(test, test.Place)
	switch {
	case len(guarded) == 0 || !s.isNew(line, guarded[0].Op):
	case isCommon:
		s.add(loss{kind: claimedWidely, work: guarded[0].Op, marker: test, at: line})
	case s.isTakenIdly(test, record, guarded):
		s.add(loss{kind: claimedIdly, work: guarded[0].Op, marker: test, at: line})
	}
}

// onlyClaims reports whether a row holds nothing of the payment but its key, and is not deleted again as a lock is.
func (s *lossSearch) onlyClaims(insert *sym.Op) bool {
	key := s.Tables.KeyOf(insert)
	holdsMore := func(set sym.Assignment) bool {
		return !slices.Contains(key, set.Value) && (set.Additive || set.Value.From(sym.FromPayload|sym.FromStore|sym.FromProvider))
	}
	// No record of the business has the event's type as its key, whatever else it holds.
	isByType := slices.ContainsFunc(sym.Derive(key...).Sources(), s.IsType)
	return len(insert.Access.ConflictSet) == 0 && (isByType || s.IsChecked(insert) && !slices.ContainsFunc(insert.Access.Set, holdsMore))
}

// namesOnlyObject passes over the parts of a key that all events about one object share, such as its tenant or a flag for test mode.
func (s *lossSearch) namesOnlyObject(key *sym.Value) bool {
	key = sym.Derive(slices.DeleteFunc(slices.Clone(key.Args), func(part *sym.Value) bool {
		isFromElsewhere := part.Origins != 0 && !part.From(sym.FromEvent|sym.FromHeader|sym.FromFresh)
		return isFromElsewhere || part.Kind == sym.Symbol && s.Program.Underlying(part.Type) == ir.BoolType
	})...)
	parts := key.Sources()
	return len(parts) > 0 && !key.Contains(0, func(v *sym.Value) bool { return v.Kind == sym.Choice }) &&
		!slices.ContainsFunc(parts, func(part *sym.Value) bool { return !s.IsObjectsID(part) })
}

// guardedBy lists the work that a run skips if it finds a claim taken.
func (s *lossSearch) guardedBy(claim *sym.Op) []*delivery.Effect {
	isOnItsTable := func(test *sym.Op) bool { return test.Access != nil && test.Access.Table == claim.Access.Table }
	return slices.DeleteFunc(slices.Clone(s.work), func(w *delivery.Effect) bool {
		isWork := claim.Precedes(w.Op) && w.Kind != delivery.Record && (w.Access == nil || w.Access.Table != claim.Access.Table)
		return !isWork || !s.RunsWith(w.Op, claim) || !s.IsGuardedBy(w.Op, isOnItsTable) || w.IsBookkeeping()
	})
}

// isTakenIdly reports whether an event of a type for which there is no work keeps a claim.
func (s *lossSearch) isTakenIdly(test, record *sym.Op, guarded []*delivery.Effect) bool {
	hasWork := logic.False
	for _, w := range guarded {
		_, hasType := s.EventTypes(w.When, nil)
		hasWork = s.Or(hasWork, hasType)
	}
	return s.Normally(s.Lasting(record), test.Exists.Not(), s.Received, s.Accepted, hasWork.Not())
}

// findUncommitted reports work in a transaction that this delivery starts, and that no code in view can commit.
func (s *lossSearch) findUncommitted(effect *delivery.Effect) {
	begin := effect.Tx
	if !slices.Contains(s.OfKind(sym.Begin), begin) || effect.Kind == delivery.Record || s.Committed(effect.Op) != logic.False {
		return
	}
	mayCommit := func(op *sym.Op) bool {
		isUnseen := op.Kind == sym.Opaque || op.Kind == sym.Unreadable || op.Kind == sym.NoChange || op.Kind == sym.Commit && op.Tx == nil
		return isUnseen && effect.MayPrecede(op)
	}
	line := s.SiteOf(begin, begin.Place)
	if s.isFirstTry(line, effect.Op) && s.First(mayCommit) == nil && s.Normally(effect.WhenFirst, s.Received, s.Accepted) {
		s.add(loss{kind: uncommitted, work: effect.Op, at: line})
	}
}
