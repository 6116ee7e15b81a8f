package guard

import (
	"cmp"
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// weigh settles how strong a guard is for one operation.
func (a *Analysis) weigh(g Guard, op *sym.Op) Guard {
	if g.Strength == Unreadable || g.Test.Access == nil {
		return g
	}
	if g.Strength == Racy {
		if g.Flaw = a.raceIn(g, op); g.Flaw == NoFlaw {
			g.Strength = Atomic
		}
	}
	if g.Strength == Atomic && a.failsOpen(g, op) {
		g.Strength, g.Flaw = Racy, FailsOpen
	}
	if g.Strength == Atomic && a.isApart(op, g.Record) {
		g.Strength, g.Flaw = Racy, Apart
	}
	g.Lifetime = cmp.Or(g.Test.Lifetime, g.Record.Lifetime, a.Tables.retention(g.Record))
	switch {
	case g.Test.InMemory && op.InMemory:
		g.Strength, g.Flaw = Atomic, NoFlaw // both are forgotten together
	case g.Test.InMemory:
		g.Strength, g.Flaw = Forgetful, InMemory
	case g.Lifetime > 0 && g.Lifetime < a.Horizon:
		g.Strength, g.Flaw = Forgetful, Expires
	}
	return g
}

// isApart recognises a write that commits at once, while the transaction of its guard's record is still open.
func (a *Analysis) isApart(op, record *sym.Op) bool {
	if !op.IsWrite() || op.Access.KeyValue || op.Tx != nil || record.Tx == nil {
		return false
	}
	return slices.ContainsFunc(a.byKind[sym.Commit], func(commit *sym.Op) bool {
		return op.Precedes(commit) && a.ShareTransaction(record, commit) && a.RunsWith(op, commit)
	})
}

func (a *Analysis) failsOpen(g Guard, op *sym.Op) bool {
	if g.Test.Fails == logic.False || a.ShareTransaction(g.Test, op) {
		return false
	}
	return a.IfFails(g.Test, g.Test.WhenFirst, op.WhenFirst, a.Lasting(op), g.Repeat)
}

// raceIn says why two runs can both pass a lookup, or NoFlaw if they cannot.
func (a *Analysis) raceIn(g Guard, op *sym.Op) Flaw {
	read := g.Test
	isSerial := a.ShareTransaction(read, op) && a.isSerializable(read)
	isLookup := read.IsRead() || read.IsUpdate() && (g.Record.IsInsert() || g.Repeat == read.Exists.Not())
	if isSerial || !isLookup || a.isLocked(read, g.Record) || a.swapsAtomically(read, op) {
		return NoFlaw
	}
	switch record := g.Record; {
	case read.Access.FakeLock:
		return IgnoredLock
	case a.locksAbsentRow(read, record):
		return AbsentRow
	case !g.AddsRow() || op.Precedes(record) || record.Access.Keyed:
		return Unlocked
	case !a.CanFind(record):
		return NotUnique
	case record.Access.Conflict == sqltext.Fail && !record.ConflictTested:
		return Unlocked
	}
	return Untested
}

// isLocked reports whether a lock keeps other runs out from a read until its record is made.
func (a *Analysis) isLocked(read, record *sym.Op) bool {
	locks, ok := a.locks[read]
	if !ok {
		for _, lock := range a.Ops[:read.Index+1] {
			if a.excludesOthers(lock, read) && a.Needs(read.WhenFirst, lock) {
				locks = append(locks, lock)
			}
		}
		a.locks[read] = locks
	}
	return slices.ContainsFunc(locks, func(lock *sym.Op) bool {
		return !a.releasedBefore(lock, record) && (lock != read || !a.locksAbsentRow(read, record))
	})
}

// locksAbsentRow recognises a locking read, or an update, of a row that a run makes only if it finds none. MySQL locks the gap.
func (a *Analysis) locksAbsentRow(read, record *sym.Op) bool {
	return (read.Access.Locks || read.IsUpdate()) && record.IsInsert() && !a.Tables.commitsWithout(record) && !a.Normally(record.WhenFirst, read.When, read.Exists)
}

// shortestLock is the lifetime up to which a lock is gone before the work is.
const shortestLock = time.Second

// excludesOthers reports whether an operation takes a lock that covers a later read.
func (a *Analysis) excludesOthers(op, read *sym.Op) bool {
	switch {
	case op.Kind == sym.Lock:
		return !op.InMemory && (!op.NeedsTx || op.Tx != nil || a.followsUnseen(op))
	case op.Kind == sym.Unreadable:
		return a.ShareTransaction(op, read)
	case op.Kind != sym.StoreAccess || op.InMemory:
		return false
	case op.Access.Locks:
		// Outside a transaction a row lock ends with its statement.
		return op.Tx != nil || a.followsUnseen(op)
	case op.IsInsert() && op.Access.Conflict != sqltext.Overwrite:
		if lapses := op.Lifetime > 0 && op.Lifetime <= shortestLock; lapses || op == read || !a.CanFind(op) {
			return false
		}
		return a.ShareTransaction(op, read) && op.Access.Table == read.Access.Table || a.mentioning(op.Exists)(a.InNormalRun(read.WhenFirst)) && !a.Normally(read.WhenFirst, op.Exists)
	}
	// An update holds its row until the commit, also against a read on another connection that comes after it.
	return op.IsWrite() && a.ShareTransaction(op, read) || op.IsUpdate() && op.Tx != nil
}

// followsUnseen reports whether code that is not in view runs first, and so may have begun a transaction.
func (a *Analysis) followsUnseen(op *sym.Op) bool {
	mayBegin := func(earlier *sym.Op) bool { return earlier.MayPrecede(op) && a.Normally(op.When, earlier.When) }
	return slices.ContainsFunc(a.byKind[sym.Opaque], mayBegin) || slices.ContainsFunc(a.byKind[sym.Unreadable], mayBegin)
}

func (a *Analysis) releasedBefore(lock, record *sym.Op) bool {
	return lock.Index < record.Index && slices.ContainsFunc(a.Ops[lock.Index:record.Index], func(op *sym.Op) bool {
		return a.releases(op, lock) && a.Normally(op.When, record.When)
	})
}

func (a *Analysis) releases(op, lock *sym.Op) bool {
	switch op.Kind {
	case sym.Commit:
		return a.ShareTransaction(lock, op)
	case sym.Unlock:
		return lock.Kind == sym.Lock
	}
	return op.IsDelete() && lock.Access != nil && lock.Access.Keyed && op.Access.Table == lock.Access.Table
}

// swapsAtomically recognises optimistic locking on the row that was read.
func (a *Analysis) swapsAtomically(read, op *sym.Op) bool {
	return slices.ContainsFunc(a.writes[read.Access.Table], func(write *sym.Op) bool {
		swaps := func(c sym.Condition) bool { return comparesWithStored(c) && changes(write.Access, c.Column) != nil }
		if !write.IsUpdate() || !slices.ContainsFunc(write.Access.Where, swaps) {
			return false
		}
		return write == op || !a.Normally(a.Lasting(op), write.Exists.Not())
	})
}

// MayForget reports whether any check lives in memory, or expires before the retries end.
func (a *Analysis) MayForget() bool {
	isShort := func(lifetime time.Duration) bool { return lifetime > 0 && lifetime < a.Horizon }
	return slices.ContainsFunc(a.Checks, func(c *Check) bool {
		expires := func(o option) bool {
			return o.record != nil && (isShort(o.record.Lifetime) || isShort(a.Tables.retention(o.record)))
		}
		return c.Op != nil && (c.Op.InMemory || isShort(c.Op.Lifetime)) || slices.ContainsFunc(c.options, expires)
	})
}
