package effect

import (
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// describer gives the values of one machine their forms: a caller's arguments,
// which are described as little as possible because the callee can ask for more,
// or a callee's results, which are described in full.
type describer struct {
	m *eval.Machine
	// inputs is set for results. It knows which memory stands for the caller's.
	inputs *builder
	// opens means that text and records are spelled out.
	opens bool
	slots []*sym.Value
	// steering lists the slots that hold flags or errors.
	steering []int32
	// failed means that a value cannot cross a call, as a local channel cannot.
	failed bool

	printer
	// entered holds the structs whose fields are being described.
	entered     map[*sym.Value]bool
	known       map[knownKey]*form
	conditions  map[logic.Lit]*form
	joinedCells map[fingerprint]*form
}

type knownKey struct {
	value *sym.Value
	opens bool
}

func (d *describer) isForResults() bool { return d.inputs != nil }

func (d *describer) describeArgs(fn *ir.Func, args []*sym.Value) ([]*form, fingerprint) {
	forms := make([]*form, len(args))
	for i, arg := range args {
		if arg != nil {
			forms[i] = d.argument(arg, fn.InputType(i))
		}
		d.print(forms[i])
	}
	return forms, d.sum
}

// answer has the caller answer a question, and describes the answer.
func (d *describer) answer(q question) (*form, fingerprint) {
	asked := eval.Question{Topic: q.topic, Member: q.member, Type: q.typ}
	if q.topic != eval.AskAmbient {
		asked.Of = d.slots[q.slot]
	}
	var f *form
	switch v := d.m.Answer(asked); q.topic {
	case eval.AskWhole:
		f = d.placeholder(v)
		f.flags, f.origins = f.flags|object|whole, d.blurred(v.Origins)
	case eval.AskNode:
		f = &form{traits: traits{kind: placeholderForm, node: v.Source.Node, flags: when(v.Source.LeftToCallers, leftToCallers)}}
	case eval.AskLasting:
		f = d.unchanged(v)
	case eval.AskContext:
		f = d.contextValue(v)
	case eval.AskField:
		f = d.field(v, q.member, q.typ)
	case eval.AskAmbient:
		f = d.ambient(v)
	case eval.AskOpen:
		d.opens = true
		f = d.text(v)
		d.opens = false
	}
	if d.failed {
		return nil, 0
	}
	d.print(f)
	return f, d.sum
}

func (d *describer) newSlot(v *sym.Value) int32 {
	d.slots = append(d.slots, v)
	return int32(len(d.slots) - 1)
}

// remember keeps a form before its parts are described, so that a value which holds itself ends.
// Every nil is one value, so no form may stand for it.
func (d *describer) remember(v *sym.Value, f *form) *form {
	if v == sym.Nil {
		return f
	}
	if d.known == nil {
		d.known = map[knownKey]*form{}
	}
	d.known[knownKey{v, d.opens}] = f
	return f
}

func (d *describer) describe(v *sym.Value) *form {
	if d.failed {
		v = sym.Nil // nothing will be made of the rest
	}
	v = d.m.Narrow(v)
	if f := d.known[knownKey{v, d.opens}]; f != nil {
		return f
	}
	if d.m.Work(2); v.Kind == sym.Choice {
		return d.choice(v)
	}
	switch {
	case d.isForResults() && v.IsChanged() && v.Kind != sym.Pointer && !v.Owner().IsInput():
		f := d.remember(v, &form{})
		*f = *d.record(d.m.Read(v.Cell), v)
		return f
	case !d.isForResults() && !d.opens && v.Kind != sym.Pointer && (v.IsChanged() || v.Touched) && !isInMemory(v):
		return d.object(v)
	}
	return d.unchanged(v)
}

// unchanged describes a value apart from what was written to its own cell.
func (d *describer) unchanged(v *sym.Value) *form {
	switch {
	case v.Kind != sym.Box && v.IsConstant():
		text, _ := v.Constant()
		return &form{traits: traits{kind: constantForm, valueKind: v.Kind, text: text, flags: when(v.FromLength, fromLength)}}
	case v.Kind == sym.Symbol:
		return d.symbol(v)
	case v.Kind == sym.Pointer:
		return d.pointer(v)
	case v.Kind == sym.Scope:
		return d.context(v)
	case v.Kind == sym.Record:
		return d.record(v, nil)
	case v.Builder != nil:
		return d.builder(v)
	case d.isComposite(v):
		return d.composite(v, v.Args)
	}
	return d.placeholder(v)
}

func (d *describer) isComposite(v *sym.Value) bool {
	switch v.Kind {
	case sym.Box, sym.Function, sym.Collection, sym.Tuple:
		return true
	case sym.Concat:
		return d.opens && v.ConstantLength() > 0 && (d.isForResults() || !isMintedID(v))
	}
	return v.Wraps
}

func (d *describer) composite(like *sym.Value, args []*sym.Value) *form {
	f := d.remember(like, &form{traits: traits{
		kind: compositeForm, valueKind: like.Kind, typ: like.Type, text: like.Text, member: like.Member(),
		flags: when(like.Bound, bound) | when(like.Wraps, wraps),
	}})
	if like.Source != nil {
		f.entry = like.Source.Entry
	}
	for _, arg := range args {
		if like.Kind == sym.Box {
			f.parts = append(f.parts, d.argument(arg, like.Type))
		} else {
			f.parts = append(f.parts, d.describe(arg))
		}
	}
	return f
}

func (d *describer) symbol(v *sym.Value) *form {
	source := v.Source
	switch isRow := source.Op != nil && source.Op.InMemory && !d.isScalar(v); {
	case isRow:
		d.failed = true // a write to its field is an operation on the map that it came from
	case d.isForResults() && v.IsInput():
		return &form{traits: traits{kind: inputForm, flags: d.inputs.flagsOf(v) & pointedTo}, slot: source.Foreign.Slot}
	case d.m.IsContext(v) && !d.isForResults():
		return d.context(v)
	case v.IsSentinel():
		return &form{traits: traits{kind: globalForm, text: source.Shared, typ: v.Type}}
	case isPartOfBuilder(v), d.isForResults() && v.Owner().IsInput() && !d.isScalar(v) && source.Key == nil:
		return d.part(v)
	case v.IsInput() && source.Foreign.Object:
		f := d.remember(v, d.placeholder(v))
		f.flags |= object | when(source.Foreign.Whole, whole)
		return f
	}
	return d.placeholder(v)
}

func isPartOfBuilder(v *sym.Value) bool {
	parent := v.Source.Parent
	return parent != nil && parent.Builder != nil && !parent.IsChanged() && !parent.Touched
}

func (d *describer) part(v *sym.Value) *form {
	return &form{traits: traits{kind: partForm, member: v.Source.Member, typ: v.Type}, parts: []*form{d.describe(v.Source.Parent)}}
}

// isScalar reports whether a value has no parts and no wiring to speak of.
func (d *describer) isScalar(v *sym.Value) bool {
	return v.Type == "" && v.Shape() == nil && !v.IsDerived() && (v.Foreign() == nil || !v.Source.Foreign.Object) ||
		v.Type == ir.ErrorType || d.m.Program.Underlying(v.Type).IsBasic()
}

// placeholder describes a value by its origins alone.
func (d *describer) placeholder(v *sym.Value) *form {
	like := d.m.Representative(v)
	f := &form{slot: d.newSlot(v), traits: traits{kind: placeholderForm, origins: v.Origins, typ: like.Type, flags: when(like.IsDerived(), derived)}}
	if like.Kind == sym.Pointer {
		f.typ = ir.PointerTo(like.Cell.Type)
	}
	if like.Kind == sym.Symbol {
		source := like.Source
		f.shape, f.flags = source.Shape, f.flags|when(source.Handle, isHandle)|when(source.Lasting, lasting)
		if v.From(sym.FromEvent) {
			f.level, f.provider = source.Level, source.Provider
		}
	}
	isBasic := d.m.Program.Underlying(f.typ).IsBasic()
	if !isBasic {
		f.tx = d.transaction(v)
	}
	switch {
	case d.isForResults():
		d.addResultTraits(f, v, like)
	case d.opens:
		f.flags, f.text = f.flags|opened, d.m.WiredText(like)
		f.origins = d.blurred(f.origins)&^sym.FromParam | f.origins&sym.FromParam
	case like.Kind == sym.Bool || f.typ == ir.BoolType || v.Origins == sym.FromError:
		d.steering = append(d.steering, f.slot)
	}
	if isBasic && !d.isForResults() {
		f.typ, f.level, f.provider, f.flags = "", 0, nil, f.flags&^(lasting|derived) // these would only make more summaries
		if !d.opens && f.origins != 0 {
			f.origins = d.blurred(f.origins)
		}
	}
	return f
}

// addResultTraits adds what a caller could not ask for later.
func (d *describer) addResultTraits(f *form, v, like *sym.Value) {
	f.flags |= nonEmpty
	for _, leaf := range d.m.Leaves(v) {
		if !leaf.NonEmpty && leaf.Kind != sym.Fault {
			f.flags &^= nonEmpty
		}
		f.flags |= when(leaf.IsComputed() && d.m.Program.Underlying(leaf.Type) == ir.StringType, derived)
	}
	if like.Kind != sym.Symbol {
		return
	}
	f.node, f.member = like.Source.Node, like.Source.Member
	if op := like.Source.Op; v == like && v.IsHandle() && op != nil {
		f.handle, f.parts = op, []*form{d.condition(op.Fails), d.condition(op.Exists), d.condition(op.Returned), d.condition(op.Skipped)}
	} else {
		f.flags &^= isHandle
	}
}

func (d *describer) transaction(v *sym.Value) *form {
	if v.Tx == nil {
		return nil
	}
	return &form{slot: d.newSlot(&sym.Value{Tx: v.Tx})}
}

// condition describes a condition as a boolean. One that several values depend on stays one.
func (d *describer) condition(l logic.Lit) *form {
	l = d.m.OnPath(d.m.Path, l)
	f := d.conditions[l]
	if f != nil {
		return f
	}
	if opposite := d.conditions[l.Not()]; opposite != nil && opposite.kind == placeholderForm {
		return &form{traits: traits{kind: compositeForm, valueKind: sym.Bool}, parts: []*form{opposite}}
	}
	steering := d.steering
	if f, d.steering = d.unchanged(sym.NewBool(l)), steering; d.conditions == nil {
		d.conditions = map[logic.Lit]*form{}
	}
	d.conditions[l] = f
	return f
}

func (d *describer) builder(v *sym.Value) *form {
	f := d.remember(v, &form{traits: traits{kind: builderForm}, tx: d.transaction(v)})
	for _, step := range append([]*sym.Step{v.Builder.Step}, v.Builder.Later...) {
		described := &form{traits: traits{kind: stepForm, text: step.ID, entry: step.Entry, typ: step.Results, flags: when(step.Variadic, variadic)}}
		if step.Receiver != nil {
			described.flags, described.parts = described.flags|hasReceiver, []*form{d.describe(step.Receiver)}
		}
		for _, arg := range step.Args {
			described.parts = append(described.parts, d.describe(arg))
		}
		f.parts = append(f.parts, described)
	}
	return f
}
