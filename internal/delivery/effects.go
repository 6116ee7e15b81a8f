package delivery

import (
	"slices"
	"strconv"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// Kind says what a repeat of an effect does.
type Kind int

// The kinds. Those from HandOff on need a guard, and those from Increment on are repeatable.
const (
	Safe        Kind = iota // nothing more
	Record                  // it only records the delivery
	Provider                // a provider's call, which the call rules judge
	HandOff                 // a publish with no unique ID
	Opaque                  // work that cannot be seen
	MaybeInsert             // a plain insert, with no schema in sight
	Increment
	Insert
	Mail
	Post
)

func (k Kind) String() string {
	return [...]string{"safe", "record", "provider", "hand-off", "opaque", "maybe-insert", "increment", "insert", "mail", "post"}[k]
}

// NeedsGuard reports whether a repeat is not shown to be safe.
func (k Kind) NeedsGuard() bool { return k >= HandOff }

// Repeatable reports whether the code shows that a repeat does harm.
func (k Kind) Repeatable() bool { return k >= Increment }

// Effect is something that an entry changes or sends.
type Effect struct {
	*sym.Op
	Kind  Kind
	entry *Entry
	// isOrdinary and confirmation are worked out when they are first needed.
	isOrdinary        *bool
	confirmation      *sym.Op
	knowsConfirmation bool
}

// Guard is the strongest one before the effect. It is not looked for where a repeat is safe.
func (e *Effect) Guard() *guard.Guard {
	if !e.NeedsGuard() {
		return nil
	}
	return e.entry.Of(e.Op)
}

// IsBookkeeping reports whether the effect only keeps a trail of the work, so that a repeat or a loss costs little.
func (e *Effect) IsBookkeeping() bool { return e.entry.books.recognises(e) }

// IsUnguarded reports whether a redelivery does the effect's harm again.
func (e *Effect) IsUnguarded() bool {
	return e.Kind.Repeatable() && e.IsOrdinary() && !e.entry.IsGuarded(e.Op)
}

// StoresWork reports whether the effect writes more than a record of the delivery to a store.
func (e *Effect) StoresWork() bool { return e.IsWrite() && e.Kind != Record && !guard.MayBeCache(e.Op) }

// NeedsGuard reports whether a redelivery runs the effect, and that is not shown to be safe.
func (e *Effect) NeedsGuard() bool { return e.Kind.NeedsGuard() && e.IsOrdinary() }

// IsOrdinary reports whether a delivery in which nothing goes wrong has the effect before it is
// acknowledged. What only a failure reaches, such as an alert, is no effect of the delivery.
func (e *Effect) IsOrdinary() bool {
	if e.isOrdinary == nil {
		entry := e.entry
		e.isOrdinary = new(entry.Normally(entry.Lasting(e.Op), entry.Received) && !entry.acknowledgedBefore(e.Op))
	}
	return *e.isOrdinary
}

// IsReachable reports whether any delivery has the effect.
func (e *Effect) IsReachable() bool {
	return e.IsOrdinary() || e.entry.Possible(e.entry.And(e.When, e.entry.Received), nil)
}

// HasEffects reports whether a delivery can change or send anything.
func (e *Entry) HasEffects() bool { return slices.ContainsFunc(e.Effects, (*Effect).IsReachable) }

// findEffects leaves it to the rules to ask whether an effect can be reached, which is most of the cost.
func (e *Entry) findEffects() {
	for _, op := range e.Ops {
		if kind, isEffect := e.classify(op); isEffect && e.IsWork(op) && e.And(op.When, e.Received) != logic.False {
			e.Effects = append(e.Effects, &Effect{Op: op, Kind: kind, entry: e})
		}
	}
}

// acknowledgedBefore reports whether a message is always acknowledged before an
// operation, which then runs at most once.
func (e *Entry) acknowledgedBefore(op *sym.Op) bool {
	return e.Queue != "" && slices.ContainsFunc(e.OfKind(sym.Answer), func(ack *sym.Op) bool {
		return ack.Precedes(op) && e.Needs(op.When, ack)
	})
}

func hasStableKey(op *sym.Op) bool { return op.NoKey != logic.True && !op.Key.IsFresh() }

func (e *Entry) classify(op *sym.Op) (kind Kind, isEffect bool) {
	switch op.Kind {
	case sym.ProviderCall:
		return Provider, op.WritesProvider()
	case sym.Mail:
		if !hasStableKey(op) {
			return Mail, true
		}
	case sym.Post:
		if op.Request != nil && op.Request.Class != catalog.Duplicate {
			return Safe, op.Request.Class != catalog.Reads
		}
		if !hasStableKey(op) {
			return Post, true
		}
	case sym.Publish:
		if !hasStableKey(op) && !op.InMemory {
			return HandOff, true
		}
	case sym.Opaque, sym.Unreadable:
		if !op.RepeatsSafely {
			return Opaque, true
		}
	case sym.StoreAccess:
		return e.classifyAccess(op)
	default:
		return Safe, false
	}
	return Safe, true
}

func (e *Entry) classifyAccess(op *sym.Op) (kind Kind, isEffect bool) {
	a := op.Access
	switch {
	case op.IsRead() || e.InCache(op) || isMetric(op):
		return Safe, false
	case op.IsUpdate() && sym.AnyAdditive(a.Set) && !guard.GuardsItself(a) && !guard.CountsRevisions(a):
		return Increment, true
	case !op.IsInsert():
		return Safe, true
	case e.recordsOnly(op):
		return Record, true
	case sym.AnyAdditive(a.ConflictSet) && !guard.GuardsItself(a):
		return Increment, true
	}
	switch uniqueness := e.Tables.UniquenessOf(op); {
	case a.Conflict == sqltext.Overwrite && e.Tables.ConflictsOnSameDay(op):
		return Safe, true // a later day's row is another one, and not a copy
	case uniqueness == guard.NeverConflicts && !op.InMemory && !a.Keyed:
		return Insert, true
	case uniqueness == guard.UnknownKeys:
		return MaybeInsert, true
	}
	return Safe, true
}

// isMetric recognises a key-value counter of calls, or one for each span of time.
func isMetric(op *sym.Op) bool {
	a := op.Access
	isCounter := op.IsInsert() && a.Keyed && sym.AnyAdditive(a.ConflictSet)
	return isCounter && (a.Set[0].Value.IsFresh() || !holdsDeliveryData(op))
}

func holdsDeliveryData(op *sym.Op) bool {
	return op.Origins()&^(sym.FromParam|sym.FromGlobal|sym.FromUnknown) != 0
}

// recordsOnly reports whether an insert holds nothing but the delivery itself:
// the event's ID, type and raw payload, and the time.
func (e *Entry) recordsOnly(op *sym.Op) bool {
	a := op.Access
	var origins sym.Origin
	for _, set := range a.Set {
		// A number is an amount, except in a row that each delivery makes once: there it may count attempts.
		constant, _ := set.Value.Constant()
		if n, _ := strconv.ParseFloat(constant, 64); n != 0 && !a.Keyed && !e.CanFind(op) {
			return false
		}
		// An ordinary request has no envelope, so a number in it is an amount too.
		if e.IsClient && set.Value.From(sym.FromRequest) && e.Program.Underlying(set.Value.Unboxed().Type).IsNumeric() {
			return false
		}
		origins |= set.Value.Origins
	}
	const content = sym.FromPayload | sym.FromStore | sym.FromProvider
	return origins&content == 0 && origins&sym.FromDelivery != 0 && !a.SetsMore
}

// Guarded reports whether the entry has a guard at all, or only hands the event to an inbox or a queue that dedupes.
func (e *Entry) Guarded() bool {
	return slices.ContainsFunc(e.Effects, func(effect *Effect) bool {
		dedupes := (effect.Kind == Record || effect.Op.Kind == sym.Publish) && e.CanFind(effect.Op)
		return effect.IsReachable() && (dedupes || e.Of(effect.Op) != nil)
	})
}

// CarriesEvent reports whether a hand-off holds the whole event or the ID in its envelope.
func (e *Effect) CarriesEvent() bool {
	seen := map[*sym.Value]bool{}
	var carries func(v *sym.Value) bool
	carries = func(v *sym.Value) bool {
		if seen[v] || !v.From(sym.FromEvent|sym.FromRequest) {
			return false
		}
		if seen[v] = true; v.Kind == sym.Symbol {
			name := strings.ToLower(orm.JSONName(e.entry.Program.Field(v.Source.Member)))
			return !v.From(sym.FromPayload) && (v.Source.Level == sym.WholeEvent || strings.HasSuffix(name, "id"))
		}
		return slices.ContainsFunc(slices.Collect(v.Operands), carries)
	}
	return carries(e.Value)
}
