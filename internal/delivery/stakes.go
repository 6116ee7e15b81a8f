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
	case e.Kind == Post && e.entry.books.isDiscarded(e.Op) && e.entry.books.followsWork(e):
		return Message // it tells another service of work that is done, and nobody minds if it fails
	case e.Op.Kind == sym.Mail, addsRow && e.entry.useOf(e.Access.Table) == OnlyMailed:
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

// useOf spares the search of the program where it can. A delivery has nobody to show rows to.
func (e *Entry) useOf(table string) TableUse {
	if slices.ContainsFunc(e.OfKind(sym.StoreAccess), func(op *sym.Op) bool { return op.IsRead() && op.Access.Table == table }) {
		return DecidedOn
	}
	return e.books.stores.UseOf(table)
}

// IsPayment reports whether the entry itself shows that it is on the payment path. A call
// that it leaves to a goroutine is not what it is for.
func (e *Entry) IsPayment() bool {
	return e.isPaymentWebhook() || e.takesPaymentEvent || len(e.awaitedCalls()) > 0
}

func (e *Entry) isPaymentWebhook() bool { return e.IsWebhook() && !e.Provider.TakesNoPayments }

// usesPaymentEvent reports whether an operation takes data from a message that was decoded as a payment provider's event.
func usesPaymentEvent(op *sym.Op) bool {
	return sym.Derive(op.Data()...).Contains(sym.FromEvent, func(v *sym.Value) bool {
		return v.Kind == sym.Symbol && v.Source.Provider != nil && !v.Source.Provider.TakesNoPayments
	})
}

// awaitedCalls lists the calls to a provider, and the checks that confirm a payment without one.
func (e *Entry) awaitedCalls() []*sym.Op {
	isAside := func(call *sym.Op) bool {
		return call.Place.Frame.Detached || call.Async && (e.Signal == nil || !e.Signal.Async) && !e.isAwaited(call)
	}
	confirmations := slices.DeleteFunc(slices.Clone(e.OfKind(sym.Verify)), func(check *sym.Op) bool { return !check.ConfirmsPayment })
	return slices.DeleteFunc(append(confirmations, e.OfKind(sym.ProviderCall)...), isAside)
}

func (e *Entry) isAwaited(op *sym.Op) bool {
	return slices.ContainsFunc(e.OfKind(sym.Wait), func(wait *sym.Op) bool { return !wait.Async && op.MayPrecede(wait) })
}

// IsOnPaymentPath reports whether an operation belongs to the entry's payment work. One
// consumer may take many kinds of message, and only some of them lead to a provider.
func (e *Entry) IsOnPaymentPath(op *sym.Op) bool {
	if e.isPaymentWebhook() || e.takesPaymentEvent && usesPaymentEvent(op) {
		return true
	}
	return slices.ContainsFunc(e.awaitedCalls(), func(call *sym.Op) bool { return call == op || e.RunsWith(op, call) })
}

// IsSideTask recognises what a goroutine does once the delivery's work is done, with no amount from
// the delivery: the fan-out of an audit event, say. It is on the payment path no more than a job for it would be.
func (e *Effect) IsSideTask() bool {
	books := &e.entry.books
	isDeliverysAmount := func(v *sym.Value) bool { return v.From(sym.FromDelivery) && books.isAmount(v) }
	return e.Async && e.Kind != Provider && books.followsAwaitedWork(e) && !slices.ContainsFunc(e.Data(), isDeliverysAmount)
}

// IsOneMessage recognises a mail or a request that is no part of a fan-out.
func (e *Effect) IsOneMessage() bool {
	return (e.Kind == Mail || e.Kind == Post) && e.entry.outermostRepeat(e.Op) == nil
}

// IsFollowUp recognises a write that comes after work which the delivery insists on, and
// stores no amount. An update that stores the event's own data is none.
func (e *Effect) IsFollowUp() bool {
	entry := e.entry
	if !e.IsWrite() || e.Kind == Increment {
		return false
	}
	matters := func(set sym.Assignment) bool {
		return set.Value.From(sym.FromPayload) && (len(e.Access.Overwrites()) > 0 || entry.books.isAmount(set.Value))
	}
	return !slices.ContainsFunc(e.Access.Set, matters) && slices.ContainsFunc(entry.Effects, func(earlier *Effect) bool {
		isWork := earlier.StoresWork() && !earlier.Access.KeyValue && !earlier.onlyNotesEvent() || earlier.Kind == Provider
		return isWork && earlier.Precedes(e.Op) && !entry.books.branchesOnStatusIn(earlier, e) && entry.Entails(entry.InNormalRun(e.WhenFirst), entry.InNormalRun(earlier.When)) &&
			!entry.IfFails(earlier.Op, earlier.WhenFirst, e.WhenFirst)
	})
}

// IsLedgerEntry recognises a new row with an amount that is no constant, in a table on which decisions rest.
func (e *Effect) IsLedgerEntry() bool {
	isVaryingAmount := func(v *sym.Value) bool { return v.From(sym.FromStore|sym.FromProvider) && e.entry.books.isAmount(v) }
	return e.IsInsert() && slices.ContainsFunc(e.Data(), isVaryingAmount) && e.entry.useOf(e.Access.Table) == DecidedOn
}

// IsLedgerEntryOfEvent recognises a row with an amount that is unique by the event's ID, in a table on which
// decisions rest. One that also holds the event's type only records the delivery.
func (e *Effect) IsLedgerEntryOfEvent() bool {
	entry := e.entry
	if !e.StoresAmount() || len(e.Access.ConflictSet) > 0 || slices.ContainsFunc(e.Data(), entry.IsType) {
		return false
	}
	return slices.ContainsFunc(sym.Derive(entry.Tables.KeyOf(e.Op)...).Sources(), entry.IsEventsID) && entry.useOf(e.Access.Table) == DecidedOn
}

// onlyNotesEvent recognises a row with the event's type and no amount that is keyed on its ID, whatever else of the event it keeps.
func (e *Effect) onlyNotesEvent() bool {
	return e.IsInsert() && slices.ContainsFunc(e.entry.Tables.KeyOf(e.Op), e.entry.IsEventsID) &&
		slices.ContainsFunc(e.Data(), e.entry.IsType) && !e.StoresAmount()
}

// IsUnreadRow recognises the insert of a row with no amount, on which no decision rests.
func (e *Effect) IsUnreadRow() bool {
	return e.IsInsert() && !e.StoresAmount() && e.entry.useOf(e.Access.Table) == OnlyShown
}

// StoresAmount recognises the insert of a row with an amount.
func (e *Effect) StoresAmount() bool {
	return e.IsInsert() && slices.ContainsFunc(e.Data(), e.entry.books.isAmount)
}

// ErrorBringsRetry reports whether an ordinary error after an effect fails the
// delivery and leaves the effect standing. Otherwise only a crash repeats it.
func (e *Effect) ErrorBringsRetry() bool {
	entry := e.entry
	loop := entry.outermostRepeat(e.Op)
	// Whatever fails the delivery before the commit takes the effect with it.
	var commit *sym.Op
	if e.Tx != nil {
		commit = entry.First(func(op *sym.Op) bool {
			return op.Kind == sym.Commit && e.MayPrecede(op) && entry.ShareTransaction(e.Op, op)
		})
	}
	return entry.Refused != logic.False && slices.ContainsFunc(entry.Ops, func(later *sym.Op) bool {
		canFail := later.Fails != logic.False && later.Kind != sym.Commit && later.Kind != sym.Answer && later.Kind != sym.Verify
		if !canFail || later.Async || entry.ShareTransaction(e.Op, later) {
			return false
		}
		if loop != nil && later.Loop.Within(loop) && (commit == nil || commit.Loop.Within(loop)) {
			return entry.failsDelivery(later) // an earlier turn has had the effect
		}
		isAfter := e.MayPrecede(later) && (commit == nil || commit.MayPrecede(later))
		return isAfter && !entry.Excludes(e.WhenFirst, later.When) && entry.failsDelivery(later) && entry.RunsWith(e.Op, later)
	})
}

// failsDelivery reports whether every function on the way to an operation passes its failure on, up to the sender.
func (e *Entry) failsDelivery(op *sym.Op) bool {
	fails, ok := e.fatal[op]
	if !ok {
		fails = e.DroppedAt(op).Frame.Depth <= op.Place.Blamed().Frame.Depth && !e.IfFails(op, op.WhenFirst, e.Refused.Not())
		e.fatal[op] = fails
	}
	return fails
}

// PlainlyFails reports whether a job is shown, function by function, to return an operation's error. If not, it still may.
func (e *Entry) PlainlyFails(op *sym.Op) bool {
	answersByError := !e.IsWebhook() && len(e.OfKind(sym.Answer)) == 0
	return answersByError && e.PlainlyFailsRoot(op, func(succeeds logic.Lit) bool { return e.IfFails(op, succeeds) }) &&
		!e.IfFails(op, e.Dropped, op.WhenFirst)
}

// DroppedAt is the innermost call on the way to an operation whose function can succeed although that fails.
func (e *Entry) DroppedAt(op *sym.Op) sym.Place {
	return e.Dropping(op, func(succeeds logic.Lit) bool { return e.IfFails(op, succeeds) })
}

// outermostRepeat returns the outermost loop that goes on after an effect within one delivery, or nil.
func (e *Entry) outermostRepeat(effect *sym.Op) (outermost *sym.Loop) {
	for loop := effect.Loop; loop != nil; loop = loop.Outer {
		takesMessages := !e.IsWebhook() && e.Signal != nil && (loop.Outer == nil || e.Signal.Loop.Within(loop))
		if !loop.Unrolled && !takesMessages && !loop.Helper && e.Normally(effect.When, loop.Continues) {
			outermost = loop
		}
	}
	return outermost
}
