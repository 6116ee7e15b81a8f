package client

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// callProvider is a call through an SDK.
func callProvider(c *eval.Call) *sym.Value {
	f := c.Entry
	provider := c.Program.Catalog.Provider(f.Provider)
	verb, path, _ := strings.Cut(f.Call, " ")
	r := request{Call: c, provider: provider, method: sym.NewText(verb), url: sym.NewText(path), params: c.At(f.Value), key: c.At(f.Key), throughSDK: true}
	if f.URL != "" {
		r.method, r.url = c.At(f.Method), c.At(f.URL)
	}
	if f.Value == "" {
		r.params = sym.Derive(c.Data()...)
	}
	if f.Key == "" && provider.Key != "" {
		r.key = c.FieldPath(r.params, provider.Key)
	}
	if provider.Headers != "" {
		r.headers = c.FieldPath(r.params, provider.Headers)
	}
	if c.Program.Catalog.HasKeyCarriers() {
		r.takeCarriedKey()
	}
	return r.send()
}

// takeCarriedKey finds a key that a team's own carrier put in the params or in an option.
func (r *request) takeCarriedKey() {
	for _, arg := range r.AllArgs() {
		if p := r.Concrete(arg); p.Kind == sym.Pointer {
			carried := r.FieldPath(p, carriedKey)
			r.key = sym.Choose(r.Empty(carried), r.key, carried)
		}
		for _, step := range Builders(r.Machine, arg) {
			if step.Entry.Does == catalog.SetsKey {
				r.key = step.At(step.Entry.Value)
			}
		}
	}
}

// describe adds what the catalog knows of a provider's endpoint. It reports whether the API is known to have it.
func (r request) describe(op *sym.Op) (known bool) {
	call, provider := op.Request, r.provider
	call.Endpoint, known = r.Program.Catalog.Endpoint(provider, call.Call)
	op.Kind, op.Text = sym.ProviderCall, call.Call
	if call.TakesKey = provider.KeyHeader != "" || r.Entry.Key != ""; !call.TakesKey {
		call.Header, op.Key, op.NoKey = op.Key, sym.Nil, logic.True
	}
	if call.Identifier != "" {
		identifier := r.param(call.Identifier)
		if identifier == nil {
			identifier = sym.Nil
		}
		r.SetKey(op, sym.Choose(r.Empty(identifier), op.Key, identifier))
	}
	if name, value, ok := strings.Cut(call.HarmlessIf, "="); ok {
		call.Unneeded = r.Equal(r.paramOrUnknown(name), sym.NewText(value))
	}
	if call.Class == catalog.Reads {
		op.Value = sym.Derive(append(r.Data(), r.Snapshot(r.url))...)
		op.Returned, op.NeedsRow = op.Exists, strings.HasSuffix(call.Call, "*")
		return known
	}
	call.Reduced = call.Needs != "" && r.paramOrUnknown(call.Needs).IsEmpty()
	r.readMetadata(call)
	r.readReturnURLs(call)
	r.findCardData()
	return known
}

func (r request) readMetadata(call *sym.Request) {
	if r.provider.Metadata == "" {
		return
	}
	call.Metadata = map[string]*sym.Value{}
	for _, entry := range r.Pairs(r.FieldPath(r.params, r.provider.Metadata)) {
		call.Metadata[entry.Name] = r.Snapshot(entry.Value)
	}
}

func (r request) readReturnURLs(call *sym.Request) {
	if call.Class == catalog.Harmless {
		return
	}
	for _, name := range r.provider.ReturnURLs {
		value := r.paramOrUnknown(name)
		if url := r.Spell(value); strings.Contains(url, "/") {
			_, path := splitURL(url)
			call.ReturnURLs = append(call.ReturnURLs, path)
		} else if value.From(sym.FromParam) {
			call.ReturnsByParam = true
		}
	}
}

// findCardData looks at the form values, where the catalog's fields do not show.
func (r request) findCardData() {
	form := r.params
	if r.throughSDK && r.provider.Form != "" {
		form = r.FieldPath(r.params, r.provider.Form)
	}
	for _, field := range r.Pairs(form) {
		if slices.ContainsFunc(r.provider.CardFields, func(end string) bool { return strings.HasSuffix(field.Name, end) }) {
			r.Emit(&sym.Op{Kind: sym.CardData, Text: "card's " + field.Name, Value: r.Snapshot(firstOf(r.Machine, field.Value)), Provider: r.provider})
		}
	}
}

func (r request) param(name string) *sym.Value { return param(r.Machine, r.params, r.throughSDK, name) }

// Param reads one of the params that a provider call sends. It returns nil if the body cannot be read.
func Param(m *eval.Machine, call *sym.Op, name string) *sym.Value {
	return param(m, call.Value, call.Request.SDK, name)
}

// IsUnseenParam recognises a field of params that were made out of view, which may never have been set.
func IsUnseenParam(m *eval.Machine, op *sym.Op, v *sym.Value) bool {
	return v.Kind == sym.Symbol && slices.ContainsFunc(m.Leaves(op.Value.Unboxed()), func(params *sym.Value) bool {
		for params.Kind == sym.Record {
			params = params.Args[0]
		}
		return v.Source.Parent == params
	})
}

// formSpelling turns the name of a nested form value, such as card[number], into a path of fields.
var formSpelling = strings.NewReplacer("[", ".", "]", "")

// param reads a field of the SDK's params, or a form value.
func param(m *eval.Machine, params *sym.Value, throughSDK bool, name string) *sym.Value {
	if list, field, ok := strings.Cut(name, eachItem); ok {
		return paramOfItems(m, params, throughSDK, list, field)
	}
	if throughSDK {
		return m.Snapshot(m.FieldPath(params, name))
	}
	pairs := m.Pairs(params)
	if i := slices.IndexFunc(pairs, func(p eval.Pair) bool { return orm.SameColumn(formSpelling.Replace(p.Name), name) }); i >= 0 {
		return firstOf(m, pairs[i].Value)
	}
	if len(pairs) == 0 {
		return nil
	}
	return sym.Nil
}

func (r request) paramOrUnknown(name string) *sym.Value {
	if v := r.param(name); v != nil {
		return v
	}
	return r.Symbol(sym.FromUnknown, "")
}
