package store

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// isOnConnection reports whether a call is a method of a single connection.
func isOnConnection(c *eval.Call) bool {
	isConnection := func(id string) bool { return c.Program.Means(ir.SplitMethod(id).Owner, catalog.Connection) }
	return c.Receiver != nil && (isConnection(c.ID) || isConnection(c.Entry.Name))
}

// enterSession returns a session's context, or calls a function with it.
func enterSession(c *eval.Call) *sym.Value {
	ctx := sym.NewScope(c.PassContext(eval.ContextType), sym.Nil, sym.Nil)
	if ctx.Tx = TransactionOf(c); ctx.Tx == nil {
		ctx.Tx = c.Emit(&sym.Op{Kind: sym.Session})
	}
	if c.Callback() == nil {
		return ctx
	}
	return c.RunCallback(func(ir.Type) *sym.Value { return ctx })
}

// resolveSessions treats a session as a connection.
func resolveSessions(t *effect.Trace) {
	for _, op := range t.Ops {
		if isSession(op.Tx) {
			op.Tx, op.OnConnection = nil, true
		}
	}
	t.Drop(isSession)
}

func isSession(tx *sym.Op) bool {
	return tx != nil && (tx.Kind == sym.Session || slices.ContainsFunc(tx.Joins, func(join sym.Join) bool { return isSession(join.Tx) }))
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
