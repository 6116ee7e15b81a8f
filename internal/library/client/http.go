package client

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/library/values"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file follows net/http's requests, and builders such as resty's, to where they are sent.

// madeField keeps a symbol from the place where a request was made.
const madeField = "made"

var (
	transportField = ir.Member{Owner: "net/http.Client", Name: "Transport"}
	statusField    = ir.Member{Owner: "net/http.Response", Name: "StatusCode"}
	roundTrip      = ir.Member{Owner: "net/http.RoundTripper", Name: "RoundTrip"}
)

// IsStatus recognises the status code of a response.
func IsStatus(v *sym.Value) bool { return v.Kind == sym.Symbol && v.Source.Member == statusField }

func newRequest(c *eval.Call, body *sym.Value) *sym.Value {
	request := c.NewVariable(server.RequestType)
	for _, field := range []eval.Pair{
		{Name: "ctx", Value: c.PassContext(eval.ContextType)},
		{Name: "Method", Value: c.At(c.Entry.Method)},
		{Name: "URL", Value: c.At(c.Entry.URL)},
		{Name: "Body", Value: body},
		{Name: "Header", Value: c.NewMap()},
		{Name: madeField, Value: c.Symbol(0, "")},
	} {
		c.Store(c.AddressOf(request, field.Name), field.Value)
	}
	return request
}

func sendRequest(c *eval.Call) *sym.Value {
	sent, r := c.At(c.Entry.Value), request{Call: c, entry: c.Entry, provider: c.Program.Catalog.Provider(c.Entry.Provider), key: sym.Nil}
	switch {
	case c.Entry.Value != "":
		if made := c.Representative(c.FieldPath(sent, madeField)); made.Origins == 0 {
			r.made = made
		}
	case c.Entry.Set != "" || c.Receiver == nil:
		sent = newRequest(c, c.At(c.Entry.Set))
	default: // a builder, whose steps hold the body and the headers
		sent = newRequest(c, sym.Derive(c.Data()...))
		for _, step := range Builders(c.Machine, c.Receiver) {
			addHeader(step, c.FieldPath(sent, "Header"))
		}
	}
	if transport := keyingTransport(c); transport != nil {
		return c.CallMethod(transport, c.Program.Method(transport.Type, roundTrip.Name), []*sym.Value{sent}, c.Signature)
	}
	r.method, r.url = c.FieldPath(sent, "Method"), values.AsURL(c.Machine, c.FieldPath(sent, "URL"))
	r.params, r.headers = c.FieldPath(sent, "Body"), c.FieldPath(sent, "Header")
	if method := c.Representative(r.method); method.Kind == sym.Symbol && method.From(sym.FromRequest) {
		return nil // a transport or a proxy that passes on another's request
	}
	return r.send()
}

// addHeader puts the header that a builder's step sets, if it sets one, in a map.
func addHeader(step *eval.Call, headers *sym.Value) {
	if f := step.Entry; f.Does == catalog.Option && f.Column != "" {
		step.SetEntry(headers, sym.NewText(step.Spell(step.At(f.Column))), step.At(f.Key))
	}
}

// keyingTransport returns the client's own transport, if it sets a key header on what it sends.
func keyingTransport(c *eval.Call) *sym.Value {
	if c.Receiver == nil || ir.SplitMethod(c.ID).Name == roundTrip.Name {
		return nil
	}
	transport := c.Field(c.Receiver, transportField, roundTrip.Owner)
	isOfAnyClient := transport.Kind == sym.Symbol && c.NodeOf(transport).Member == transportField
	for _, alt := range c.Receivers(transport, roundTrip, false) {
		method := c.Program.Method(alt.Value.Type, roundTrip.Name)
		if method == nil || alt.Value.Kind != sym.Box || c.Program.Func(method.Target) == nil {
			continue
		}
		fn := c.Program.Func(method.Target)
		namesHeader := func(k ir.Const) bool { return c.Program.Catalog.IsKeyHeader(fn.Text(k.Text)) }
		if slices.ContainsFunc(fn.Consts, namesHeader) && !c.Boundary.Active(fn) && (!isOfAnyClient || mayHaveTransport(c, alt.Value.Type)) {
			return alt.Value
		}
	}
	return nil
}

func mayHaveTransport(c *eval.Call, transport ir.Type) bool {
	return slices.ContainsFunc(c.Alternatives(c.Receiver), func(client sym.Alternative) bool {
		return client.Value.Kind != sym.Symbol || c.Program.MayBeSetIn(c.NodeOf(client.Value), transportField, transport)
	})
}
