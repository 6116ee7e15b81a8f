package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

var rejectedDuplicate = Rule{
	ID:      "rejected-duplicate",
	Summary: "A duplicate delivery is answered with an error, so the retries never stop",
	Level:   finding.Warning,
	entry: func(_ *discover.Model, e *delivery.Entry) (found []finding.Finding) {
		if e.Once {
			return nil
		}
		for _, g := range rejectedDuplicates(e) {
			f := onEntry(e, g.Test, e.SiteOf(g.Test, g.Test.Place), named(g.Test)+" meets the duplicate")
			found = append(found, warnOnPath.give(f, "recognise the duplicate and answer it with success",
				"a duplicate at %s is answered with an error, so %s keeps retrying work that is done", named(g.Test), e.SenderName()))
		}
		return found
	},
}

// rejectedDuplicates lists the guards whose duplicate branch always ends in an error status.
func rejectedDuplicates(e *delivery.Entry) (rejected []guard.Guard) {
	checks := slices.DeleteFunc(e.ChecksDeciding(e.Refused), func(c *guard.Check) bool { return c.Op == nil || c.Op.Async || !e.IsWork(c.Op) })
	if !refusesAny(e, checks) {
		return nil
	}
	reported, known := logic.False, newDefects(e)
	for _, c := range checks {
		if known.has(c.Op) {
			continue
		}
		g, ok := e.Certain(c)
		if !ok || e.Normally(c.Op.When, reported) || !e.Normally(e.Refused, c.Op.WhenFirst, g.Repeat) {
			continue
		}
		if g, ok = leftByAcceptedRun(e, c); !ok {
			continue
		}
		duplicate := e.All(c.Op.WhenFirst, e.Received, g.Repeat, secondRunBefore(e, c), rereadAfter(e, c))
		if !e.Normally(duplicate, e.Refused.Not()) && e.Normally(duplicate) && !isLookedUpBefore(e, c.Op) {
			rejected, reported = append(rejected, g), e.Or(reported, c.Op.When)
			known.add(c.Op)
		}
	}
	return rejected
}

// refusesAny asks of all the checks at once, which costs no more than asking of one.
func refusesAny(e *delivery.Entry, checks []*guard.Check) bool {
	var duplicates []logic.Lit
	for _, c := range checks {
		if g, ok := e.Certain(c); ok {
			duplicates = append(duplicates, e.And(c.Op.WhenFirst, g.Repeat))
		}
	}
	return e.Normally(e.Refused, e.Any(duplicates...))
}

// leftByAcceptedRun returns the outcome that a check has after a first run that was accepted.
func leftByAcceptedRun(e *delivery.Entry, c *guard.Check) (guard.Guard, bool) {
	return c.Last(func(g guard.Guard) bool {
		return g.IsCertain() && e.RunsWith(g.Test, g.Record) && e.Normally(g.Test.WhenFirst, g.Record.When, e.Accepted)
	})
}

// secondRunBefore is what the checks on the way to one say of a duplicate.
func secondRunBefore(e *delivery.Entry, last *guard.Check) logic.Lit {
	secondRun := logic.True
	for _, c := range e.ChecksBefore(last) {
		if g, ok := leftByAcceptedRun(e, c); ok {
			secondRun = e.And(secondRun, e.Or(c.Op.When.Not(), g.Repeat))
		} else {
			secondRun = e.And(secondRun, notDivertedBy(e, c))
		}
	}
	return secondRun
}

// rereadAfter is what a duplicate finds when it reads the row of a claim that an accepted run has left.
func rereadAfter(e *delivery.Entry, claim *guard.Check) logic.Lit {
	finds := logic.True
	if !claim.Op.IsInsert() {
		return finds
	}
	isLeftByAcceptedRun := func(g guard.Guard) bool {
		return g.IsCertain() && e.Normally(claim.Op.WhenFirst, claim.Op.Exists.Not(), g.Record.When, e.Accepted)
	}
	for _, c := range e.Checks {
		isReread := c.Op != nil && c.Op.IsRead() && c.Op.Access.Table == claim.Op.Access.Table && claim.Op.Precedes(c.Op)
		if !isReread || !guard.MayFind(c.Op.Access, claim.Op.Access) {
			continue
		}
		if g, ok := c.Last(isLeftByAcceptedRun); ok {
			finds = e.And(finds, e.Or(c.Op.When.Not(), e.And(c.Op.Exists, g.Repeat)))
		}
	}
	return finds
}

// isLookedUpBefore reports whether the way to a plain insert first reads its
// table. Only a race may then reach the conflict, even if the trace lost what
// becomes of the rows.
func isLookedUpBefore(e *delivery.Entry, insert *sym.Op) bool {
	looksUp := func(op *sym.Op) bool {
		return op.IsRead() && op.Access.Table == insert.Access.Table && op.MayPrecede(insert) && e.Tables.MayAskForKey(op.Access) &&
			guard.MayFind(op.Access, insert.Access) && e.Normally(insert.When, op.When)
	}
	return insert.IsInsert() && insert.Access.Conflict == sqltext.Fail && e.First(looksUp) != nil
}

// notDivertedBy excludes the runs that pass a test which cannot be read, and
// may have turned a duplicate away with a 2xx.
func notDivertedBy(e *delivery.Entry, c *guard.Check) logic.Lit {
	g, ok := c.Last(func(g guard.Guard) bool {
		return g.Guessed && !e.Normally(c.Op.When, g.Repeat, e.Accepted.Not()) && e.Normally(c.Op.When, g.Repeat)
	})
	if !ok {
		return logic.True
	}
	return e.Or(c.Op.When.Not(), g.Repeat)
}
