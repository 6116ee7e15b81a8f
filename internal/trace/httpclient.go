package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
)

func (c *libraryCall) newRequest(body *Value) *Value {
	request := c.allocate(requestType, nil)
	request.cell.made = c.here()
	for _, field := range []pair{
		{"ctx", c.passContext(contextType)}, {"Method", c.at(c.f.Method)}, {"URL", c.at(c.f.URL)}, {"Body", body}, {"Header", c.allocate("map]", nil)},
	} {
		c.store(c.addressOf(request, field.name), field.value)
	}
	return request
}

func (c *libraryCall) sendRequest() *Value {
	sent, r := c.at(c.f.Value), request{key: zero}
	switch {
	case c.f.Value != "":
		if p := c.likeliest(sent); p.kind == pointer {
			r.made = p.cell.made
		}
	case c.f.Set != "" || c.receiver == nil:
		sent = c.newRequest(c.at(c.f.Set))
	default: // a builder, whose steps hold the body and the headers
		sent = c.newRequest(compose(derived, c.data()...))
		for part := range c.snapshot(c.receiver).Walk(0) {
			if step := part.call; step != nil && step.f.Does == catalog.Option && c.isKeyHeader(c.spell(step.at(step.f.Column)), keyHeader) {
				r.key = step.at(step.f.Key)
			}
		}
	}
	if transport := c.keyingTransport(); transport != nil {
		return c.callMethod(transport, c.program.Method(transport.typ, roundTrip), []*Value{sent}, c.signature)
	}
	r.method, r.url = c.fieldPath(sent, "Method"), c.asURL(c.fieldPath(sent, "URL"))
	r.params, r.headers = c.fieldPath(sent, "Body"), c.fieldPath(sent, "Header")
	if method := c.likeliest(r.method); method.kind == symbol && method.Origins&FromRequest != 0 {
		return c.unknown() // a transport or a proxy that passes on another's request
	}
	return c.send(r)
}

const roundTrip = "RoundTrip"

// keyingTransport returns the client's own transport, if it sets a key header on what it sends.
func (c *libraryCall) keyingTransport() *Value {
	if c.receiver == nil || strings.HasSuffix(c.id, roundTrip) {
		return nil
	}
	held := c.field(c.receiver, link.Member{Owner: "net/http.Client", Name: "Transport"}, "")
	for _, alt := range c.receivers(held, link.Member{Owner: "net/http.RoundTripper", Name: roundTrip}, false) {
		if method := c.program.Method(alt.Value.typ, roundTrip); method != nil && alt.Value.kind == box {
			fn := c.program.Func(method.Target)
			if fn != nil && c.active[fn] == 0 && slices.ContainsFunc(fn.Consts, func(k ir.Const) bool { return c.isKeyHeader(fn.Text(k.Text), keyHeader) }) {
				return alt.Value
			}
		}
	}
	return nil
}

// send emits a request once for each verb and URL that it may have.
func (c *libraryCall) send(r request) *Value {
	r.key = c.withHeader(r)
	if slices.ContainsFunc(append([]*Value{r.headers, r.params}, c.args...), c.hasEscaped) {
		r.key = choose(c.empty(r.key), c.symbol(FromParam|FromOpaque, ""), r.key)
	}
	return c.forEach(c.variants(r.method), func(method *Value) *Value {
		return c.forEach(c.variants(r.url), func(url *Value) *Value {
			r.method, r.url = method, url
			return c.resultsOf(c.emitRequest(r))
		})
	})
}

// hasEscaped reports whether unseen code, such as a caller's option, may have set a key in a value.
func (m *machine) hasEscaped(v *Value) bool {
	if v == nil {
		return false
	}
	v = m.likeliest(v).unboxed()
	return v.kind == pointer && v.cell.top().escaped
}

// variants lists a text's alternatives, those of its last part included, unless there are many.
func (m *machine) variants(v *Value) []Alternative {
	const most = 4
	v = m.snapshot(v).unboxed()
	alts := m.alternatives(v)
	if v.kind == concat && v.args[len(v.args)-1].kind == choice {
		last := len(v.args) - 1
		alts = m.alternatives(v.args[last])
		for i := range alts {
			alts[i].Value = concatenate(append(slices.Clone(v.args[:last]), alts[i].Value)...)
		}
	}
	if len(alts) > most || len(alts) == 0 {
		return []Alternative{{logic.True, v}}
	}
	return alts
}

// withHeader returns the key that is sent: a header beats a field.
func (m *machine) withHeader(r request) *Value {
	if r.headers == nil {
		return r.key
	}
	name := keyHeader
	if r.provider != nil && r.provider.KeyHeader != "" {
		name = r.provider.KeyHeader
	}
	return m.transform(r.headers, func(headers *Value) *Value {
		key := r.key
		if headers.kind == symbol && r.provider == nil {
			key = m.element(headers, text(name))
		}
		for _, e := range m.entries(headers.unboxed()) {
			isKey := m.decide(e.key, func(header *Value) logic.Lit {
				if given, named := header.Constant(); named {
					return logic.Of(m.isKeyHeader(given, name))
				}
				return logic.Of(key == zero && header.Origins&(FromParam|FromUnknown) != 0)
			})
			key = choose(m.And(e.when, isKey), m.firstOf(e.value), key)
		}
		return key
	})
}

// firstOf is the value of a header or form entry, which may be kept as a list.
func (m *machine) firstOf(v *Value) *Value {
	return m.transform(v, func(v *Value) *Value {
		if v.kind != pointer {
			return v
		}
		values, _ := m.elements(v)
		return concatenate(values...)
	})
}

func (m *machine) isKeyHeader(header, usual string) bool {
	return strings.EqualFold(header, usual) || slices.ContainsFunc(m.program.Catalog.Providers(), func(p *catalog.Provider) bool {
		return p.KeyHeader != "" && strings.EqualFold(header, p.KeyHeader)
	})
}

func (c *libraryCall) emitRequest(r request) *Op {
	verb, url := strings.ToUpper(c.spell(r.method)), c.spell(r.url)
	host, path := splitURL(url)
	call := cmp.Or(verb, "GET") + " " + path
	if r.provider == nil {
		r.provider = c.providerAt(host, call)
	}
	op := c.attempt(&Op{Kind: Post, Provider: r.provider, Value: c.snapshot(r.params), Exists: c.Atom()})
	op.Call = &Call{Target: compose(derived, c.snapshot(r.method), c.snapshot(r.url)), SDK: r.throughAnSDK, Made: r.made}
	op.Call.Call, op.Call.Class = call, catalog.Duplicate
	c.setKey(op, r.key)
	switch {
	case r.provider != nil:
		op.Kind = ProviderCall
		c.describeCall(op, r)
	case verb == "POST":
		op.Text = "POST to " + cmp.Or(strings.ReplaceAll(host, hole, ""), "another service")
		if mail := c.mailService(host + path); mail != "" {
			op.Kind, op.Text = Mail, mail
		}
	case verb == "GET" || verb == "" || verb == "HEAD":
		op.Call.Class = catalog.Reads
	default:
		op.Text, op.Call.Class = strings.ReplaceAll(verb, hole, "a request")+" to another service", catalog.Harmless
	}
	// A parameter that fills a segment leaves the endpoint known; one that is the verb or the path does not.
	if !strings.Contains(verb, hole) && (op.Kind == Mail || r.provider != nil && op.Call.known && !endsInParameter(r.url)) {
		op.Call.Target = zero
	}
	return op
}

// endsInParameter reports whether a caller supplies the whole end of a URL, not one segment.
func endsInParameter(url *Value) bool {
	if url.kind != concat {
		return url.Origins&FromParam != 0
	}
	last := len(url.args) - 1
	return url.args[last].Origins&FromParam != 0 && !strings.HasSuffix(url.args[last-1].text, "/")
}

// splitURL returns a URL's host and its path, with * for each computed segment.
func splitURL(url string) (host, path string) {
	url, _, _ = strings.Cut(url, "?")
	if _, rest, ok := strings.Cut(url, "://"); ok {
		url = rest
	}
	host, path, _ = strings.Cut(url, "/")
	var segments []string
	for segment := range strings.SplitSeq(path, "/") {
		if trimmed := strings.TrimRight(segment, hole); strings.Contains(trimmed, hole) || trimmed == "" && segment != "" || strings.HasSuffix(trimmed, "_") {
			segment = "*"
		} else if segment = trimmed; segment == "" {
			continue
		}
		segments = append(segments, segment)
	}
	return host, "/" + strings.Join(segments, "/")
}

// providerAt recognises a provider by its host. Where the host is configuration,
// the package must name the provider, and the path must be one of its API's.
func (m *machine) providerAt(host, call string) *catalog.Provider {
	if provider := m.program.Catalog.ProviderAt(strings.TrimRight(host, hole)); provider != nil || host != hole {
		return provider
	}
	for _, provider := range m.program.Catalog.Providers() {
		if _, known := m.program.Catalog.Endpoint(provider, call); known &&
			slices.ContainsFunc(m.frame.Func.Package.Strings, func(s string) bool { return link.NamesHost(s, provider) }) {
			return provider
		}
	}
	return nil
}

func (m *machine) mailService(url string) string {
	for _, id := range []string{"mail.hosts", "sms.hosts"} {
		f := m.program.Library(link.Member{Name: id})
		if slices.ContainsFunc(strings.Fields(f.Call), func(part string) bool { return strings.Contains(url, part) }) {
			return f.Text
		}
	}
	return ""
}
