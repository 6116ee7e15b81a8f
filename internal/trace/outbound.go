package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// communicate plays the roles that reach other services. It returns nil for others.
func (c *libraryCall) communicate() *Value {
	switch f := c.f; f.Does {
	case catalog.Calls:
		return c.callProvider()
	case catalog.Verify:
		return c.verify()
	case catalog.SetsKey:
		if f.Into != "" {
			c.store(c.addressOf(c.at(f.Into), carriedKey), c.at(f.Value))
		}
		return c.step()
	case catalog.Mail:
		return c.deliver(Mail)
	case catalog.Effect:
		return c.deliver(Post)
	case catalog.NewRequest:
		return c.returning(c.newRequest(c.at(f.Value)))
	case catalog.Send:
		return c.sendRequest()
	case catalog.Option:
		if f.Has(catalog.Runs) {
			c.expire()
			return c.unknown()
		}
		return c.step()
	case catalog.Publish:
		return c.publish()
	case catalog.Consume:
		return c.consume()
	case catalog.Register:
		c.register()
		return c.unknownResults(c.signature, FromUnknown, nil)
	}
	return nil
}

const (
	requestType = "net/http.Request"
	// carriedKey is where a team's own key carrier leaves the key in the params.
	carriedKey = "carriedKey"
	keyHeader  = "idempotency-key"
)

func (c *libraryCall) deliver(kind Kind) *Value {
	op := c.attempt(&Op{Kind: kind, Text: cmp.Or(c.f.Text, link.Short(c.id)), Value: compose(derived, c.data()...)})
	c.setKey(op, c.at(c.f.Key))
	if kind == Mail {
		op.Key, op.NoKey = c.relayKey(op)
	}
	return c.resultsOf(op)
}

// relayKey finds a key that a mail relay reads from the message's own headers.
func (m *machine) relayKey(op *Op) (*Value, logic.Lit) {
	for part := range op.Value.Walk(0) {
		if part.kind != concat {
			continue
		}
		for i, piece := range part.args[:len(part.args)-1] {
			if _, after, ok := strings.Cut(strings.ToLower(piece.text), "-"+keyHeader+":"); ok && piece.kind == textKind && !strings.Contains(after, "\n") {
				return part.args[i+1], logic.False
			}
		}
	}
	return op.Key, op.NoKey
}

// request is an outbound call, by an SDK or by hand.
type request struct {
	provider     *catalog.Provider
	method, url  *Value
	params, key  *Value
	headers      *Value
	throughAnSDK bool
	made         Place
}

func (c *libraryCall) callProvider() *Value {
	provider := c.program.Catalog.Provider(c.f.Provider)
	verb, path, _ := strings.Cut(c.f.Call, " ")
	r := request{provider: provider, method: text(verb), url: text(path), params: c.at(c.f.Value), key: c.at(c.f.Key), throughAnSDK: true}
	if c.f.URL != "" {
		r.method, r.url = c.at(c.f.Method), c.at(c.f.URL)
	}
	if c.f.Value == "" {
		r.params = compose(derived, c.data()...)
	}
	if c.f.Key == "" && provider.Key != "" {
		r.key = c.fieldPath(r.params, provider.Key)
	}
	if provider.Headers != "" {
		r.headers = c.fieldPath(r.params, provider.Headers)
	}
	for _, arg := range c.flat(c.args) {
		if p := c.likeliest(arg).unboxed(); p.kind == pointer {
			carried := c.fieldPath(p, carriedKey)
			r.key = choose(c.empty(carried), r.key, carried)
		}
		for part := range arg.Walk(0) {
			if part.call != nil && part.call.f.Does == catalog.SetsKey {
				r.key = part.call.at(part.call.f.Value)
			}
		}
	}
	return c.send(r)
}

func (c *libraryCall) describeCall(op *Op, r request) {
	call, provider := op.Call, r.provider
	call.Endpoint, call.known = c.program.Catalog.Endpoint(provider, call.Call)
	op.Text = call.Call
	if call.TakesKey = provider.KeyHeader != "" || c.f.Key != ""; !call.TakesKey {
		call.Header, op.Key, op.NoKey = op.Key, zero, logic.True
	}
	if call.Identifier != "" {
		identifier := c.param(r, call.Identifier)
		c.setKey(op, choose(c.empty(identifier), op.Key, identifier))
	}
	if name, value, ok := strings.Cut(call.HarmlessIf, "="); ok {
		call.Unneeded = c.equal(c.param(r, name), text(value))
	}
	call.Reduced = call.Needs != "" && c.param(r, call.Needs).IsEmpty()
	if entries, _ := c.pairs(c.fieldPath(r.params, provider.Metadata)); provider.Metadata != "" {
		call.Metadata = map[string]*Value{}
		for _, e := range entries {
			call.Metadata[e.name] = c.snapshot(e.value)
		}
	}
	for _, name := range provider.ReturnURLs {
		if call.Class == catalog.Harmless {
			break
		}
		if value := c.param(r, name); strings.Contains(c.spell(value), "/") {
			_, path := splitURL(c.spell(value))
			call.ReturnURLs = append(call.ReturnURLs, path)
		} else if value.Origins&FromParam != 0 {
			call.ReturnsByParam = true
		}
	}
	if form, ok := c.pairs(r.params); ok || provider.Form != "" {
		if r.throughAnSDK {
			form, _ = c.pairs(c.fieldPath(r.params, provider.Form))
		}
		for _, field := range form {
			if slices.ContainsFunc(provider.CardFields, func(end string) bool { return strings.HasSuffix(field.name, end) }) {
				c.emit(&Op{Kind: CardData, Text: "card's " + field.name, Value: c.snapshot(c.firstOf(field.value)), Provider: provider})
			}
		}
	}
	if call.Class == catalog.Reads {
		op.Value = compose(derived, append(c.data(), c.snapshot(r.url))...)
		op.returned, op.one = op.Exists, strings.HasSuffix(call.Call, "*")
	}
}

// param reads one of a request's parameters: a field of the SDK's params, or a form value.
func (c *libraryCall) param(r request, name string) *Value {
	if r.throughAnSDK {
		return c.snapshot(c.fieldPath(r.params, name))
	}
	pairs, _ := c.pairs(r.params)
	if i := slices.IndexFunc(pairs, func(p pair) bool { return link.SameColumn(p.name, name) }); i >= 0 {
		return c.firstOf(pairs[i].value)
	}
	if len(pairs) == 0 && name != "Identifier" {
		return c.symbol(FromUnknown, "")
	}
	return zero
}

// expire gives a key that was just written a lifetime.
func (c *libraryCall) expire() {
	table := keyFamily(c.spell(c.at(c.f.Key)))
	for _, op := range c.Ops {
		if op.Access != nil && op.Access.Keyed && op.Access.Table == table && op.Access.Verb == sqltext.Insert {
			op.Lifetime = c.duration(c.at(c.f.Expiry))
		}
	}
}
