package effect

import (
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file carries conditions and values from a summary into a trace. It does
// so on demand: a helper whose result no operation depends on is never visited.

// translations holds what each thing of a summary became in the trace.
type translations struct {
	// conditions holds, for each node of the circuit, its translation plus one.
	conditions []logic.Lit
	// values holds, by its Number, the translation of each value.
	values []*sym.Value
	// picked holds the element of each list that each of the summary's symbols stands for.
	picked map[[2]*sym.Value]*sym.Value
	ops    map[*sym.Op]*sym.Op
	frames map[*sym.Frame]*sym.Frame
	loops  map[*sym.Loop]*sym.Loop
}

func keep[K comparable, V any](m *map[K]V, key K, value V) V {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
	return value
}

func (a *activation) condition(l logic.Lit) logic.Lit {
	if l.Node() == 0 {
		return l
	}
	if a.conditions == nil {
		a.conditions = make([]logic.Lit, a.summary.Size())
		a.m.Work(len(a.conditions) / 16)
	}
	if a.conditions[l.Node()] == 0 {
		a.m.Work(1)
		a.conditions[l.Node()] = a.newCondition(l.Positive()) + 1
	}
	return (a.conditions[l.Node()] - 1).Is(l == l.Positive())
}

func (a *activation) newCondition(l logic.Lit) logic.Lit {
	if a.isBlurred {
		return a.m.Atom()
	}
	if left, _ := a.summary.Inputs(l); left != logic.False {
		return a.m.Copy(a.summary.Circuit, l, a.condition)
	}
	atom := a.summary.Describe(l)
	switch {
	case a.leavesOpen(atom):
		return a.m.NewAtom(eval.Atom{Kind: atom.Kind})
	case atom.TestsEmptiness:
		return a.emptiness(atom.Operands[0])
	case atom.Test != nil && atom.Kind == eval.Iterates:
		return atom.Test(a.m, []*sym.Value{a.value(atom.Operands[0]), a.loopBound(atom.Operands[1])})
	case atom.Test != nil:
		return atom.Test(a.m, a.all(atom.Operands))
	case atom.Kind == eval.Branch:
		return a.m.Atom()
	}
	// The operation's own translation asks for this atom, so it is known first.
	translated := a.m.NewAtom(eval.Atom{Kind: atom.Kind})
	a.conditions[l.Node()] = translated + 1
	a.m.Describe(translated).Op = a.op(atom.Op)
	return translated
}

// across returns the activation and the value on the other side of a slot.
func (a *activation) across(call, slot int32) (*activation, *sym.Value) {
	if call == 0 {
		return a.caller, a.call.actuals[slot]
	}
	callee := a.callee(int(call - 1))
	return callee, callee.summary.outputs[slot]
}

func (a *activation) all(values []*sym.Value) []*sym.Value {
	if len(values) == 0 {
		return nil
	}
	translated := make([]*sym.Value, len(values))
	for i, v := range values {
		translated[i] = a.value(v)
	}
	return translated
}

// valueOn is a value without the alternatives that a path rules out.
func (a *activation) valueOn(path logic.Lit, v *sym.Value) *sym.Value {
	if v = a.value(v); v == nil || path == logic.False {
		return v
	}
	outer := a.m.Path
	a.m.Path = path
	v = a.m.Snapshot(v)
	a.m.Path = outer
	return v
}

func (a *activation) value(v *sym.Value) *sym.Value {
	if v == nil || v == sym.Nil {
		return v
	}
	if translated := a.known(v); translated != nil {
		return translated
	}
	a.m.Work(2)
	// What is remembered must hold on every path, not only on the one that asks first.
	outer := a.m.Path
	a.m.Path = logic.True
	translated := a.newValue(v)
	a.m.Path = outer
	if earlier := a.known(v); earlier != nil {
		return earlier // its operation's data led back to it
	}
	return a.remember(v, translated)
}

// known returns the translation of a value, or nil if it has none yet.
func (a *activation) known(v *sym.Value) *sym.Value {
	if a.values == nil {
		return nil
	}
	return a.values[v.Number]
}

// remember leaves out a value that is none of the summary's own.
func (a *activation) remember(v, translated *sym.Value) *sym.Value {
	if a.values == nil {
		a.values = make([]*sym.Value, a.summary.keptValues+1)
		a.m.Work(len(a.values) / 16)
	}
	if v.Number != 0 {
		a.values[v.Number] = translated
	}
	return translated
}

func (a *activation) newValue(v *sym.Value) *sym.Value {
	switch v.Kind {
	case sym.Symbol:
		return a.symbol(v)
	case sym.Pointer:
		return &sym.Value{Kind: sym.Symbol, NonEmpty: true, Source: &sym.Source{}}
	case sym.Choice:
		cond := a.condition(v.Cond)
		if cond.Node() == 0 {
			return a.value(v.Args[cond.Not()])
		}
		return sym.Choose(cond, a.value(v.Args[0]), a.value(v.Args[1]))
	case sym.Concat:
		return sym.Concatenate(a.all(v.Args)...)
	case sym.Length:
		return a.m.LengthOf(a.value(v.Args[0]))
	case sym.Function, sym.Scope:
		return &sym.Value{Kind: v.Kind, Source: v.Source, Args: []*sym.Value{sym.Nil, sym.Nil, sym.Nil}[:min(len(v.Args), 3)]}
	}
	out := a.copyOf(v)
	if v.Kind == sym.Record {
		out.Fields = make(map[string]*sym.Value, len(v.Fields))
		for _, name := range v.FieldNames() {
			out.Fields[name] = a.value(v.Fields[name])
			out.Origins |= out.Fields[name].Origins
		}
	}
	if v.Kind != sym.Fault {
		out.Origins |= sym.OriginsOf(out.Args...)
	}
	return out
}

func (a *activation) copyOf(v *sym.Value) *sym.Value {
	out := &sym.Value{
		Kind: v.Kind, NonEmpty: v.NonEmpty, Flattened: v.Flattened, Text: v.Text, Type: v.Type,
		Cond: a.condition(v.Cond), Args: a.all(v.Args), Loop: a.loop(v.Loop),
	}
	if v.Kind == sym.Symbol || v.Kind == sym.Fault {
		source := *v.Source
		source.Place, source.Op = a.place(source.Place), a.op(source.Op)
		out.Source, out.Origins = &source, v.Origins
	}
	return out
}

func (a *activation) symbol(v *sym.Value) *sym.Value {
	source := v.Source
	if compute := a.summary.Pending[v]; compute != nil {
		operands := a.all(v.Args)
		outer := a.m.Loop
		defer func() { a.m.Loop = outer }()
		a.m.Loop = a.loop(v.Loop)
		a.m.MoveTo(a.place(source.Place))
		return compute(a.m, operands)
	}
	switch {
	case v.IsInput():
		return a.input(v)
	case source.Foreign != nil:
		callee, output := a.across(source.Foreign.Call, source.Foreign.Slot)
		return callee.output(output)
	case source.Shared != "":
		return a.m.Shared(source.Shared, func() *sym.Value { return a.copyOf(v) })
	case source.Parent == nil:
		return a.copyOf(v)
	}
	part := a.part(v)
	if a.Mode == eval.Caller && v.From(sym.FromLoop) {
		a.notePicked(v, part)
	}
	return part
}

// notePicked tells each loop whose counter selected a part that its translation differs from round to round.
func (a *activation) notePicked(v, translated *sym.Value) {
	for ; v.Kind == sym.Symbol && v.Source.Parent != nil; v = v.Source.Parent {
		if v.Source.Key == nil {
			continue
		}
		for _, counter := range v.Source.Key.Sources() {
			if loop := a.loop(counter.Loop); counter.Source.Counter && loop != nil {
				loop.NotePick(translated)
			}
		}
	}
}

// input translates what the caller passed. A shared activation has the arguments
// of one call, which inside recursion may come from another call that shares it.
// Such an argument depends on itself, and is unknown.
func (a *activation) input(v *sym.Value) *sym.Value {
	if a.call.comesBack || a.awaited[v] {
		return a.m.Symbol(v.Origins, v.Type)
	}
	defer a.await(v)()
	return a.caller.value(a.call.actuals[v.Source.Foreign.Slot])
}

func (a *activation) await(input *sym.Value) (done func()) {
	if !a.isShared {
		return func() {}
	}
	keep(&a.awaited, input, true)
	return func() { delete(a.awaited, input) }
}

func (a *activation) loop(l *sym.Loop) *sym.Loop {
	switch {
	case l == nil:
		return nil
	case a.loops[l] != nil:
		return a.loops[l]
	case l == a.summary.callersLoop:
		outer := a.caller.loop(a.call.loop)
		if outer != nil && l.Carries {
			outer.Carries = true
		}
		return outer
	}
	if foreign, ok := a.summary.foreignLoops[l]; ok {
		if foreign.call == 0 && a.call.comesBack {
			return nil
		} else if foreign.call == 0 {
			return a.caller.loop(a.call.actuals[foreign.slot].Cell.Filled)
		}
		return a.callee(int(foreign.call - 1)).loop(foreign.loop)
	}
	// Continues waits until all the calls are known: it may depend on one that comes later.
	out := keep(&a.loops, l, &sym.Loop{Helper: l.Helper, Carries: l.Carries, Unrolled: l.Unrolled})
	out.Outer, out.Filled = a.loop(l.Outer), a.loop(l.Filled)
	a.unsettled = append(a.unsettled, func() { out.Continues = a.m.And(a.entered(), a.condition(l.Continues)) })
	return out
}

func (a *activation) place(p sym.Place) sym.Place {
	if p.Frame == nil {
		return p
	}
	return sym.Place{Frame: a.frame(p.Frame), Instr: p.Instr}
}

func (a *activation) frame(f *sym.Frame) *sym.Frame {
	if known := a.frames[f]; known != nil {
		return known
	}
	caller := a.place(f.Caller)
	if f.Caller.Frame == nil && a.caller != nil {
		caller = a.caller.place(a.call.at)
	}
	return keep(&a.frames, f, a.newFrame(f, caller))
}

func (a *activation) newFrame(f *sym.Frame, caller sym.Place) *sym.Frame {
	out := &sym.Frame{Func: f.Func, Caller: caller, Detached: f.Detached || a.setting.detached, Middleware: a.Routed && f.Func != a.Root}
	if outer := caller.Frame; outer != nil {
		out.Depth, out.Middleware = outer.Depth+1, out.Middleware && outer.Middleware
	}
	return out
}
