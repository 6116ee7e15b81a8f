package outbound

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// A lost response looks like a failure, although the provider has acted. So a
// guard in the program's own store counts only if it still stands after a failure.

// findGuard looks for a guard of a call that takes no key.
func (j *Judge) findGuard(c *Call) {
	g := j.guards().Of(c.Op)
	switch {
	case g == nil:
		c.Defect = Unguarded
	case c.Request.Class == catalog.Money && j.fallsWith(g, c.Op):
		c.Defect, c.Fallen = Unguarded, g.Record
	case j.isClaimedByParty(c, g):
		c.Defect, c.Guard = PartyWide, g
	default:
		c.Guard = g
	}
}

// fallsWith reports whether no failed call leaves a guard's record in the store.
func (j *Judge) fallsWith(g *guard.Guard, call *sym.Op) bool {
	a, record := j.guards(), g.Record
	if !g.IsCertain() || record == nil || record.Access == nil || a.AsksProviderBefore(call) {
		return false
	}
	released := logic.False
	for _, op := range a.WritesTo(record.Access.Table) {
		if op.IsDelete() && call.MayPrecede(op) {
			released = j.Or(released, op.When)
		}
	}
	isStoredFirst := func(write *sym.Op) bool {
		return write.MayPrecede(call) && a.IfFails(call, call.WhenFirst, a.Lasting(write), released.Not())
	}
	return !a.AnyRecordBefore(call, isStoredFirst)
}

// callersMayUndoGuard recognises a claim in a function that passes the call's error on. It may be in a caller's transaction, which that error rolls back.
func (j *Judge) callersMayUndoGuard(c *Call) bool {
	if c.Defect != Sound || c.Guard == nil || c.Request.Class != catalog.Money || !j.Root.ReturnsError() {
		return false
	}
	record := c.Guard.Record
	return record != nil && record.Access != nil && !slices.Contains(j.guards().OfKind(sym.Begin), record.Tx)
}

// selectsAgain reports whether only a write after a call keeps a later run from it.
func (j *Judge) selectsAgain(c *Call) bool {
	g := j.guards().Of(c.Op)
	return g != nil && g.IsCertain() && g.Record != nil && c.Precedes(g.Record)
}
