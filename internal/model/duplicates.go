package model

import (
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/trace"
)

// RejectedDuplicates lists the guards whose duplicate branch always ends in an error status.
func (e *Entry) RejectedDuplicates() (rejected []Guard) {
	earlier := logic.True
	for _, c := range e.checks {
		// In a crowded trace, a read that refuses a repeat is a validation far behind the guard.
		if c.op == nil || e.Refused == logic.False || e.crowded() && (isRead(c.op) || !e.isNear(c.op) || e.followsSkipped(c.op)) {
			continue
		}
		i := lastIndexFunc(c.options, func(g Guard) bool {
			return !g.guessed && g.Strength != Unreadable && e.possible(nil, g.Test.When, g.Record.When, e.Accepted)
		})
		if i < 0 {
			// A guard that cannot be read may answer duplicates before the later ones see them.
			if slices.ContainsFunc(c.options, func(g Guard) bool { return g.guessed }) {
				earlier = e.And(earlier, e.notDivertedBy(c))
			}
			continue
		}
		guard := c.options[i]
		repeat := e.All(guard.Test.When, e.received, earlier, guard.repeat)
		if e.isWork(guard.Test) && !guard.Test.Async && e.isClear(&guard, guard.Test) && !e.lookedUpBefore(guard) && !e.possible(nil, repeat, e.Refused.Not()) && e.possible(nil, repeat) &&
			!slices.ContainsFunc(rejected, func(g Guard) bool { return e.possible(nil, g.Test.When, guard.Test.When) }) {
			rejected = append(rejected, guard)
		}
		earlier = e.And(earlier, e.Or(guard.Test.When.Not(), guard.repeat))
	}
	return rejected
}

// lookedUpBefore reports whether the way to a plain insert first reads its
// table. Only a race may then reach the conflict, even if the trace lost what
// becomes of the rows.
func (e *Entry) lookedUpBefore(g Guard) bool {
	return isInsert(g.Test) && g.Test.Access.Conflict == sqltext.Fail && slices.ContainsFunc(e.Ops[:g.Test.Index], func(op *trace.Op) bool {
		return isRead(op) && op.Access.Table == g.Test.Access.Table && mayFind(op.Access, g.Test.Access) && e.possible(nil, g.Test.When, op.When)
	})
}

// notDivertedBy excludes the runs that pass a test which may have turned a duplicate away with a 2xx.
func (e *Entry) notDivertedBy(c *check) logic.Lit {
	for _, guard := range c.options {
		if !e.possible(nil, c.op.When, guard.repeat, e.Accepted.Not()) && e.possible(nil, c.op.When, guard.repeat) {
			return e.Or(c.op.When.Not(), guard.repeat)
		}
	}
	return logic.True
}
