package trace

import (
	"go/token"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/link"
)

// decode parses bytes into a value, which then has their origin.
func (c *libraryCall) decode() *Value {
	source := c.snapshot(c.at(c.f.Value))
	if start, _ := c.f.Into.Split(); start == catalog.AtResult {
		typ, _, _ := strings.Cut(c.results, ",")
		return c.returning(c.decoded(source, typ, compose(derived, c.flat(c.args)...)))
	}
	into := c.at(c.f.Into)
	if p := c.likeliest(into).unboxed(); p.kind == pointer && p.cell.value.unboxed().kind == pointer {
		into = p.cell.value // a pointer to an interface that holds the real target
	}
	c.store(into, c.decoded(source, strings.TrimLeft(c.typeOf(into), "*"), nil))
	return c.unknownResults(c.signature, FromUnknown, nil)
}

// decoded is a value of a type read from source; path, if set, selects a part of it.
func (c *libraryCall) decoded(source *Value, typ string, path *Value) *Value {
	provider := c.program.EventProvider(typ)
	if c.f.Provider != "" {
		provider = c.program.Catalog.Provider(c.f.Provider)
	}
	if stored := source.Stored(); stored != nil && source.Origins&FromDelivery == 0 {
		return c.row(stored.Op, typ)
	}
	if path != nil && c.receiver != nil && source.kind == symbol {
		v := c.part(source, link.Member{Name: spell(path, func(v *Value) string { return spellAll(v.args) })}, typ)
		if source.Origins&FromEvent != 0 {
			v.Origins, v.Source.depth = v.Origins|FromPayload, envelopeDepth+1
		}
		return v
	}
	v := c.symbol(source.Origins&^FromHeader, typ)
	v.args, v.loop = []*Value{source}, nil
	switch {
	case source.Origins&FromFresh != 0 || source.Origins == 0:
		v.Origins = source.Origins&^FromFresh | FromUnknown // only some of its fields are fresh
	case source.Origins&FromEvent != 0 && provider == nil:
		v.Origins, v.Source.depth = v.Origins|FromPayload, envelopeDepth+1
	case source.Origins&FromRequest != 0 && (provider != nil || c.received() != nil):
		if provider != nil {
			c.emit(&Op{Kind: Receive, Provider: provider, Value: v})
		} else {
			provider = c.received()
		}
		v.Origins |= FromEvent
	}
	v.Source.provider = provider
	return v
}

func spellAll(values []*Value) string {
	var parts []string
	for _, v := range values {
		parts = append(parts, v.Pattern())
	}
	return strings.Join(parts, ".")
}

// received returns the provider whose webhook this is, if that is known yet.
func (m *machine) received() *catalog.Provider {
	for _, op := range m.Ops {
		if op.Kind == Receive && op.Provider != nil {
			return op.Provider
		}
	}
	return nil
}

// signedBy recognises a verifier that the catalog does not know: it is handed
// a provider's signature header and the body, and can refuse.
func (c *libraryCall) signedBy(args []*Value) *catalog.Provider {
	all := compose(derived, args...).Origins
	if all&FromHeader == 0 || all&FromFresh == 0 || all&FromRequest == 0 || c.results != "bool" && !strings.HasSuffix(c.results, errorType) {
		return nil
	}
	return c.received()
}

// verify is an SDK's signature check. It may return the event as well.
func (c *libraryCall) verify() *Value {
	provider := c.program.Catalog.Provider(c.f.Provider)
	c.emit(&Op{Kind: Receive, Provider: provider})
	op := c.attempt(&Op{Kind: Verify, Provider: provider, Text: link.Short(c.id)})
	answersByValue := strings.HasPrefix(c.results, "bool") || c.f.Text != ""
	return c.make(func(typ string) *Value {
		switch {
		case typ == "bool":
			return boolean(op.Fails.Not())
		case typ == errorType && answersByValue:
			return c.unknownError(nil)
		case typ == errorType:
			return c.errorOf(op)
		case c.f.Text != "":
			field, answers, _ := strings.Cut(c.f.Text, "=")
			passed, refused, _ := strings.Cut(answers, "/")
			answer := c.newCell(typ, zero).address()
			c.store(c.addressOf(answer, field), choose(op.Fails, text(refused), text(passed)))
			return answer
		}
		event := c.symbol(FromEvent, typ)
		event.Source.Op, event.Source.provider, event.nonEmpty = op, provider, true
		return event
	})
}

// encoded is a value as JSON shows it: without the fields that are unexported or tagged "-".
func (m *machine) encoded(v *Value) *Value {
	if v.kind != record || m.program.Type(v.typ) == nil {
		return compose(derived, v)
	}
	parts := []*Value{v.args[0]}
	for _, field := range m.program.Fields(v.typ) {
		if value := v.fields[field.Name]; value != nil && (field.Embedded || token.IsExported(field.Name)) && link.JSONName(field) != "-" {
			parts = append(parts, m.encoded(value.unboxed()))
		}
	}
	return compose(derived, parts...)
}
