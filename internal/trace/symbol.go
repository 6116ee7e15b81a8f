package trace

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
)

const contextType = "context.Context"

func (m *machine) symbol(origin Origin, typ string) *Value {
	return &Value{kind: symbol, Origins: origin, typ: typ, loop: m.loop, Source: &Source{Place: m.here(), Step: len(m.Ops)}}
}

// input is a value that was there before the trace began.
func input(origin Origin, typ string, node link.Node) *Value {
	return &Value{kind: symbol, Origins: origin, typ: typ, Source: &Source{node: node}}
}

func (m *machine) fresh(f *catalog.Function) *Value {
	v := m.symbol(FromFresh, "")
	v.Source.Text, v.Source.PerDelivery, v.nonEmpty = f.Text, f.Has(catalog.Delivery), !f.Has(catalog.Delivery)
	return v
}

// inputs makes the root's arguments.
func (m *machine) inputs(fn *ir.Func) (args []*Value) {
	isHandler := m.program.ParamMeaning(fn, catalog.Request) != nil
	for i, param := range fn.Params {
		typ := fn.Text(param)
		v := input(FromParam, typ, link.Node{Func: fn, Operand: ir.Operand(i)})
		switch {
		case m.Mode == Caller && typ == "*"+requestType && !slices.ContainsFunc(fn.Params, func(t ir.Text) bool { return fn.Text(t) == responseWriter }):
			// With nothing to answer on, it may be a request on its way out.
		case m.program.Means(typ, catalog.Request):
			v = m.theRequest(typ)
		case typ == contextType:
			v.Origins |= FromContext
		case m.Mode == Delivery && !isHandler && (i > 0 || !fn.Method) && m.carriesData(typ):
			v.Origins = FromEvent | FromPayload
		}
		args = append(args, v)
	}
	return args
}

// carriesData tells a job's arguments from the services that it is handed.
func (m *machine) carriesData(typ string) bool {
	t := m.program.Type(typ)
	return typ != "func" && (t == nil || !t.Interface) || m.program.Means(typ, catalog.Message)
}

func (m *machine) global(id, typ string) *Value {
	c := m.globals[id]
	if c == nil {
		v := input(FromGlobal, typ, link.Node{Member: link.Member{Name: id}})
		v.text, v.nonEmpty = id, typ == "error"
		if f := m.program.Library(link.Member{Name: id}); f != nil && f.Does == catalog.Fresh {
			v = m.fresh(f)
		} else if wired := m.wired(v); wired.Fresh != "" && !wired.Varies && len(wired.Texts) == 0 && typ != "func" && !strings.HasPrefix(typ, "*") {
			v = m.fresh(&catalog.Function{Text: wired.Fresh + " at start-up"})
		}
		c = &cell{value: v, typ: typ, born: 1}
		m.globals[id] = c
	}
	return c.address()
}

// part is a field or an element of a value about which only its origin is known.
func (m *machine) part(v *Value, field link.Member, typ string) *Value {
	if known := v.fields[field.Name]; known != nil {
		return known
	}
	part := m.newPart(v, field, typ)
	if v.fields == nil {
		v.fields = map[string]*Value{}
	}
	v.fields[field.Name] = part
	return part
}

func (m *machine) newPart(v *Value, field link.Member, typ string) *Value {
	source := Source{}
	if v.Source != nil {
		source = *v.Source
	}
	source.parent, source.shape, source.result = v, nil, false
	part := &Value{kind: symbol, Origins: v.Origins, typ: typ, tx: v.tx, Source: &source}
	if field.Owner == "" {
		if source.depth++; source.depth > envelopeDepth && v.Origins&FromEvent != 0 {
			part.Origins |= FromPayload
		}
		return part // an element: the wiring of a container is that of its contents
	}
	source.node = link.Node{Member: field}
	if f := m.program.Library(field); f != nil {
		switch f.Does {
		case catalog.Fresh:
			return m.fresh(f)
		case catalog.Outcome:
			// A builder's step after the query keeps its outcome.
			if _, ran := m.chain(v); ran.Source != nil && ran.Source.result {
				return m.outcome(ran.Source.Op, typ, f)
			}
		}
	}
	if v.Source != nil && v.Source.shape != nil {
		if shape := v.Source.shape.fields[field.Name]; shape != nil {
			return m.thaw(shape, typ, source.node)
		}
	}
	declared := m.program.Field(field)
	if declared.Embedded || m.program.Means(typ, catalog.ModelBase) {
		return part
	}
	if v.Origins&FromStore != 0 && source.Column == "" {
		source.Column = m.program.ColumnOf(field)
		part.nonEmpty = link.SameColumn(source.Column, "id")
	}
	if v.Origins&FromEvent != 0 {
		if source.provider != nil && source.depth == 0 && slices.Contains(source.provider.PerDelivery, link.JSONName(declared)) {
			return m.fresh(&catalog.Function{Text: source.provider.Name + "'s " + link.JSONName(declared), Traits: []catalog.Trait{catalog.Delivery}})
		}
		// The raw bytes of the object are a record of the delivery, not its content.
		if !part.IsBytes() {
			source.depth++
		}
		if source.depth > envelopeDepth {
			part.Origins |= FromPayload
		}
	}
	return part
}

// envelopeDepth is how deep an event's own ID, type and time lie.
const envelopeDepth = 1

// wired is what the program puts in a value that the trace did not see made.
func (m *machine) wired(v *Value) *link.Wired {
	if v.kind != symbol || v.Source.node == (link.Node{}) || v.Origins&(FromDelivery|FromFresh) != 0 {
		return &link.Wired{Varies: true}
	}
	return m.program.Wired(v.Source.node)
}

// header is a header of the incoming request. A provider's signature header
// marks the code as its webhook.
func (m *machine) header(name string) *Value {
	name = strings.ToLower(name)
	provider := m.program.Catalog.ProviderSigning(name)
	if provider != nil {
		m.emit(&Op{Kind: Receive, Provider: provider})
	}
	v := m.headers[name]
	if v == nil {
		v = m.symbol(FromHeader, "string")
		v.Source.Text, v.loop = name, nil
		if provider != nil || slices.Contains(perRequestHeaders, name) ||
			slices.ContainsFunc(m.program.Catalog.Providers(), func(p *catalog.Provider) bool { return slices.Contains(p.PerDelivery, name) }) {
			v.Origins |= FromFresh
			v.Source.Text, v.Source.PerDelivery = "the "+name+" header", true
		}
		if m.headers == nil {
			m.headers = map[string]*Value{}
		}
		m.headers[name] = v
	}
	return v
}

// perRequestHeaders are set anew by a proxy on each request.
var perRequestHeaders = []string{"x-amzn-trace-id", "traceparent", "cf-ray"}

// typeOf is the most exact type known for a value.
func (m *machine) typeOf(v *Value) string {
	switch v = m.likeliest(v); v.kind {
	case box:
		if strings.HasSuffix(v.typ, "?") {
			return m.typeOf(v.args[0])
		}
	case pointer:
		return v.cell.typ
	}
	return v.typ
}
