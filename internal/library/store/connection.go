package store

import (
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// isOnConnection reports whether a call is a method of a single connection.
func isOnConnection(c *eval.Call) bool {
	return c.Receiver != nil && c.Program.Means(ir.SplitMethod(c.ID).Owner, catalog.Connection)
}

// joinOpenTransactions puts a statement that runs on a connection in the transaction
// that is open there. A run is taken to hold one connection at a time.
func joinOpenTransactions(t *effect.Trace) {
	var open *sym.Op
	for _, op := range t.Ops {
		switch {
		case op.Kind == sym.Begin && op.OnConnection:
			open = eitherBegin(t, open, op)
		case op.Kind == sym.Commit:
			if op.OnConnection && op.Tx == nil {
				op.Tx = open
			}
			open = nil
		case open != nil && op.OnConnection && op.Tx == nil && alwaysFollows(t, op, open):
			op.Tx = open
		}
	}
}

// eitherBegin stands for two ways to start a transaction, of which a run takes one. Otherwise the later one counts.
func eitherBegin(t *effect.Trace, earlier, later *sym.Op) *sym.Op {
	if earlier == nil || t.Possible(t.And(earlier.When, later.When), t.Normal) {
		return later
	}
	joins := []sym.Join{{When: earlier.When, Tx: earlier}, {When: later.When, Tx: later}}
	return &sym.Op{Kind: sym.Begin, When: t.Or(earlier.When, later.When), Joins: joins}
}
