package client

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

const hole = sqltext.Hole

// request is an outbound call, by an SDK or by hand.
type request struct {
	*eval.Call
	// entry describes the call that is sent, which an earlier step may have queued.
	entry       *catalog.Function
	provider    *catalog.Provider
	method, url *sym.Value
	params, key *sym.Value
	headers     *sym.Value
	made        *sym.Value
	throughSDK  bool
}

// send emits a request once for each verb and URL that it may have.
func (r request) send() *sym.Value {
	urls := r.variants(r.url)
	return r.ForEach(r.variants(r.method), func(method *sym.Value) *sym.Value {
		return r.ForEach(urls, func(url *sym.Value) *sym.Value {
			r.method, r.url = method, url
			op := r.emit()
			if into := r.At(r.entry.Into); into != sym.Nil {
				outcome.Fill(r.Machine, op, []*sym.Value{into})
			}
			return outcome.Results(r.Call, op)
		})
	})
}

// variants lists a text's alternatives, those of its last part included. Those that are spelled alike are one.
func (r request) variants(v *sym.Value) (variants []sym.Alternative) {
	v = r.Open(v).Unboxed()
	alts := r.Alternatives(v)
	if last := len(v.Args) - 1; v.Kind == sym.Concat {
		alts = r.Alternatives(v.Args[last])
		for i := range alts {
			alts[i].Value = sym.Concatenate(append(slices.Clone(v.Args[:last]), alts[i].Value)...)
		}
	}
	bySpelling := map[string]int{}
	for _, alt := range alts {
		host, path := splitURL(r.Spell(alt.Value))
		if i, ok := bySpelling[host+path]; ok {
			variants[i] = sym.Alternative{When: r.Or(variants[i].When, alt.When), Value: sym.Choose(alt.When, alt.Value, variants[i].Value)}
		} else {
			bySpelling[host+path], variants = len(variants), append(variants, alt)
		}
	}
	return variants
}

// sentKey returns the key that is sent: a header beats a field. If wanted is empty, any key header counts.
func (r request) sentKey(wanted string) *sym.Value {
	if r.headers == nil {
		return r.key
	}
	return r.Transform(r.headers, func(headers *sym.Value) *sym.Value {
		key, headers := r.key, headers.Unboxed()
		if unlisted := r.Representative(eval.Unlisted(headers)); unlisted != sym.Nil && (!r.throughSDK || r.entry.Headers != "") {
			key = r.Element(unlisted, sym.NewText(strings.ToLower(cmp.Or(wanted, catalog.KeyHeader))))
		}
		for _, e := range r.Entries(headers) {
			isKey := r.Decide(e.Key, func(header *sym.Value) logic.Lit {
				if name, ok := header.Constant(); ok {
					return logic.Of(strings.EqualFold(name, wanted) || wanted == "" && r.Program.Catalog.IsKeyHeader(name))
				}
				return logic.Of(key == sym.Nil && header.From(sym.FromParam|sym.FromUnknown))
			})
			key = sym.Choose(r.And(e.When, isKey), firstOf(r.Machine, e.Value), key)
		}
		return key
	})
}

// firstOf is the value of a header or form entry, which may be kept as a list.
func firstOf(m *eval.Machine, v *sym.Value) *sym.Value {
	return m.Transform(v, func(v *sym.Value) *sym.Value {
		switch v.Kind {
		case sym.Pointer:
			values, _ := m.Elements(v)
			return sym.Concatenate(values...)
		case sym.Collection:
			return m.PickFrom(v, nil)
		}
		return v
	})
}

func (r request) emit() *sym.Op {
	verb := strings.ToUpper(r.Spell(r.method))
	host, path := splitURL(r.Spell(r.url))
	call := cmp.Or(verb, "GET") + " " + path
	if r.provider == nil {
		r.provider = r.providerAt(host, call)
	}
	op := r.Attempt(&sym.Op{Kind: sym.Post, Provider: r.provider, Value: r.Snapshot(r.params)})
	op.Exists = r.NewOutcome(op)
	op.Request = &sym.Request{Target: sym.Derive(r.method, r.url), SDK: r.throughSDK, Made: r.made}
	op.Request.Call, op.Request.Class = call, catalog.Duplicate
	if r.provider == nil {
		r.SetKey(op, r.sentKey(""))
	}
	// A parameter that fills a segment leaves the endpoint known; one that is the verb or the path does not.
	isSettled := false
	switch {
	case r.provider != nil:
		startsAtRoot := !strings.Contains(host, hole) || r.Program.Catalog.ProviderAddressed(call) != nil
		isWholePath := r.describe(op) || startsAtRoot && !strings.Contains(path, "*")
		isSettled = isWholePath && !endsInParameter(r.Representative(r.url))
	case r.Program.Catalog.QueriesStore(path):
		op.Kind, op.Text, op.Request = sym.Unreadable, "a query over HTTP", nil
		op.Value = sym.Derive(op.Value, r.url)
		// Only a POST inserts or runs a function. A PATCH cannot add to a stored number.
		op.RepeatsSafely = slices.Contains([]string{"GET", "HEAD", "PATCH", "PUT", "DELETE"}, verb) || r.resolvesConflicts()
		return op
	case verb == "POST":
		op.Text, op.Request.ForToken = "POST to "+cmp.Or(strings.ReplaceAll(host, hole, ""), "another service"), r.asksForToken(path)
		if mail := r.Program.Catalog.MailService(host + path); mail != "" {
			op.Kind, op.Text, isSettled = sym.Mail, mail, true
		}
	case verb == "GET" || verb == "" || verb == "HEAD":
		op.Request.Class = catalog.Reads
	default:
		op.Text, op.Request.Class = strings.ReplaceAll(verb, hole, "request")+" to another service", catalog.Harmless
	}
	op.Request.HasHost = strings.Contains(host, ".") && !strings.Contains(host, hole)
	op.Request.HasPath = path != "/" && !strings.Contains(verb, hole) && !endsInParameter(r.Representative(r.url))
	if isSettled && !strings.Contains(verb, hole) {
		op.Request.Target = sym.Nil
	}
	return op
}

// resolvesConflicts recognises PostgREST's upsert, which merges or ignores a row that is there already.
func (r request) resolvesConflicts() bool {
	return slices.ContainsFunc(r.Pairs(r.headers), func(header eval.Pair) bool {
		return strings.EqualFold(header.Name, "Prefer") && strings.Contains(r.Spell(firstOf(r.Machine, header.Value)), "resolution=")
	})
}

// grantType is the parameter that every OAuth 2.0 token request has (RFC 6749, section 4).
const grantType = "grant_type"

func (r request) asksForToken(path string) bool {
	if r.Program.Catalog.IssuesTokens(path) {
		return true
	}
	if slices.ContainsFunc(r.Pairs(r.params), func(p eval.Pair) bool { return p.Name == grantType }) {
		return true
	}
	return r.Snapshot(r.params).Contains(0, func(v *sym.Value) bool {
		return v.Kind == sym.Text && (v.Text == grantType || strings.Contains(v.Text, grantType+"=") || strings.Contains(v.Text, `"`+grantType+`"`))
	})
}

// endsInParameter reports whether a caller supplies the whole end of a URL, not one segment or a query.
func endsInParameter(url *sym.Value) bool {
	pieces := url.Pieces()
	if query := slices.IndexFunc(pieces, func(piece *sym.Value) bool { return piece.Kind == sym.Text && strings.Contains(piece.Text, "?") }); query > 0 && pieces[query].Text[0] == '?' {
		pieces = pieces[:query]
	} else if query >= 0 {
		return false
	}
	last := len(pieces) - 1
	return pieces[last].From(sym.FromParam) && (last == 0 || !strings.HasSuffix(pieces[last-1].Text, "/"))
}

// splitURL returns a URL's host and its path, with * for each segment that is
// computed in whole or in part.
func splitURL(url string) (host, path string) {
	url, _, _ = strings.Cut(url, "?")
	if _, rest, ok := strings.Cut(url, "://"); ok {
		url = rest
	}
	host, path, _ = strings.Cut(url, "/")
	segments := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	for i, segment := range segments {
		// What is computed at the very end may be a query.
		if name := strings.TrimRight(segment, hole); i == len(segments)-1 && name != "" {
			segment = name
		}
		if segments[i] = segment; strings.Contains(segment, hole) {
			segments[i] = "*"
		}
	}
	return host, "/" + strings.Join(segments, "/")
}

// providerAt recognises a provider by its host. Where the host is configuration, the request must have a
// header or a path of its own; or the code must name the provider, and the path must be one of its API's.
func (r request) providerAt(host, call string) *catalog.Provider {
	known := r.Program.Catalog
	if provider := known.ProviderAt(strings.TrimRight(host, hole)); provider != nil || host != hole {
		return provider
	}
	if provider := known.ProviderAddressed(call); provider != nil {
		return provider
	}
	for _, header := range r.Pairs(r.headers) {
		if provider := known.ProviderAddressed(header.Name); provider != nil {
			return provider
		}
	}
	pkg := r.Here().Frame.Func.Package
	for _, provider := range known.Providers() {
		addresses := func(text string) bool { return provider.IsHostIn(text) || known.ProviderAddressed(text) == provider }
		// Any service may have a path such as /orders, so a client in another package must name the API's version.
		isNamed := r.Program.PackageUses(pkg, provider) && slices.ContainsFunc(pkg.Strings, addresses) ||
			slices.Contains(r.Program.ProvidersWithoutHost(), provider) && versionedCall.MatchString(call)
		if !isNamed {
			continue
		}
		if _, has := known.Endpoint(provider, call); has {
			return provider
		}
	}
	return nil
}

var versionedCall = regexp.MustCompile(`^\w+ /v\d+/`)
