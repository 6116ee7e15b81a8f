package delivery

import (
	"slices"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file holds what is asked only of an ordinary route, which its client may call twice.

// Confirmation returns the read of a payment that the client named, on whose answer an effect rests; or nil.
func (e *Effect) Confirmation() *sym.Op {
	entry := e.entry
	isClients := func(v *sym.Value) bool { return v.From(sym.FromDelivery) }
	for _, read := range entry.OfKind(sym.ProviderCall) {
		if !read.ReadsPayment() || !read.MayPrecede(e.Op) || !read.Value.IsPickedBy(isClients) {
			continue
		}
		isAnswer := func(v *sym.Value) bool { return v.Source != nil && v.Source.Op == read }
		testsStatus := func(test *eval.Test) bool {
			return test.Subject.Contains(sym.FromProvider, isAnswer) && entry.Decides(test.Holds, e.Op)
		}
		if entry.AnyTestIn(e.When, testsStatus) {
			return read
		}
	}
	return nil
}

// DedupesOnCallersKey recognises a guard that looks up a value from the request, stores
// that same value, and answers a request which sends it again with success.
func (e *Entry) DedupesOnCallersKey(g *guard.Guard) bool {
	if g.Test == nil || g.Record == nil || !g.Test.IsRead() || !g.Record.IsInsert() || g.Repeat != g.Test.Exists {
		return false
	}
	isStored := func(key *sym.Value) bool {
		isText := key.From(sym.FromDelivery) && !e.Program.Underlying(key.Type).IsNumeric()
		return isText && slices.ContainsFunc(g.Record.Access.Set, func(set sym.Assignment) bool { return sym.Same(set.Value, key) })
	}
	return slices.ContainsFunc(e.Tables.KeyOf(g.Test), isStored) && e.Normally(g.Test.WhenFirst, g.Repeat, e.Accepted)
}
