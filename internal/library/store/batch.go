package store

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file runs writes that are sent together, as in MongoDB's bulk write or pgx's batch.

// runBatch runs each write as a query of its own. An option may let the rest
// go on after one is refused, so none is taken to guard another.
func (s *Models) runBatch(c *eval.Call) *sym.Value {
	table, root := c.Chain(builtAlternative(c.Machine, c.Receiver))
	items, _ := c.Items(c.At(c.Entry.Value))
	var writes []sym.Alternative
	for _, item := range items {
		for _, alt := range c.Alternatives(item.Value) {
			if alt.Value.Kind != sym.Zero {
				writes = append(writes, sym.Alternative{When: c.And(item.When, alt.When), Value: alt.Value})
			}
		}
	}
	isUnread := func(write sym.Alternative) bool { return len(stepsOfWrite(c.Machine, write.Value)) == 0 }
	if len(writes) == 0 || slices.ContainsFunc(writes, isUnread) {
		return unreadable(c)
	}
	var op *sym.Op
	err := sym.Nil
	for _, write := range writes {
		q := &query{Call: c, Models: s}
		for _, step := range slices.Concat(table, stepsOfWrite(c.Machine, write.Value)) {
			q.apply(step)
		}
		c.Under(write.When, func() { op = q.runBuilt(&sym.Op{Tx: TransactionOf(c)}, root) })
		err = sym.Choose(c.And(write.When, c.Empty(err)), outcome.Error(op), err)
	}
	return c.Make(func(typ ir.Type) *sym.Value {
		switch {
		case typ == ir.ErrorType:
			return err
		case len(writes) > 1:
			return c.Symbol(sym.FromOpaque, typ) // the counts are those of all the writes together
		}
		return outcome.As(c.Machine, op, typ, c.Entry)
	})
}

// stepsOfWrite lists the steps that built a write. In a struct, each field that the catalog knows is one.
func stepsOfWrite(m *eval.Machine, write *sym.Value) []*eval.Call {
	if steps := stepsOf(m, write); steps != nil {
		return steps
	}
	var steps []*eval.Call
	owner := m.TypeOf(write).Deref()
	for _, name := range m.Open(write).Unboxed().FieldNames() {
		field := ir.Member{Owner: owner, Name: name}
		if f := m.Program.Library(field); f != nil && f.Does == catalog.Query {
			steps = append(steps, m.Recall(&sym.Step{ID: field.ID(), Entry: f, Args: []*sym.Value{m.FieldPath(write, name)}}))
		}
	}
	return steps
}

// queuedError is where a batch keeps the first error of its statements, for whatever reads its results.
const queuedError = "queuedError"

func queueError(c *eval.Call, op *sym.Op) {
	if c.Concrete(c.Receiver).Kind != sym.Pointer {
		op.Fails = logic.False // the error cannot be followed to where the batch is sent
		return
	}
	earlier := c.FieldPath(c.Receiver, queuedError)
	c.Store(c.AddressOf(c.Receiver, queuedError), sym.Choose(c.Empty(earlier), outcome.Error(op), earlier))
}

// resultsOfBatch returns nil unless a value is a batch with statements in it.
func resultsOfBatch(c *eval.Call, batch *sym.Value) *sym.Value {
	if c.Concrete(batch).Kind != sym.Pointer || !c.FieldPath(batch, queuedError).From(sym.FromError) {
		return nil
	}
	for _, into := range c.From(c.Entry.Into) {
		c.Store(into, c.Symbol(sym.FromStore, ""))
	}
	return c.Make(func(typ ir.Type) *sym.Value {
		switch {
		case typ == ir.ErrorType:
			return c.FieldPath(batch, queuedError)
		case c.Program.IsInterface(typ):
			results := c.NewVariable("") // these, and their rows, have the same error
			c.Store(c.AddressOf(results, queuedError), c.FieldPath(batch, queuedError))
			return results
		}
		return c.Symbol(sym.FromUnknown, typ)
	})
}

// sendBatch marks where a batch is sent. Outside a transaction, it is one of its own.
func sendBatch(c *eval.Call, batch *sym.Value) {
	if tx := TransactionOf(c); tx != nil || isOnConnection(c) {
		c.Emit(&sym.Op{Kind: sym.SendBatch, Tx: tx, OnConnection: isOnConnection(c)})
		return
	}
	tx := c.Emit(&sym.Op{Kind: sym.Begin, Text: "begin"})
	c.Emit(&sym.Op{Kind: sym.SendBatch, Tx: tx})
	c.Under(c.Empty(c.FieldPath(batch, queuedError)), func() { c.Emit(&sym.Op{Kind: sym.Commit, Tx: tx, Text: "commit"}) })
}

// joinBatches puts each queued statement in the transaction in which the next batch of its run is sent.
func joinBatches(t *effect.Trace) {
	var waiting []*sym.Op
	for _, op := range t.Ops {
		if op.Queued {
			waiting = append(waiting, op)
		}
		if op.Kind != sym.SendBatch {
			continue
		}
		waiting = slices.DeleteFunc(waiting, func(queued *sym.Op) bool {
			isSent := !t.Excludes(queued.When, op.When)
			if isSent {
				queued.Tx = op.Tx
			}
			return isSent
		})
	}
	t.Drop(func(op *sym.Op) bool { return op.Kind == sym.SendBatch })
}
