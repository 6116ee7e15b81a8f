package catalog

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Providers lists the providers.
func (c *Catalog) Providers() []*Provider { return c.providers }

func (c *Catalog) findProvider(matches func(*Provider) bool) *Provider {
	if i := slices.IndexFunc(c.providers, matches); i >= 0 {
		return c.providers[i]
	}
	return nil
}

// Provider returns the provider with a name, or nil.
func (c *Catalog) Provider(name string) *Provider {
	return c.findProvider(func(p *Provider) bool { return sameName(p.Name, name) })
}

// IsProviderSDK reports whether a package belongs to a provider's SDK.
func (c *Catalog) IsProviderSDK(importPath string) bool { return c.ProviderOf(importPath) != nil }

// Sends reports whether a text is one of the provider's event types.
func (p *Provider) Sends(eventType string) bool { return slices.Contains(p.EventTypes, eventType) }

func (p *Provider) extendedBy(more Provider) *Provider {
	envelope := p.Envelope
	if len(more.Envelope) > 0 {
		envelope = more.Envelope
	}
	return &Provider{
		Name:            p.Name,
		Modules:         slices.Concat(more.Modules, p.Modules),
		Hosts:           slices.Concat(more.Hosts, p.Hosts),
		BasePaths:       slices.Concat(more.BasePaths, p.BasePaths),
		RequestHeader:   cmp.Or(more.RequestHeader, p.RequestHeader),
		WebhookField:    cmp.Or(more.WebhookField, p.WebhookField),
		OwnPaths:        slices.Concat(more.OwnPaths, p.OwnPaths),
		WebhookHint:     cmp.Or(more.WebhookHint, p.WebhookHint),
		FetchedBy:       cmp.Or(more.FetchedBy, p.FetchedBy),
		CheckoutField:   cmp.Or(more.CheckoutField, p.CheckoutField),
		Proof:           cmp.Or(more.Proof, p.Proof),
		SignsAs:         slices.Concat(more.SignsAs, p.SignsAs),
		Acknowledgement: cmp.Or(more.Acknowledgement, p.Acknowledgement),
		Refusal:         cmp.Or(more.Refusal, p.Refusal),
		FlatEvents:      more.FlatEvents || p.FlatEvents,
		KeyHeader:       cmp.Or(more.KeyHeader, p.KeyHeader),
		KeyLimit:        cmp.Or(more.KeyLimit, p.KeyLimit),
		ComparesParams:  more.ComparesParams || p.ComparesParams,
		Amounts:         slices.Concat(p.Amounts, more.Amounts),
		Parties:         slices.Concat(more.Parties, p.Parties),
		Payments:        slices.Concat(more.Payments, p.Payments),
		Overlaps:        slices.Concat(more.Overlaps, p.Overlaps),
		Subscriptions:   p.Subscriptions.extendedBy(more.Subscriptions),
		Key:             cmp.Or(more.Key, p.Key),
		Headers:         cmp.Or(more.Headers, p.Headers),
		Form:            cmp.Or(more.Form, p.Form),
		Metadata:        cmp.Or(more.Metadata, p.Metadata),
		ReturnURLs:      slices.Concat(more.ReturnURLs, p.ReturnURLs),
		CardFields:      slices.Concat(more.CardFields, p.CardFields),
		SignatureHeader: cmp.Or(more.SignatureHeader, p.SignatureHeader),
		TakesNoPayments: more.TakesNoPayments || p.TakesNoPayments,
		RetryHours:      cmp.Or(more.RetryHours, p.RetryHours),
		EventShapes:     slices.Concat(more.EventShapes, p.EventShapes),
		PerDelivery:     slices.Concat(more.PerDelivery, p.PerDelivery),
		TypeHeader:      cmp.Or(more.TypeHeader, p.TypeHeader),
		Envelope:        envelope,
		EventTypes:      slices.Concat(more.EventTypes, p.EventTypes),
		Endpoints:       slices.Concat(more.Endpoints, p.Endpoints),
	}
}

func (s Subscriptions) extendedBy(more Subscriptions) Subscriptions {
	return Subscriptions{
		Events:        slices.Concat(more.Events, s.Events),
		BillingEvents: slices.Concat(more.BillingEvents, s.BillingEvents),
		Final:         slices.Concat(more.Final, s.Final),
		State:         slices.Concat(more.State, s.State),
	}
}

// OverlapOf returns the entry by which two event types come for one payment, or nil.
func (p *Provider) OverlapOf(a, b string) *Overlap {
	for i, overlap := range p.Overlaps {
		if slices.Contains(overlap.Types, a) && slices.Contains(overlap.Types, b) {
			return &p.Overlaps[i]
		}
	}
	return nil
}

// sdkCall is one row of the table generated from the SDKs' source.
type sdkCall struct{ function, call, params string }

func (s sdkCall) method() string { return s.function[strings.LastIndexByte(s.function, '.')+1:] }

// sdkCalls is sorted by function.
var sdkCalls = sync.OnceValue(func() (calls []sdkCall) {
	for line := range strings.Lines(sdkTable) {
		if cells := strings.Split(strings.TrimSpace(line), "\t"); len(cells) == 4 {
			calls = append(calls, sdkCall{cells[0], cells[1] + " " + cells[2], cells[3]})
		}
	}
	slices.SortFunc(calls, func(a, b sdkCall) int { return cmp.Compare(a.function, b.function) })
	return calls
})

func (c *Catalog) sdkFunction(id string) *Function {
	provider := c.ProviderOf(id)
	member := strings.LastIndexByte(id, '.')
	if provider == nil || member < 0 {
		return nil
	}
	// A package-level function forwards to its package's Client.
	for _, name := range []string{id, id[:member] + ".Client" + id[member:]} {
		if i, ok := slices.BinarySearchFunc(sdkCalls(), name, func(s sdkCall, name string) int { return cmp.Compare(s.function, name) }); ok {
			return sdkCalls()[i].describe(provider)
		}
	}
	return nil
}

func (s sdkCall) describe(p *Provider) *Function {
	return &Function{Name: s.function, Does: Calls, Provider: p.Name, Call: s.call, Value: "last"}
}

// SDKMethod finds the SDK call that has a method's name and takes a params
// type. That identifies it behind an application's interface or an embedding.
func (c *Catalog) SDKMethod(method, paramsType string) *Function {
	paramsType = strings.TrimPrefix(paramsType, "*")
	provider := c.ProviderOf(paramsType)
	if provider == nil {
		return nil
	}
	params := paramsType[strings.LastIndexByte(paramsType, '.')+1:]
	for _, s := range sdkCalls() {
		if s.params == params && s.method() == method && c.ProviderOf(s.function) == provider {
			return s.describe(provider)
		}
	}
	return nil
}

// Endpoint classes a call such as "POST /v1/customers/*". It reports whether the
// provider's API is known to have it.
func (c *Catalog) Endpoint(p *Provider, call string) (Endpoint, bool) {
	for _, shorter := range p.withoutBases(call) {
		if e, known := c.endpointAt(p, shorter); known {
			return e, true
		}
	}
	return c.endpointAt(p, call)
}

// withoutBases spells a call once for each of the provider's base paths that it starts with, less that base.
func (p *Provider) withoutBases(call string) (calls []string) {
	verb, path, _ := strings.Cut(call, " ")
	for _, base := range p.BasePaths {
		if rest, ok := below(base, path); ok {
			calls = append(calls, verb+" "+rest)
		}
	}
	return calls
}

// below returns what follows a base in a path that starts with it.
func below(base, path string) (rest string, ok bool) {
	segments, depth := strings.Split(path, "/"), strings.Count(base, "/")+1
	if len(segments) <= depth || !covers(base, strings.Join(segments[:depth], "/")) {
		return "", false
	}
	return "/" + strings.Join(segments[depth:], "/"), true
}

func (c *Catalog) endpointAt(p *Provider, call string) (Endpoint, bool) {
	for _, e := range p.Endpoints {
		if e.Call == call {
			return e, true
		}
	}
	// The pattern with the fewest variables wins: "/invoices/create_preview" is no invoice.
	var best Endpoint
	consider := func(e Endpoint) {
		if covers(e.Call, call) && (best.Call == "" || strings.Count(e.Call, "*") < strings.Count(best.Call, "*")) {
			best = e
		}
	}
	for _, e := range p.Endpoints {
		consider(e)
	}
	for _, s := range sdkCalls() {
		if covers(s.call, call) && c.ProviderOf(s.function) == p {
			consider(Endpoint{Call: s.call, Class: defaultClass(s.call, s.method())})
		}
	}
	if best.Call == "" {
		return Endpoint{Call: call, Class: defaultClass(call, "")}, false
	}
	return best, true
}

func defaultClass(call, sdkMethod string) Class {
	switch {
	case strings.HasPrefix(call, "GET "):
		return Reads
	case strings.Contains(call, "/test_helpers/") || strings.Contains(call, "preview"):
		return Harmless
	case strings.HasPrefix(call, "POST ") && (sdkMethod == "New" || strings.HasPrefix(sdkMethod, "Create")):
		return Minor
	}
	return Harmless
}

func covers(pattern, call string) bool {
	for pattern != "" && call != "" {
		var want, got string
		want, pattern, _ = strings.Cut(pattern, "/")
		got, call, _ = strings.Cut(call, "/")
		if want != got && want != "*" {
			return false
		}
	}
	return pattern == call
}

// SignatureHeaders spells out the headers that mark the provider's webhooks.
func (p *Provider) SignatureHeaders() []string { return spellings(p.SignatureHeader) }

// WebhookFields spells out the fields that mark the provider's webhooks.
func (p *Provider) WebhookFields() []string { return spellings(p.WebhookField) }

func spellings(pattern string) []string {
	if pattern == "" {
		return nil
	}
	return expand(pattern)
}
