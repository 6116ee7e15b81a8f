package server

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Receive records a sign that the code is a provider's webhook.
func Receive(m *eval.Machine, provider *catalog.Provider) *sym.Op {
	if Received(m) == nil {
		Expect(m, provider)
	}
	return m.Emit(&sym.Op{Kind: sym.Receive, Provider: provider})
}

// ReceiveAs records a webhook where a generic function is to make a provider's event of the request.
func ReceiveAs(m *eval.Machine, typ ir.Type, args []*sym.Value) {
	provider := m.Program.EventProvider(typ.Deref())
	if provider == nil || !m.Mode.Delivers() {
		return
	}
	if source := m.Snapshot(sym.Derive(args...)); source.From(sym.FromRequest) && Received(m) == nil {
		Receive(m, provider).Value = source
	}
}

// Received returns the provider whose webhook this is, if that is known yet.
func Received(m *eval.Machine) *catalog.Provider {
	return m.Program.Catalog.Provider(m.Spell(m.FieldPath(m.Ambient(), providerField)))
}

// VerifyUnknown recognises a verifier that the catalog does not know: it is handed
// a provider's signature header and the body, and can refuse. It returns nil for any other call.
func VerifyUnknown(c *eval.Call, args []*sym.Value) *sym.Value {
	const signatureAndBody = sym.FromHeader | sym.FromFresh | sym.FromRequest
	canRefuse := c.Results == ir.BoolType || c.Results.Last() == ir.ErrorType
	if sym.OriginsOf(args...)&signatureAndBody != signatureAndBody || !canRefuse || Received(c.Machine) == nil {
		return nil
	}
	return verify(c, &catalog.Function{Provider: Received(c.Machine).Name})
}

// verify is a library's signature check. It may return the event as well.
func verify(c *eval.Call, f *catalog.Function) *sym.Value {
	provider := c.Program.Catalog.Provider(f.Provider)
	Receive(c.Machine, provider)
	op := c.Attempt(&sym.Op{Kind: sym.Verify, Provider: provider, Text: link.Short(c.ID)})
	answersByValue := c.Results.First() == ir.BoolType && !f.Has(catalog.Refuses) || f.Text != ""
	event := func(typ ir.Type) *sym.Value {
		v := c.Symbol(sym.FromEvent, typ)
		v.Source.Op, v.Source.Provider, v.NonEmpty = op, provider, true
		return v
	}
	if f.Into != "" {
		c.Store(c.At(f.Into), event(c.TypeOf(c.At(f.Into)).Deref()))
	}
	return c.Make(func(typ ir.Type) *sym.Value {
		switch {
		case typ == ir.BoolType:
			return sym.NewBool(op.Fails.Not())
		case typ == ir.ErrorType && answersByValue:
			return c.UnknownError()
		case typ == ir.ErrorType:
			return outcome.Error(op)
		case f.Text != "":
			field, answers, _ := strings.Cut(f.Text, "=")
			passed, refused, _ := strings.Cut(answers, "/")
			verdict := c.NewVariable(typ)
			c.Store(c.AddressOf(verdict, field), sym.Choose(op.Fails, sym.NewText(refused), sym.NewText(passed)))
			return verdict
		}
		return event(typ)
	})
}

// VerifyBy records that a request asks the provider to check a signature. The check fails when the request
// does. Its Value is the answer, which holds the verdict.
func VerifyBy(m *eval.Machine, request *sym.Op) {
	Receive(m, request.Provider)
	check := m.Emit(&sym.Op{Kind: sym.Verify, Provider: request.Provider, Text: request.Request.Call})
	check.Fails, check.Returned, check.Value = request.Fails, logic.True, outcome.Row(m, request, "")
}

// wrapInVerifier is middleware of an SDK. Serving its result checks the signature.
func wrapInVerifier(c *eval.Call) *sym.Value {
	wrapped := c.Derive(c.Results, c.Args)
	wrapped.Wraps, wrapped.Source = true, &sym.Source{Entry: c.Entry}
	return wrapped
}

// EventField says what a field of a decoded event is: new for each delivery, part of the envelope, or payload.
func EventField(m *eval.Machine, part *sym.Value, declared ir.Field) *sym.Value {
	source := part.Source
	if !part.From(sym.FromEvent) {
		return part
	}
	if provider := source.Provider; provider != nil && source.Level == sym.WholeEvent && slices.Contains(provider.PerDelivery, orm.JSONName(declared)) {
		return m.FreshFrom(&catalog.Function{Text: provider.Name + "'s " + orm.JSONName(declared), Traits: []catalog.Trait{catalog.Delivery}})
	}
	// The raw bytes of the object are a record of the delivery, not its content.
	if m.Program.Underlying(part.Type) == ir.BytesType || holdsEnvelope(source, declared) {
		return part
	}
	if eval.Descend(part); source.Provider != nil && isContentOfFlatEvent(m, source.Provider, orm.JSONName(declared)) {
		eval.Descend(part)
	}
	return part
}

// holdsEnvelope recognises a struct at the top of an event that has the event's type among its fields.
func holdsEnvelope(field *sym.Source, declared ir.Field) bool {
	if field.Provider == nil || field.Level != sym.WholeEvent || len(field.Provider.Envelope) == 0 {
		return false
	}
	holder, _, isNested := strings.Cut(field.Provider.Envelope[0], ".")
	return isNested && orm.SameColumn(holder, orm.JSONName(declared))
}

func isContentOfFlatEvent(m *eval.Machine, provider *catalog.Provider, field string) bool {
	isType := len(provider.Envelope) > 0 && orm.SameColumn(provider.Envelope[0], field)
	return provider.FlatEvents && !isType && !m.Program.Catalog.NamesField(catalog.EventID, field)
}
