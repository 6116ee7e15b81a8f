package effect

import (
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Code reads one field of a row, or asks whether there is a row or an error at all. This
// file answers that from the summaries, so that the rest of the value need not be carried into the trace.

// selector is a field or an element that is still to be selected, and then the next.
type selector struct {
	// part is the symbol that stands for it in an activation.
	part held
	next *selector
}

// held is a value of a summary in one activation.
type held struct {
	*activation
	value *sym.Value
}

// selection follows selectors through the alternatives of a value, and makes a T of what it finds.
type selection[T any] struct {
	// end is given a value of a summary that is no choice, and carried one of the trace.
	end     func(held) T
	carried func(*sym.Value) T
	choose  func(logic.Lit, T, T) T
	// whole and partial remember the choices that were met with no selector left, and with some.
	whole   map[held]T
	partial map[selecting]T
}

type selecting struct {
	held
	*selector
}

// part carries a field or an element into the trace.
func (a *activation) part(v *sym.Value) *sym.Value {
	s := selection[*sym.Value]{choose: sym.Choose, carried: func(v *sym.Value) *sym.Value { return v }}
	return s.from(held{a, v.Source.Parent}, &selector{part: held{a, v}})
}

// emptiness is the condition that a value is empty.
func (a *activation) emptiness(v *sym.Value) logic.Lit {
	if a.empty.end == nil {
		a.empty = selection[logic.Lit]{choose: a.m.Choose, carried: a.m.Empty, end: held.isEmpty}
	}
	defer func(outer map[selecting]logic.Lit) { a.empty.partial = outer }(a.empty.partial)
	a.empty.partial = nil
	return a.empty.from(held{a, v}, nil)
}

func (h held) isEmpty() logic.Lit {
	switch h.value.Kind {
	case sym.Record, sym.Box, sym.Collection, sym.Fault:
		return logic.False
	case sym.Length:
		return h.emptiness(h.value.Args[0])
	}
	return h.m.Empty(h.carry())
}

// loopBound carries the length of a list into the trace, without the items of the list.
func (a *activation) loopBound(v *sym.Value) *sym.Value {
	if v.Kind != sym.Length {
		return a.value(v)
	}
	s := selection[*sym.Value]{choose: sym.Choose, carried: a.m.LengthOf, end: func(h held) *sym.Value {
		if h.value.Kind == sym.Collection {
			return sym.Compose(sym.Length, &sym.Value{Kind: sym.Collection})
		}
		return a.m.LengthOf(h.carry())
	}}
	return s.from(held{a, v.Args[0]}, nil)
}

func (h held) carry() *sym.Value { return h.activation.value(h.value) }

func (s *selection[T]) from(h held, rest *selector) T {
	a, v := h.activation, h.value
	if rest == nil && s.end == nil {
		return s.carried(h.carry())
	}
	switch a.m.Work(1); {
	case v.Kind == sym.Choice:
		return s.fromChoice(h, rest)
	case v.Kind == sym.Symbol:
		return s.fromSymbol(h, rest)
	case rest == nil:
		return s.end(h)
	case v.Kind == sym.Box && rest.isField():
		return s.from(held{a, v.Args[0]}, rest)
	case v.Kind == sym.Record && rest.isField():
		if written := v.Fields[rest.part.value.Source.Member.Name]; written != nil {
			return s.from(held{a, written}, rest.next)
		}
		return s.from(held{a, v.Args[0]}, rest)
	case v.Kind == sym.Collection && len(v.Args) == 2 && rest.isAnyElement():
		return s.from(held{a, v.Args[1]}, rest.next)
	}
	return s.carried(rest.apply(h.carry()))
}

func (s *selection[T]) fromChoice(h held, rest *selector) T {
	found, ok := s.whole[h]
	if rest != nil {
		found, ok = s.partial[selecting{h, rest}]
	}
	if ok {
		return found
	}
	side := func(i logic.Lit) T { return s.from(held{h.activation, h.value.Args[i]}, rest) }
	if cond := h.condition(h.value.Cond); cond.Node() == 0 {
		found = side(cond.Not())
	} else {
		found = s.choose(cond, side(0), side(1))
	}
	if rest == nil {
		return keep(&s.whole, h, found)
	}
	return keep(&s.partial, selecting{h, rest}, found)
}

func (s *selection[T]) fromSymbol(h held, rest *selector) T {
	a, v := h.activation, h.value
	switch source := v.Source; {
	case a.known(v) != nil || a.summary.Pending[v] != nil || source.Shared != "":
	case v.IsInput():
		if !a.call.comesBack && !a.awaited[v] {
			defer a.await(v)()
			return s.from(held{a.caller, a.call.actuals[source.Foreign.Slot]}, rest)
		}
	case source.Foreign != nil:
		if callee, output := a.across(source.Foreign.Call, source.Foreign.Slot); !callee.simplifies(output) {
			return s.from(held{callee, output}, rest)
		}
	case source.Parent != nil:
		return s.from(held{a, source.Parent}, &selector{h, rest})
	}
	return s.carried(rest.apply(h.carry()))
}

func (s *selector) isField() bool { return s.part.value.Source.Member.Owner != "" }

// isAnyElement reports whether no constant key says which element it is.
func (s *selector) isAnyElement() bool {
	key := s.part.value.Source.Key
	return !s.isField() && (key == nil || !s.part.activation.value(key).IsConstant())
}

// apply selects from a value of the trace.
func (s *selector) apply(v *sym.Value) *sym.Value {
	for ; s != nil && v.Kind != sym.Zero; s = s.next {
		a, part := s.part.activation, s.part.value
		key := a.value(part.Source.Key)
		if a.m.MoveTo(a.place(part.Source.Place)); s.isField() {
			v = a.m.Field(v, part.Source.Member, part.Type)
		} else {
			v = a.m.Transform(v, func(parent *sym.Value) *sym.Value { return a.element(parent, key, part) })
		}
	}
	return v
}

// element selects again what like was selected from its parent. It picks the same one of a list each time.
func (a *activation) element(parent, key, like *sym.Value) *sym.Value {
	var element *sym.Value
	switch {
	case parent.Kind == sym.Zero:
		return parent
	case parent.Kind == sym.Collection:
		if picked := a.picked[[2]*sym.Value{parent, like}]; picked != nil {
			return picked
		}
		return keep(&a.picked, [2]*sym.Value{parent, like}, a.m.PickFrom(parent, key))
	case key != nil:
		element = a.m.Element(parent, key)
	default:
		element = a.m.Part(parent, like.Source.Member, like.Type)
	}
	if element.Kind == sym.Symbol {
		element.Origins, element.Source.Level = element.Origins|like.Origins&sym.FromLoop, max(element.Source.Level, like.Source.Level)
		if element.From(sym.FromEvent) && element.Source.Level == sym.Payload {
			element.Origins |= sym.FromPayload
		}
		if like.From(sym.FromContext) {
			element.Origins = like.Origins
		}
	}
	return element
}
