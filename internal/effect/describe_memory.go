package effect

import (
	"hash/maphash"
	"maps"
	"slices"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file describes pointers, structs, containers and contexts.

// object describes an argument whose fields the callee asks for one by one.
func (d *describer) object(v *sym.Value) *form {
	f := d.remember(v, d.placeholder(v))
	f.flags |= object
	// What was written to it should make another summary only if the callee reads it.
	if f.origins = sym.FromParam; v.Kind != sym.Pointer {
		f.origins = d.m.Representative(d.baseOf(v)).Origins
	}
	if v.Cell != nil && v.Kind != sym.Pointer {
		f.parts = d.entries(v.Type, v.Cell.Entries)
	}
	return f
}

func (d *describer) pointer(v *sym.Value) *form {
	c := v.Cell
	if d.isForResults() && d.inputs.standsForCallers(c) {
		return d.address(c)
	}
	f := d.remember(v, &form{traits: traits{kind: variableForm, typ: c.Type}})
	if !d.isForResults() {
		f.slot, f.member = d.newSlot(v), c.Field
	}
	underlying := d.m.Program.Underlying(c.Type)
	switch {
	case c.Made && (underlying.IsChannel() || d.m.MayBeStore(c)):
		d.failed = true
	case d.m.IsContainer(c) && (len(c.Entries) > 0 || underlying.IsMap()):
		f.kind, f.parts = mapForm, append([]*form{d.describe(c.Value)}, d.entries(c.Type, c.Entries)...)
		d.noteFilled(f, c.Container)
	case d.m.IsContainer(c):
		d.list(f, c.Type, c.Value, c.Container)
	case !d.isForResults() && slices.ContainsFunc(c.Fields, func(field *sym.Cell) bool { return field.Dirty }):
		f.parts = []*form{d.objectAt(v)}
	default:
		f.parts = []*form{d.argument(d.m.Read(c), c.Type)}
	}
	return f
}

// objectAt describes what a pointer leads to as a struct whose fields the callee asks for.
func (d *describer) objectAt(pointer *sym.Value) *form {
	c, content := pointer.Cell, d.placeholder(pointer)
	content.flags, content.typ, content.tx = object|pointedTo, c.Type, d.transaction(c.Value)
	content.origins = d.m.Representative(d.baseOf(c.Value)).Origins
	return content
}

// ambient describes the state of the whole run alike, whether or not any of it is set.
func (d *describer) ambient(v *sym.Value) *form {
	f := d.remember(v, &form{traits: traits{kind: variableForm, typ: v.Cell.Type}, slot: d.newSlot(v)})
	f.parts = []*form{d.objectAt(v)}
	return f
}

// address leads a pointer into the caller's memory back to the caller.
func (d *describer) address(c *sym.Cell) *form {
	if slot, ok := d.inputs.slotOf(c); ok {
		return &form{traits: traits{kind: inputForm}, slot: slot}
	}
	if c.Parent == nil {
		return d.pathTo(c.Owner)
	}
	return &form{traits: traits{kind: addressForm, member: c.Field, typ: c.Type}, parts: []*form{d.address(c.Parent)}}
}

func (d *describer) joinedPointers(all, first *sym.Value) *form {
	if !d.isForResults() {
		return d.object(all)
	}
	if f := d.known[knownKey{first, d.opens}]; f != nil && f.parts == nil {
		return f // it holds itself
	}
	// Services point to each other, and each way to one gives a new choice among the same cells.
	var cells fingerprint
	for _, leaf := range d.m.Leaves(all) {
		cells += fingerprint(maphash.Comparable(seed, leaf.Cell))
	}
	if f := d.joinedCells[cells]; f != nil {
		return f
	}
	f := keep(&d.joinedCells, cells, d.remember(first, &form{traits: traits{kind: variableForm, typ: first.Cell.Type}}))
	f.parts = []*form{d.describe(d.m.Load(all))}
	return f
}

func (d *describer) joinedMaps(typ ir.Type, alts []sym.Alternative) *form {
	for _, alt := range alts {
		if known := d.known[knownKey{alt.Value, d.opens}]; known != nil && known.parts == nil {
			return known // it holds itself
		}
	}
	f := &form{traits: traits{kind: mapForm, typ: typ}}
	var rests []sym.Alternative
	var entries []sym.Entry
	for _, alt := range alts {
		c := alt.Value.Cell
		d.remember(alt.Value, f)
		d.noteFilled(f, c.Container)
		rests = append(rests, sym.Alternative{When: alt.When, Value: c.Value})
		for _, e := range c.Entries {
			entries = append(entries, sym.Entry{When: d.m.And(alt.When, e.When), Key: e.Key, Value: e.Value})
		}
	}
	f.parts = append([]*form{d.describe(eval.OneOf(rests))}, d.entries(typ, entries)...)
	return f
}

func (d *describer) list(f *form, typ ir.Type, rest *sym.Value, list sym.Container) *form {
	if d.isForResults() && !list.Counted && d.m.Program.Underlying(d.m.Program.Underlying(typ).Elem()).IsBasic() {
		list = d.m.AsOneItem(list) // or a log that each call adds to would be listed in full by every caller
	}
	f.kind, f.typ, f.size, f.flags = listForm, typ, list.Size, when(list.Counted, counted)
	d.noteFilled(f, list)
	parts := []*form{d.describe(rest)}
	for i, item := range list.Items {
		parts = append(parts, d.condition(list.Has(i)), d.describe(item.Address()))
	}
	f.parts = parts
	return f
}

func (d *describer) noteFilled(f *form, c sym.Container) {
	if c.Filled != nil && (d.isForResults() || c.Grows()) {
		f.flags, f.loop = f.flags|filled|when(c.Grows(), grows), c.Filled
		if d.isForResults() {
			d.inputs.summary.filledBy = append(d.inputs.summary.filledBy, c.Filled)
		}
	}
}

func (d *describer) entries(container ir.Type, entries []sym.Entry) (parts []*form) {
	held := d.m.Program.Underlying(container.Deref()).Elem()
	for _, e := range d.m.CondensedEntries(entries) {
		parts = append(parts, d.condition(e.When), d.describe(e.Key), d.ofType(e.Value, held))
	}
	return parts
}

// ofType is describe, except that a choice of texts or numbers is one placeholder whatever
// its alternatives were read from, unless a builder made one. Sorting those into classes is costly, and no callee could tell them apart.
func (d *describer) ofType(v *sym.Value, typ ir.Type) *form {
	isUnbuilt := func(v *sym.Value) bool { return v.Builder == nil }
	if v = d.m.Narrow(v); v.Kind == sym.Choice && !d.opens && d.m.Program.Underlying(typ).IsBasic() && d.allLeaves(v, isUnbuilt) {
		return d.placeholder(v)
	}
	return d.describe(v)
}

// peel takes the layers of one kind off a value, and returns what lies under them on each path.
func (d *describer) peel(v *sym.Value, kind sym.Kind, visit func(layer *sym.Value)) *sym.Value {
	if v.Kind != kind && v.Kind != sym.Choice {
		return v
	}
	done := map[*sym.Value]*sym.Value{}
	var under func(v *sym.Value) *sym.Value
	under = func(v *sym.Value) *sym.Value {
		if v = d.m.Narrow(v); v.Kind != kind && v.Kind != sym.Choice {
			return v
		}
		if done[v] == nil {
			if d.m.Work(1); v.Kind == sym.Choice {
				done[v] = sym.Choose(v.Cond, under(v.Args[0]), under(v.Args[1]))
			} else {
				visit(v)
				done[v] = under(v.Args[0])
			}
		}
		return done[v]
	}
	return under(v)
}

func (d *describer) baseOf(v *sym.Value) *sym.Value {
	return d.peel(v, sym.Record, func(*sym.Value) {})
}

// record describes a struct, or several as one. Owner, if set, is the value whose cell it was read from.
func (d *describer) record(v, owner *sym.Value) *form {
	if !d.isForResults() && !d.opens {
		return d.object(v)
	}
	typ := d.m.Representative(v).Type
	var layers []*sym.Value
	base := d.peel(v, sym.Record, func(layer *sym.Value) { layers = append(layers, layer) })
	// A choice among structs that hold themselves is a new value at each level.
	if v.Kind == sym.Choice && slices.ContainsFunc(layers, func(layer *sym.Value) bool { return d.entered[layer] }) {
		return d.placeholder(v)
	}
	for _, layer := range layers {
		if !d.entered[layer] {
			keep(&d.entered, layer, true)
			defer delete(d.entered, layer)
		}
	}
	names, omitsData := d.fieldsToSpell(typ, layers)
	f := &form{traits: traits{kind: recordForm, typ: typ}, names: names}
	if owner == nil {
		d.remember(v, f)
	}
	switch {
	case omitsData && !d.holdsMoreThanData(base):
		f.parts = []*form{d.row(v, typ)}
	case omitsData:
		f.names, _ = d.fieldsToSpell("", layers)
		fallthrough
	default:
		f.parts = []*form{d.base(base, owner, len(layers) > 0)}
	}
	for _, name := range f.names {
		field := ir.Member{Owner: typ.Deref(), Name: name}
		if field.Owner == "" {
			field.Owner = ir.ParamType
		}
		typ := d.m.Program.Field(field).Type
		f.parts = append(f.parts, d.writtenField(d.m.Field(v, field, typ), field, typ))
	}
	return f
}

// base describes what lies under a struct's written fields. A choice with nothing peeled off is the struct itself, and would never end.
func (d *describer) base(base, owner *sym.Value, isPeeled bool) *form {
	switch {
	case base == owner:
		return d.unchanged(base)
	case owner != nil || base.Kind == sym.Choice && !isPeeled:
		return d.placeholder(base)
	}
	return d.describe(base)
}

// context describes a context. A callee asks for the values that it needs; a
// caller gets each key that was added, once.
func (d *describer) context(v *sym.Value) *form {
	if !d.isForResults() {
		return &form{
			traits: traits{kind: placeholderForm, typ: eval.ContextType, origins: sym.FromParam | sym.FromContext, flags: opened},
			slot:   d.newSlot(v), tx: d.transaction(v),
		}
	}
	keys := map[string]bool{}
	base := d.peel(v, sym.Scope, func(layer *sym.Value) {
		if key := layer.Args[1]; key != sym.Nil {
			keys[key.Text] = true
		}
	})
	f := &form{traits: traits{kind: contextForm}, names: slices.Sorted(maps.Keys(keys)), tx: d.transaction(v)}
	if base.Kind == sym.Choice {
		base = d.m.Representative(base) // joining the bases as contexts would not end
	}
	f.parts = []*form{d.describe(base)}
	for _, key := range f.names {
		f.parts = append(f.parts, d.describe(d.m.ContextValue(v, key)))
	}
	return f
}
