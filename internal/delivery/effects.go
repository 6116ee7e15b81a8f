package delivery

import (
	"slices"
	"strconv"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/logic"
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
}

// Guard is the strongest one before the effect. It is not looked for where a repeat is safe.
func (e *Effect) Guard() *guard.Guard {
	if !e.Kind.NeedsGuard() {
		return nil
	}
	return e.entry.Of(e.Op)
}

// IsBookkeeping reports whether the effect only keeps a trail of the work, so that a repeat or a loss costs little.
func (e *Effect) IsBookkeeping() bool { return e.entry.books.recognises(e) }

// IsUnguarded reports whether a redelivery does the effect's harm again.
func (e *Effect) IsUnguarded() bool { return e.Kind.Repeatable() && e.Guard() == nil }

// StoresWork reports whether the effect writes more than a record of the delivery to a store.
func (e *Effect) StoresWork() bool { return e.IsWrite() && e.Kind != Record && !guard.MayBeCache(e.Op) }

func (e *Entry) findEffects() {
	// One context for all the questions lets each go on from the run that the last one found.
	anyRun := e.And(e.Received, e.Atom())
	for _, op := range e.Ops {
		kind, isEffect := e.classify(op)
		if !isEffect || !e.IsWork(op) {
			continue
		}
		// Whether a safe effect can be reached is asked only by the rules that care.
		isNormal := !kind.NeedsGuard() && e.InNormalRun(e.And(op.When, e.Received)) != logic.False ||
			e.Normally(anyRun, op.WhenFirst, e.Lasting(op)) || e.Normally(e.Lasting(op), e.Received)
		if !isNormal && !e.Possible(e.And(op.When, e.Received), nil) {
			continue
		}
		effect := &Effect{Op: op, Kind: kind, entry: e}
		// What only a failure reaches, such as an alert, is no effect of the delivery.
		if kind.NeedsGuard() && (!isNormal || e.acknowledgedBefore(op)) {
			effect.Kind = Safe
		}
		e.Effects = append(e.Effects, effect)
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
		return Opaque, true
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
		origins |= set.Value.Origins
	}
	const content = sym.FromPayload | sym.FromStore | sym.FromProvider
	return origins&content == 0 && origins&sym.FromDelivery != 0 && !a.SetsMore
}

// Distinct keeps, of the wanted repeatable effects that one run can reach together, the
// first: they lack the same guard, which is one defect.
func (e *Entry) Distinct(wanted func(*Effect) bool) (kept []*Effect) {
	reported := logic.False
	for _, effect := range e.Effects {
		if effect.Kind.Repeatable() && !e.Normally(effect.When, reported) && wanted(effect) {
			kept, reported = append(kept, effect), e.Or(reported, effect.When)
		}
	}
	return kept
}

// Guarded reports whether the entry has a guard at all, or only hands the event to an inbox or a queue that dedupes.
func (e *Entry) Guarded() bool {
	return slices.ContainsFunc(e.Effects, func(effect *Effect) bool {
		dedupes := (effect.Kind == Record || effect.Op.Kind == sym.Publish) && e.CanFind(effect.Op)
		return dedupes || e.Of(effect.Op) != nil
	})
}
