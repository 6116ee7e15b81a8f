package delivery

import (
	"slices"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file holds what is asked only of an ordinary route, which its client may call twice.

// Confirmation returns the read of a payment that the client named, or the check of its signature, on which an effect rests; or nil.
func (e *Effect) Confirmation() *sym.Op {
	if !e.knowsConfirmation {
		e.confirmation, e.knowsConfirmation = e.findConfirmation(), true
	}
	return e.confirmation
}

// recordsNewPayment reports whether an effect runs only once a payment was opened. Nobody has paid that one yet.
func (e *Effect) recordsNewPayment() bool {
	return slices.ContainsFunc(e.entry.OfKind(sym.ProviderCall), func(call *sym.Op) bool {
		return call.WritesProvider() && call.Request.BuyerFinishes() && call.Precedes(e.Op) && e.entry.Needs(e.When, call)
	})
}

func (e *Effect) findConfirmation() *sym.Op {
	entry := e.entry
	if e.recordsNewPayment() {
		return nil
	}
	for _, check := range entry.OfKind(sym.Verify) {
		if check.ConfirmsPayment && check.MayPrecede(e.Op) && entry.Normally(e.When, check.When) && !entry.IfFails(check, check.When, e.When) {
			return check
		}
	}
	isClients := func(v *sym.Value) bool { return v.From(sym.FromDelivery) }
	for _, read := range entry.OfKind(sym.ProviderCall) {
		if !read.ReadsPayment() || !read.MayPrecede(e.Op) || entry.Excludes(e.WhenFirst, read.When) || !read.Value.IsPickedBy(isClients) {
			continue
		}
		// A test that the way does not mention cannot decide it, and that is quicker to see.
		reached, hasNamedStatus := entry.And(e.When, read.When), logic.False
		for _, test := range entry.testsOfAnswer(read) {
			if !entry.MentionsTest(e.When, test) {
				continue
			}
			if entry.Decides(test.Holds, reached) {
				return read
			}
			if test.Against != nil && !test.Ordered {
				hasNamedStatus = entry.Or(hasNamedStatus, test.Holds)
			}
		}
		// Where any of several statuses will do, no one test decides.
		if hasNamedStatus != logic.False && entry.Decides(hasNamedStatus, reached) {
			return read
		}
	}
	return nil
}

// testsOfAnswer lists the tests of what a read of a payment returned.
func (e *Entry) testsOfAnswer(read *sym.Op) []*eval.Test {
	if e.ofAnswer == nil {
		e.ofAnswer = map[*sym.Op][]*eval.Test{}
		for _, test := range e.Tests {
			for part := range test.Subject.Walk(sym.FromProvider) {
				if part.Source == nil || part.Source.Op == nil || !part.Source.Op.ReadsPayment() {
					continue
				}
				if known := e.ofAnswer[part.Source.Op]; len(known) == 0 || known[len(known)-1] != test {
					e.ofAnswer[part.Source.Op] = append(known, test)
				}
			}
		}
	}
	return e.ofAnswer[read]
}

// SkippedBy picks the lookups on the way to an effect whose hit plainly ends that way.
func (e *Effect) SkippedBy(lookups []*sym.Op) []*sym.Op {
	entry := e.entry
	lookups = slices.DeleteFunc(slices.Clone(lookups), func(lookup *sym.Op) bool {
		return !lookup.MayPrecede(e.Op) || entry.Excludes(e.WhenFirst, lookup.When)
	})
	if len(lookups) == 0 {
		return nil
	}
	hit := func(lookup *sym.Op) logic.Lit { return entry.InNormalRun(entry.And(lookup.When, lookup.Exists)) }
	var hits []logic.Lit
	for _, lookup := range lookups {
		hits = append(hits, hit(lookup))
	}
	ending := entry.PlainlyContradicting(entry.InNormalRun(e.WhenFirst), hits)
	return slices.DeleteFunc(lookups, func(lookup *sym.Op) bool { return !slices.Contains(ending, hit(lookup)) })
}

// LooseLookup picks the lookup that skips an insert and may come to find its row, with no unique key behind the caller's
// part of it. It is nil if the insert is safe by other means, or if that lookup is already its guard.
func (e *Effect) LooseLookup(lookups []*sym.Op) *guard.Guard {
	lookups = slices.DeleteFunc(slices.Clone(lookups), func(lookup *sym.Op) bool {
		var columns []string
		for _, c := range lookup.Access.Where {
			// A tenant that middleware works out from a header is in most unique keys, and is no part of the caller's.
			if v := sym.Derive(c.Values...); c.Operator == sqltext.Equal && v.From(sym.FromDelivery) && !v.From(sym.FromStore|sym.FromContext) {
				columns = append(columns, c.Column)
			}
		}
		return lookup.Access.Table != e.Access.Table || e.entry.StaysHidden(e.Op, lookup) || !e.entry.Tables.LacksUniqueKey(e.Access.Table, columns)
	})
	skipping := e.SkippedBy(lookups)
	if len(skipping) == 0 || !e.IsOrdinary() {
		return nil
	}
	if g := e.Guard(); g != nil && (g.Strength != guard.Racy || slices.Contains(skipping, g.Test)) {
		return nil
	}
	return &guard.Guard{Test: skipping[0], Record: e.Op, Strength: guard.Racy, Flaw: guard.NotUnique}
}

// LookupsOfCallersKey lists the reads of a text from the request that a later insert
// stores. It is the idempotency header, or a request which sends it again is answered with success.
func (e *Entry) LookupsOfCallersKey() (lookups []*sym.Op) {
	for _, read := range e.OfKind(sym.StoreAccess) {
		isStoredLater := func(key *sym.Value) bool {
			isText := key.From(sym.FromDelivery) && !key.From(sym.FromStore) && !e.Program.Underlying(key.Type).IsNumeric()
			return isText && slices.ContainsFunc(e.WritesTo(read.Access.Table), func(insert *sym.Op) bool {
				holdsKey := func(set sym.Assignment) bool { return sym.Same(set.Value, key) }
				return insert.IsInsert() && read.MayPrecede(insert) && slices.ContainsFunc(insert.Access.Set, holdsKey)
			})
		}
		if !read.IsRead() || e.InCache(read) || !slices.ContainsFunc(e.Tables.KeyOf(read), isStoredLater) {
			continue
		}
		if e.IsByKeyHeader(read) || e.Normally(read.WhenFirst, read.Exists, e.Accepted) {
			lookups = append(lookups, read)
		}
	}
	return lookups
}

// IsByKeyHeader reports whether a lookup is made by the request's idempotency header.
func (e *Entry) IsByKeyHeader(read *sym.Op) bool {
	return sym.Derive(e.Tables.KeyOf(read)...).Contains(sym.FromHeader, func(v *sym.Value) bool {
		return v.Kind == sym.Symbol && e.Program.Catalog.IsKeyHeader(v.Source.Text)
	})
}
