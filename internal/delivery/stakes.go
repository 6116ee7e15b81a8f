package delivery

import (
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Stake is what is harmed when an effect is repeated or lost.
type Stake int

// The stakes, lowest first.
const (
	Bookkeeping Stake = iota // a trail of the work
	Message                  // a mail, or a row that only leads to one
	Value                    // money, goods, or anything else that lasts
)

// Stake says what an effect is worth.
func (e *Effect) Stake() Stake {
	addsRow := e.Kind == Insert || e.Kind == MaybeInsert
	switch {
	case e.IsBookkeeping():
		return Bookkeeping
	case e.Op.Kind == sym.Mail, addsRow && e.entry.books.stores.UseOf(e.Access.Table) == OnlyMailed:
		return Message
	}
	return Value
}

// TableUse is what the program does because of a table's rows.
type TableUse int

// The uses. Each outweighs those before it.
const (
	OnlyShown  TableUse = iota // nothing
	OnlyMailed                 // it sends messages, and keeps the table itself
	DecidedOn                  // it changes or sends something else
)

// IsPayment reports whether the entry itself shows that it is on the payment path.
func (e *Entry) IsPayment() bool {
	return e.IsWebhook() && !e.Provider.TakesNoPayments || len(e.OfKind(sym.ProviderCall)) > 0
}

// ErrorBringsRetry reports whether an ordinary error after an effect fails the
// delivery and leaves the effect standing. Otherwise only a crash repeats it.
func (e *Effect) ErrorBringsRetry() bool {
	entry := e.entry
	return entry.Refused != logic.False && slices.ContainsFunc(entry.Ops, func(later *sym.Op) bool {
		canFail := later.Fails != logic.False && later.Kind != sym.Commit && later.Kind != sym.Answer && later.Kind != sym.Verify
		follows := e.MayPrecede(later) && !entry.Excludes(e.WhenFirst, later.When) || entry.shareLoop(e.Op, later)
		return canFail && follows && !entry.ShareTransaction(e.Op, later) && entry.failsAfter(e.Op, later)
	})
}

func (e *Entry) failsAfter(effect, later *sym.Op) bool {
	if e.shareLoop(effect, later) {
		return e.IfFails(later, later.When, e.Refused) // an earlier turn has had the effect
	}
	return e.IfFails(later, later.When, e.Lasting(effect), e.Refused)
}

// shareLoop reports whether one delivery may run an operation in a later turn of an effect's loop.
func (e *Entry) shareLoop(effect, op *sym.Op) bool {
	for loop := effect.Loop; loop != nil; loop = loop.Outer {
		takesMessages := !e.IsWebhook() && e.Signal != nil && (loop.Outer == nil || e.Signal.Loop.Within(loop))
		if !loop.Unrolled && !takesMessages && op.Loop.Within(loop) && !e.LeavesOn(loop, effect) {
			return true
		}
	}
	return false
}
