package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/sym"
)

// needsNoSignature recognises a handler that makes sure of its sender in the way that a provider without signatures asks for.
func needsNoSignature(e *delivery.Entry) bool {
	if isOnlyFetched(e.Provider) {
		return e.First((*sym.Op).ReadsPayment) != nil && !slices.ContainsFunc(e.Effects, func(effect *delivery.Effect) bool { return storesUnfetched(e, effect) })
	}
	return e.Provider.Proof == catalog.ByCredentials && mayCheckCredentials(e)
}

// isOnlyFetched recognises a provider whose webhook holds nothing but the ID of a payment to fetch.
func isOnlyFetched(p *catalog.Provider) bool { return p.FetchedBy != "" && p.WebhookField == "" }

// storesUnfetched recognises an update that takes from the webhook's content a field which the provider never sends.
func storesUnfetched(e *delivery.Entry, effect *delivery.Effect) bool {
	return effect.IsUpdate() && slices.ContainsFunc(effect.Access.Set, func(set sym.Assignment) bool {
		return slices.ContainsFunc(set.Value.Sources(), func(part *sym.Value) bool {
			return part.From(sym.FromEvent) && !server.IsPostedField(e.Machine, part, e.Provider.FetchedBy)
		})
	})
}

// mayCheckCredentials reports whether something beside the event is compared before the work, or a library's middleware may do so.
func mayCheckCredentials(e *delivery.Entry) bool {
	if e.Route != nil && slices.ContainsFunc(e.Route.Nested(), func(r *server.Route) bool { return r.HasUnseenMiddleware }) {
		return true
	}
	isCredential := func(v *sym.Value) bool { return v.From(sym.FromRequest|sym.FromHeader) && !v.From(sym.FromEvent) }
	return slices.ContainsFunc(e.Tests, func(test *eval.Test) bool {
		// A constant is a method or a content type, and a secret is a setting.
		comparesWithSecret := test.Against != nil && !test.Against.IsConstant() && (isCredential(test.Subject) || isCredential(test.Against))
		return comparesWithSecret && slices.ContainsFunc(e.Effects, func(effect *delivery.Effect) bool { return e.Decides(test.Holds, effect.When) })
	})
}
