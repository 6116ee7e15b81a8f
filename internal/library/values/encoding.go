package values

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// decode parses bytes into a value, which then has their origin.
func decode(c *eval.Call) *sym.Value {
	source := c.Snapshot(c.At(c.Entry.Value))
	if start, _ := c.Entry.Into.Split(); start == catalog.AtResult {
		if c.Receiver != nil && len(c.Args) > 0 && source.Kind == sym.Symbol && source.From(sym.FromDelivery) {
			return c.Returning(selected(c, source))
		}
		return c.Returning(decoded(c, source, c.Results.First()))
	}
	into := c.At(c.Entry.Into)
	if p := c.Concrete(into); p.Kind == sym.Pointer {
		if held := c.Narrow(p.Cell.Value); held.Kind == sym.Box && held.Type.IsPointer() {
			into = held // a pointer to an interface that holds the real target
		}
	}
	targets := []sym.Alternative{{When: logic.True, Value: into}}
	if into.Kind == sym.Choice {
		targets = c.Alternatives(into) // as when the event's type picks the struct
	}
	c.ForEach(targets, func(target *sym.Value) *sym.Value {
		v := decoded(c, source, c.TypeOf(target).Deref().Deref())
		c.DisturbBehind(target, v)
		c.Store(target, v)
		return sym.Nil
	})
	return c.AnyResults()
}

// selected is the part of an event that a method's arguments name.
func selected(c *eval.Call, event *sym.Value) *sym.Value {
	var path []string
	for _, arg := range c.AllArgs() {
		path = append(path, arg.Pattern())
	}
	v := c.Part(event, ir.Member{Name: strings.Join(path, ".")}, c.Results.First())
	if event.From(sym.FromEvent) {
		v.Origins, v.Source.Level = v.Origins|sym.FromPayload, sym.Payload
	}
	return v
}

// decoded is a value of a type read from source.
func decoded(c *eval.Call, source *sym.Value, typ ir.Type) *sym.Value {
	return decodedFrom(c, source, typ, c.Program.Catalog.Provider(c.Entry.Provider))
}

// decodedFrom is decoded, where the event of a provider may be expected.
func decodedFrom(c *eval.Call, source *sym.Value, typ ir.Type, named *catalog.Provider) *sym.Value {
	if source.From(sym.FromRequest) || !source.Contains(0, eval.IsRemote) {
		return decodedHere(c.Machine, source, typ, named)
	}
	// Only a trace shows whether what another function passed is an event or a stored row.
	return c.Postpone(source.Origins&^sym.FromFresh, typ, func(m *eval.Machine, operands []*sym.Value) *sym.Value {
		return decodedHere(m, operands[0], typ, named)
	}, source)
}

func decodedHere(m *eval.Machine, source *sym.Value, typ ir.Type, named *catalog.Provider) *sym.Value {
	if stored := source.Stored(); stored != nil && !source.From(sym.FromDelivery) {
		return outcome.Row(m, stored.Op, typ) // a row of the same read
	}
	provider, v := cmp.Or(named, m.Program.EventProvider(typ)), parsed(m, source, typ)
	switch {
	case source.IsFresh() || source.Origins == 0:
	case source.From(sym.FromEvent) && provider == nil:
		v.Origins, v.Source.Level = v.Origins|sym.FromPayload, sym.Payload
	case m.Boundary == nil: // a trace gets no new operations
	case source.From(sym.FromRequest) && provider != nil:
		server.Receive(m, provider).Value = v
		v.Origins |= sym.FromEvent
	case source.From(sym.FromRequest):
		if provider = server.Received(m); provider != nil {
			v.Origins |= sym.FromEvent
			server.NoteContent(m, provider, v)
		}
	}
	v.Source.Provider = provider
	return v
}

func parsed(m *eval.Machine, source *sym.Value, typ ir.Type) *sym.Value {
	v := m.Symbol(source.Origins&^sym.FromHeader, typ)
	if v.Args, v.Loop = []*sym.Value{source}, nil; source.IsFresh() || source.Origins == 0 {
		v.Origins = source.Origins&^sym.FromFresh | sym.FromUnknown // only some of its fields are fresh
	}
	return v
}

func encode(c *eval.Call) *sym.Value {
	v := c.Snapshot(c.At(c.Entry.Value)).Unboxed()
	if !v.Contains(0, eval.IsRemote) {
		return output(c, sym.Derive(encoded(c.Machine, v)))
	}
	return output(c, c.Postpone(v.Origins, ir.BytesType, func(m *eval.Machine, operands []*sym.Value) *sym.Value {
		return sym.Derive(encoded(m, operands[0].Unboxed()))
	}, v))
}

// encoded is a value as JSON shows it: without the fields that are unexported or tagged "-".
func encoded(m *eval.Machine, v *sym.Value) *sym.Value {
	if v.Kind != sym.Record || m.Program.Decl(v.Type) == nil {
		return v
	}
	shown := &sym.Value{Kind: sym.Record, Type: v.Type, Args: []*sym.Value{v.Args[0]}, Fields: map[string]*sym.Value{}}
	if v.Args[0].Kind == sym.Record {
		shown.Args[0] = encoded(m, v.Args[0])
	}
	shown.Origins = shown.Args[0].Origins
	for _, field := range m.Program.Fields(v.Type) {
		isShown := (field.Embedded || token.IsExported(field.Name)) && orm.JSONName(field) != "-"
		if value := v.Fields[field.Name]; value != nil && isShown {
			m.Work(1)
			shown.Fields[field.Name] = encoded(m, value.Unboxed())
			shown.Origins |= shown.Fields[field.Name].Origins
		}
	}
	return shown
}

// FillTargets assumes that a library which can fail fills what it is pointed to
// with something derived from its inputs: any blank variable or map, and, if it
// is also handed outside data as a decoder is, the blank parts of a struct.
func FillTargets(c *eval.Call, from []*sym.Value) {
	if c.Results.Last() != ir.ErrorType {
		return
	}
	fillReceiver(c)
	for _, arg := range c.AllArgs() {
		p := c.Concrete(arg)
		if p.Kind != sym.Pointer || c.Program.Catalog.ProviderOf(string(p.Cell.Type)) != nil {
			continue
		}
		filler := sym.Derive(append(slices.Clone(from), c.Symbol(sym.FromUnknown, ""))...)
		filler.Type = p.Cell.Type
		holdsMap := c.Program.Underlying(p.Cell.Type).IsMap()
		switch {
		case c.Read(p.Cell).IsEmpty() && (!holdsMap || !p.Cell.Made):
			c.Store(p, filler)
		case holdsMap || decodesInto(c, arg) || storesRow(c, arg):
			c.Disturb(p, filler)
		}
	}
}

// FillBlanks assumes that a library which returns nothing fills the blank variables and the maps that it asks
// for by their type. One that takes any value, as a logger does, only looks at it.
func FillBlanks(c *eval.Call) {
	for _, arg := range c.Args {
		if arg.Kind != sym.Pointer {
			continue
		}
		if held := c.Program.Underlying(arg.Cell.Type); held.IsBasic() || held.IsMap() {
			c.Disturb(arg, sym.Derive(append(c.Data(), c.Symbol(sym.FromUnknown, ""))...))
		}
	}
}

// fillReceiver plays a method that has the shape of UnmarshalJSON, on a variable that is still blank.
func fillReceiver(c *eval.Call) {
	if c.Receiver == nil || c.Results != ir.ErrorType || len(c.Args) != 1 {
		return
	}
	source := c.Snapshot(c.Args[0])
	if p := c.Concrete(c.Receiver); p.Kind == sym.Pointer && source.Origins != 0 && c.Read(p.Cell).IsEmpty() {
		c.Store(p, decodedFrom(c, source, p.Cell.Type, nil))
	}
}

func decodesInto(c *eval.Call, target *sym.Value) bool {
	isOutsideData := func(v *sym.Value) bool {
		return v != target && !c.IsContext(v) && c.Snapshot(v).From(sym.FromDelivery|sym.FromStore|sym.FromProvider)
	}
	return target.Kind == sym.Box && c.Program.Own(target.Type) && slices.ContainsFunc(append(c.AllArgs(), c.At("recv")), isOutsideData)
}

// storesRow recognises a method that is handed one of the program's structs. An ORM's gives the row its ID.
func storesRow(c *eval.Call, target *sym.Value) bool {
	return c.Receiver != nil && target.Kind == sym.Box && c.Program.Own(target.Type)
}
