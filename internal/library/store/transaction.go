package store

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// TransactionOf returns the transaction that a call's receiver or an argument belongs to, or nil.
func TransactionOf(c *eval.Call) *sym.Op {
	for _, v := range append([]*sym.Value{c.Receiver}, c.Args...) {
		if v == nil {
			continue
		}
		if v = c.Concrete(v); v.Kind == sym.Pointer {
			v = v.Cell.Top().Value
		}
		if v.Tx != nil {
			return v.Tx
		}
	}
	return nil
}

// extendQuery adds a step to a query, which joins a transaction that the step is handed.
func extendQuery(c *eval.Call) *sym.Value {
	results := c.Builder()
	for _, arg := range c.Args {
		if query := results.Result(0); query.Tx == nil && c.Program.Means(c.TypeOf(arg), catalog.TransactionHandle) {
			query.Tx = arg.Tx
		}
	}
	return results
}

func isSerializable(c *eval.Call) bool {
	for _, arg := range slices.DeleteFunc(c.AllArgs(), c.IsContext) {
		for _, option := range c.Program.Catalog.Texts(catalog.Isolation) {
			if level, _ := c.FieldPath(arg, option.Name).Constant(); level == option.Text {
				return true
			}
		}
	}
	return false
}

// start emits the beginning of a transaction, and returns it with the handle that the code gets.
func start(c *eval.Call) (op *sym.Op, handle *sym.Value) {
	op = c.Attempt(&sym.Op{Kind: sym.Begin, Text: "begin", Serializable: c.Entry.Has(catalog.Serializable) || isSerializable(c), OnConnection: isOnConnection(c)})
	handle = c.Symbol(sym.FromUnknown, c.Results.First())
	handle.NonEmpty, handle.Source.Op, handle.Source.Handle = true, op, true
	if handle.Tx = TransactionOf(c); handle.Tx == nil || c.Entry.Has(catalog.Outermost) {
		handle.Tx = op // a savepoint shares its transaction's fate
	}
	return op, handle
}

func begin(c *eval.Call) *sym.Value {
	op, handle := start(c)
	// Only a handle that keeps the error in a field, as gorm's does, is asked for it later.
	handle.Source.Handle = c.Results.Last() != ir.ErrorType
	return c.Make(func(typ ir.Type) *sym.Value {
		if typ == ir.ErrorType {
			return outcome.Error(op)
		}
		return handle
	})
}

// commit ends a transaction. One that is handed a function runs that first, and commits unless it fails.
func commit(c *eval.Call) *sym.Value {
	finish := func() *sym.Value {
		return outcome.Results(c, c.Attempt(&sym.Op{Kind: sym.Commit, Tx: TransactionOf(c), Text: "commit", OnConnection: isOnConnection(c)}))
	}
	if c.Callback() == nil {
		return finish()
	}
	err := c.RunCallback(func(ir.Type) *sym.Value { return c.Receiver })
	succeeded := c.Empty(err)
	c.Under(succeeded, func() { err = sym.Choose(succeeded, finish(), err) })
	return err
}

// transaction runs a function in one, and commits unless it fails.
func transaction(c *eval.Call) *sym.Value {
	if c.Callback() == nil {
		return nil
	}
	op, handle := start(c)
	op.Fails, handle.Source.Handle = logic.False, false // the library returns that error itself
	results := slices.Clone(c.RunCallback(func(typ ir.Type) *sym.Value {
		if typ == eval.ContextType || c.Program.Means(typ, catalog.Context) {
			ctx := sym.NewScope(c.PassContext(eval.ContextType), sym.Nil, sym.Nil)
			ctx.Tx = handle.Tx
			return ctx
		}
		tx := *handle
		tx.Type = typ
		return &tx
	}).Spread())
	if last := len(results) - 1; handle.Tx == op {
		succeeded := c.Empty(results[last])
		c.Under(succeeded, func() {
			committed := c.Attempt(&sym.Op{Kind: sym.Commit, Tx: op, Text: "commit"})
			results[last] = sym.Choose(succeeded, outcome.Error(committed), results[last])
		})
	}
	return sym.Gather(results...)
}

func lock(c *eval.Call) *sym.Value {
	op := c.Attempt(&sym.Op{Kind: sym.Lock, InMemory: c.Entry.Has(catalog.Memory)})
	op.Exists = c.NewOutcome(op)
	return outcome.Results(c, op)
}

func unlock(c *eval.Call) *sym.Value {
	c.Emit(&sym.Op{Kind: sym.Unlock})
	return c.AnyResults()
}
