package effect

import (
	"slices"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// builder makes values of forms: a callee's stand-ins for its arguments, or a
// caller's for the results of one call.
type builder struct {
	*evaluation
	// call is as in sym.Foreign.
	call  int32
	built map[*form]*sym.Value

	// These are kept for arguments, to find what the callee changed.
	mirrors  []mirror
	mirrored map[*sym.Cell]int32
	builders map[*sym.Builder]int
	flags    map[*sym.Value]flags
}

// mirror is memory that stands for the caller's, with how much it held when it was made.
type mirror struct {
	cell           *sym.Cell
	items, entries int
}

func newBuilder(e *evaluation, call int32) *builder { return &builder{evaluation: e, call: call} }

func (b *builder) isForInputs() bool { return b.call == 0 }

func (b *builder) flagsOf(input *sym.Value) flags { return b.flags[input] }

func (b *builder) slotOf(c *sym.Cell) (int32, bool) {
	slot, ok := b.mirrored[c]
	return slot, ok
}

// standsForCallers reports whether a cell is, or lies in, memory of the caller's.
func (b *builder) standsForCallers(c *sym.Cell) bool {
	for ; c.Field.Name != "" && c.Parent != nil; c = c.Parent {
		if _, ok := b.mirrored[c]; ok {
			return true
		}
	}
	_, ok := b.mirrored[c]
	return ok || c.Owner != nil && c.Owner.Owner().IsInput()
}

func (b *builder) buildAll(forms []*form) []*sym.Value {
	values := make([]*sym.Value, len(forms))
	for i, f := range forms {
		if f != nil {
			values[i] = b.build(f)
		}
	}
	return values
}

func (b *builder) remember(f *form, v *sym.Value) *sym.Value {
	if b.built == nil {
		b.built = map[*form]*sym.Value{}
	}
	b.built[f] = v
	return v
}

func (b *builder) build(f *form) *sym.Value {
	if f.kind == constantForm {
		return constant(f)
	}
	if v := b.built[f]; v != nil {
		return v
	}
	b.m.Work(2)
	// Only memory can hold itself, and it is remembered before its content. This ends any other cycle.
	b.remember(f, sym.Nil)
	return b.remember(f, b.buildNew(f))
}

func constant(f *form) *sym.Value {
	switch f.valueKind {
	case sym.Zero:
		return sym.Nil
	case sym.Bool:
		return sym.NewBool(logic.Of(f.text == "true"))
	}
	return &sym.Value{Kind: f.valueKind, Text: f.text, FromLength: f.flags.has(fromLength)}
}

func (b *builder) condition(f *form) logic.Lit { return b.m.Truth(b.build(f)) }

func (b *builder) buildNew(f *form) *sym.Value {
	switch m := b.m; f.kind {
	case placeholderForm:
		return b.placeholder(f)
	case globalForm:
		return m.Global(f.text, f.typ)
	case choiceForm:
		return b.choice(f)
	case compositeForm:
		return b.composite(f)
	case recordForm:
		return b.record(f)
	case contextForm:
		ctx := sym.NewScope(b.build(f.parts[0]), sym.Nil, sym.Nil)
		for i, key := range f.names {
			ctx = sym.NewScope(ctx, sym.NewText(key), b.build(f.parts[i+1]))
		}
		ctx.Tx = b.transaction(f)
		return ctx
	case builderForm:
		return b.queryBuilder(f)
	case inputForm:
		if f.flags.has(pointedTo) {
			return m.Load(b.actual(f.slot))
		}
		return b.actual(f.slot)
	case partForm:
		return b.part(f)
	case addressForm:
		return m.FieldAddress(b.build(f.parts[0]), f.member, f.typ)
	}
	return b.memory(f)
}

func (b *builder) actual(slot int32) *sym.Value { return b.summary.calls[b.call-1].actuals[slot] }

func (b *builder) choice(f *form) *sym.Value {
	var alts []sym.Alternative
	for i := 0; i+1 < len(f.parts); i += 2 {
		alts = append(alts, sym.Alternative{When: b.condition(f.parts[i]), Value: b.build(f.parts[i+1])})
	}
	return eval.OneOf(append(alts, sym.Alternative{Value: b.build(f.parts[len(f.parts)-1])}))
}

func (b *builder) composite(f *form) *sym.Value {
	args := b.buildAll(f.parts)
	switch f.valueKind {
	case sym.Bool:
		return sym.NewBool(b.m.Empty(args[0]))
	case sym.Box:
		return sym.NewBox(f.typ, args[0])
	case sym.Concat:
		return sym.Concatenate(args...)
	case sym.Function:
		return sym.NewFunction(f.member, f.flags.has(bound), args...)
	}
	v := sym.Compose(f.valueKind, args...)
	if v.Type, v.Text, v.Wraps = f.typ, f.text, f.flags.has(wraps); f.entry != nil {
		v.Source = &sym.Source{Entry: f.entry}
	}
	return v
}

func (b *builder) record(f *form) *sym.Value {
	base := b.content(b.build(f.parts[0]), f.typ.Deref())
	v := &sym.Value{Kind: sym.Record, Type: f.typ, Args: []*sym.Value{base}, Origins: base.Origins, Tx: base.Tx, Fields: make(map[string]*sym.Value, len(f.names))}
	for i, name := range f.names {
		v.Fields[name] = b.content(b.build(f.parts[i+1]), b.Code.Field(ir.Member{Owner: f.typ.Deref(), Name: name}).Type)
		v.Origins |= v.Fields[name].Origins
	}
	return v
}

// content is a value as a type. A callee's placeholder stands both for a pointer
// and for its struct, so a struct may come back as the pointer that was passed.
func (b *builder) content(v *sym.Value, typ ir.Type) *sym.Value {
	if typ.IsPointer() || b.Code.Fields(typ) == nil || v.Kind != sym.Pointer && v.Kind != sym.Choice {
		return v
	}
	return b.m.Transform(v, func(v *sym.Value) *sym.Value {
		if v.Kind == sym.Pointer {
			return b.m.Read(v.Cell)
		}
		return v
	})
}

func (b *builder) part(f *form) *sym.Value {
	parent := b.build(f.parts[0])
	if f.member.Owner != "" {
		return b.m.Field(parent, f.member, f.typ)
	}
	return b.m.Transform(parent, func(v *sym.Value) *sym.Value {
		if v.Kind == sym.Zero {
			return v
		}
		return b.m.Part(v, f.member, f.typ)
	})
}

func (b *builder) transaction(f *form) *sym.Op {
	if f.tx == nil {
		return nil
	}
	return &sym.Op{Kind: sym.Begin, Foreign: &sym.ForeignOp{Call: b.call, Slot: f.tx.slot}}
}

func (b *builder) placeholder(f *form) *sym.Value {
	// Placeholders are most of what evaluation makes, so each is one allocation.
	var made struct {
		value   sym.Value
		source  sym.Source
		foreign sym.Foreign
	}
	v := &made.value
	*v = sym.Value{Kind: sym.Symbol, Origins: f.origins, Type: f.typ, NonEmpty: f.flags.has(nonEmpty), Tx: b.transaction(f), Source: &made.source}
	made.source = sym.Source{
		Node: f.node, Member: f.member, Shape: f.shape, Level: f.level, Provider: f.provider,
		Handle: f.flags.has(isHandle), Lasting: f.flags.has(lasting), LeftToCallers: f.flags.has(leftToCallers),
		Foreign: &made.foreign,
	}
	made.foreign = sym.Foreign{
		Call: b.call, Slot: f.slot, Object: f.flags.has(object), Whole: f.flags.has(whole),
		Derived: f.flags.has(derived), Opened: f.flags.has(opened), Spelling: f.text,
	}
	if f.flags.has(pointedTo) {
		if b.flags == nil {
			b.flags = map[*sym.Value]flags{}
		}
		b.flags[v] = f.flags
	}
	switch {
	case f.handle != nil:
		op := *f.handle
		op.Foreign, op.Tx = &sym.ForeignOp{Call: b.call, Slot: f.slot, OfHandle: true}, v.Tx
		op.Fails, op.Exists, op.Returned = b.condition(f.parts[0]), b.condition(f.parts[1]), b.condition(f.parts[2])
		op.Skipped = b.condition(f.parts[3])
		v.Source.Op = &op
	case len(f.parts) > 0:
		c := b.m.Target(b.remember(f, v))
		c.Entries = b.entries(f.parts)
		b.mirrors = append(b.mirrors, mirror{cell: c, entries: len(c.Entries)})
	}
	return v
}

func (b *builder) entries(parts []*form) (entries []sym.Entry) {
	for entry := range slices.Chunk(parts, 3) {
		entries = append(entries, sym.Entry{When: b.condition(entry[0]), Key: b.build(entry[1]), Value: b.build(entry[2])})
	}
	return entries
}

// memory builds a variable, a list or a map.
func (b *builder) memory(f *form) *sym.Value {
	c := b.m.NewCell(ir.PointerTo(f.typ), sym.Nil)
	address := b.remember(f, c.Address())
	c.Value, c.Field, c.Made = b.content(b.build(f.parts[0]), f.typ), f.member, f.kind != variableForm
	address.Tx = c.Value.Tx
	switch f.kind {
	case mapForm:
		c.Entries = b.entries(f.parts[1:])
	case listForm:
		b.items(c, f)
	}
	c.Filled = b.filler(f)
	if b.isForInputs() {
		if c.Born, c.BornAt = logic.True, 0; b.mirrored == nil {
			b.mirrored = map[*sym.Cell]int32{}
		}
		b.mirrored[c], b.mirrors = f.slot, append(b.mirrors, mirror{c, len(c.Items), len(c.Entries)})
	}
	return address
}

func (b *builder) items(list *sym.Cell, f *form) {
	list.Counted, list.Size = f.flags.has(counted), f.size
	for item := range slices.Chunk(f.parts[1:], 2) {
		address := b.m.Representative(b.build(item[1]))
		if address.Kind != sym.Pointer {
			address = b.m.NewCell(f.typ.Elem(), b.m.Load(address)).Address()
		}
		list.Present, list.Items = append(list.Present, b.condition(item[0])), append(list.Items, address.Cell)
	}
	if !slices.ContainsFunc(list.Present, func(l logic.Lit) bool { return l != logic.True }) {
		list.Present = nil
	}
}

// filler is the loop that added to a container, as this function sees it.
func (b *builder) filler(f *form) *sym.Loop {
	if !f.flags.has(grows) {
		if f.flags.has(filled) {
			return b.m.Loop
		}
		return nil
	}
	if b.summary.foreignLoops == nil {
		b.summary.foreignLoops = map[*sym.Loop]foreignLoop{}
	}
	loop := &sym.Loop{}
	if b.summary.foreignLoops[loop] = (foreignLoop{call: b.call, slot: f.slot}); !b.isForInputs() {
		b.summary.foreignLoops[loop] = foreignLoop{call: b.call, loop: f.loop}
	}
	return loop
}

func (b *builder) queryBuilder(f *form) *sym.Value {
	v := b.remember(f, &sym.Value{Kind: sym.Derived, Builder: &sym.Builder{}, Tx: b.transaction(f)})
	for i, described := range f.parts {
		step := &sym.Step{ID: described.text, Entry: described.entry, Args: b.buildAll(described.parts)}
		step.Signature = sym.Signature{Results: described.typ, Variadic: described.flags.has(variadic)}
		if described.flags.has(hasReceiver) {
			step.Receiver, step.Args = step.Args[0], step.Args[1:]
		}
		if i > 0 {
			v.Builder.Later = append(v.Builder.Later, step)
			continue
		}
		v.Builder.Step, v.Text, v.Type, v.Args = step, step.ID, step.Results.First(), b.m.Recall(step).Data()
		v.Origins = sym.OriginsOf(v.Args...)
	}
	if b.isForInputs() {
		if b.builders == nil {
			b.builders = map[*sym.Builder]int{}
		}
		b.builders[v.Builder] = len(v.Builder.Later)
	}
	return v
}
