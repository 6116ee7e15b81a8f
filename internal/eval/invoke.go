package eval

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file calls methods through interfaces.

func (m *Machine) invoke(receiver *sym.Value, method ir.Member, args []*sym.Value, sig sym.Signature) *sym.Value {
	step := sym.Step{ID: method.ID(), Entry: m.entryOfMethod(method), Receiver: receiver, Args: args, Signature: sig}
	isOwn := m.Program.Own(method.Owner)
	if step.Entry != nil && isOwn || method.Name == "Error" && receiver.From(sym.FromError) {
		return m.callLibrary(step)
	}
	receivers := m.Receivers(receiver, method, step.Entry != nil)
	if isOwn && step.Entry == nil && len(receivers) > 1 {
		receivers = m.joinUnknown(receivers, method)
	}
	return m.ForEach(receivers, func(v *sym.Value) *sym.Value {
		if v.Kind == sym.Pointer && m.Program.Method(v.Cell.Type, method.Name) != nil {
			v = sym.NewBox(v.Cell.Type, v)
		}
		if v.Kind == sym.Box && v.Type.IsGeneric() {
			return m.invoke(v.Args[0], method, args, sig)
		}
		if target := m.Program.Method(v.Type, method.Name); v.Kind == sym.Box && target != nil {
			return m.CallMethod(v, target, args, sig)
		}
		step := step
		if concrete := m.Program.Library(ir.Member{Owner: m.TypeOf(v).Deref(), Name: method.Name}); concrete != nil {
			step.Entry = concrete
		} else if step.Entry == nil {
			step.Entry = m.Program.BySignature(method)
		}
		if step.Entry == nil && isOwn && v.Kind != sym.Box && !v.From(sym.FromError) {
			if m.isAbsentDecorator(v, args, sig) {
				return args[0]
			}
			if v.Kind == sym.Pointer && m.onlyComputes(method) {
				m.Disturb(v, sym.Derive(append(slices.Clone(args), m.Symbol(sym.FromUnknown, ""))...))
				return m.Unknown(sig, sym.FromUnknown, nil)
			}
			return m.Unresolved(link.Short(step.ID), args, sig)
		}
		step.Receiver = v
		return m.callLibrary(step)
	})
}

// onlyComputes reports whether the program implements a method, and no implementation uses a store or a service.
func (m *Machine) onlyComputes(method ir.Member) bool {
	types, _ := m.Program.Behind(link.Node{}, method.Owner)
	return len(types) > 0 && !slices.ContainsFunc(types, func(typ ir.Type) bool {
		found := m.Program.Method(typ, method.Name)
		return found == nil || m.Program.Func(found.Target) == nil || m.Program.ReachOf(m.Program.Func(found.Target)).Acts
	})
}

// joinUnknown makes one receiver of those whose method is not known. Each would give a result of
// its own, with all the implementations behind it, so a chain of calls would multiply them at every step.
func (m *Machine) joinUnknown(receivers []sym.Alternative, method ir.Member) (joined []sym.Alternative) {
	first := -1
	for _, alt := range receivers {
		v := alt.Value
		isUnknown := v.Kind == sym.Derived && v.Builder == nil && !v.Wraps && !v.From(sym.FromError) &&
			m.Program.BySignature(method) == nil && m.Program.Library(ir.Member{Owner: v.Type.Deref(), Name: method.Name}) == nil
		switch {
		case isUnknown && first >= 0:
			joined[first].When = m.Or(joined[first].When, alt.When)
			continue
		case isUnknown:
			first = len(joined)
		}
		joined = append(joined, alt)
	}
	return joined
}

// entryOfMethod looks a method up in the catalog, also under the embedded interface that declares it.
func (m *Machine) entryOfMethod(method ir.Member) *catalog.Function {
	f := m.Program.Library(method)
	if f == nil && !m.Program.Own(method.Owner) {
		if declared := m.Program.Method(method.Owner, method.Name); declared != nil {
			return m.Program.Library(ir.Member{Name: declared.Target})
		}
	}
	return f
}

// Receivers lists the concrete values that an interface may hold. The wiring is
// not asked where the catalog already says what the method does.
func (m *Machine) Receivers(v *sym.Value, method ir.Member, catalogued bool) (alts []sym.Alternative) {
	followsWiring := !catalogued || slices.Contains(m.Program.Catalog.HandlerMethods(), method.Name)
	for _, alt := range m.Alternatives(v) {
		if alt.Value.Kind == sym.Zero {
			continue
		}
		var options []*sym.Value
		if v := alt.Value; followsWiring && v.Kind == sym.Symbol && !v.From(sym.FromRequest|sym.FromError) && !v.IsDerived() && !isChain(v.Shape()) {
			options = m.implementations(v, method)
		}
		alts = append(alts, m.oneOf(alt, options)...)
	}
	if len(alts) == 0 {
		return m.Alternatives(m.Symbol(sym.FromUnknown, ""))
	}
	return alts
}

func isChain(s *sym.Shape) bool { return s != nil && (s.Kind == sym.Tuple || s.Router != 0) }

func (m *Machine) implementations(v *sym.Value, method ir.Member) (options []*sym.Value) {
	types, wired := m.Program.Behind(m.NodeOf(v), method.Owner)
	if entry := m.registered(v); entry != nil {
		types, wired = entry.Types, true
	}
	// A value of a type parameter stands for itself, and would be asked again without end.
	types = slices.DeleteFunc(slices.Clone(types), ir.Type.IsGeneric)
	m.Guessed = m.Guessed || !wired && len(types) > 0
	if len(types) == 1 {
		return []*sym.Value{sym.NewBox(types[0], v)}
	}
	for _, typ := range types {
		// A decorator is among the types behind its own field, but does not wrap itself.
		if target := m.Program.Method(typ, method.Name); target == nil || !m.Boundary.Active(m.Program.Func(target.Target)) {
			options = append(options, sym.NewBox(typ, m.Part(v, ir.Member{Name: string(typ)}, typ))) // each type has fields of its own
		}
	}
	return options
}

// oneOf replaces a symbol by the things that it may be. Each call through the
// symbol then makes the same choice.
func (m *Machine) oneOf(alt sym.Alternative, options []*sym.Value) (alts []sym.Alternative) {
	if len(options) == 0 {
		return []sym.Alternative{alt}
	}
	if len(options) == 1 {
		return []sym.Alternative{{When: alt.When, Value: options[0]}}
	}
	// Halving keeps each condition short, however many implementations there are.
	half := len(options) / 2
	name := func(option *sym.Value) string { return string(option.Type) + option.Member().ID() }
	inFirstHalf := m.isChosen(alt.Value, name(options[0])+" to "+name(options[half-1]))
	alts = m.oneOf(sym.Alternative{When: m.And(alt.When, inFirstHalf), Value: alt.Value}, options[:half])
	return append(alts, m.oneOf(sym.Alternative{When: m.And(alt.When, inFirstHalf.Not()), Value: alt.Value}, options[half:])...)
}

func (m *Machine) isChosen(v *sym.Value, option string) logic.Lit {
	return m.once(testKey{subject: v, constant: option, relation: isChosen}, func() logic.Lit {
		if m.seesAll() {
			return m.NewAtom(Atom{Kind: Chosen})
		}
		return m.NewAtom(Atom{Operands: []*sym.Value{v}, Test: func(m *Machine, operands []*sym.Value) logic.Lit {
			return m.isChosen(operands[0], option)
		}})
	})
}

// CallMethod calls a method of the value in an interface.
func (m *Machine) CallMethod(box *sym.Value, method *ir.Method, args []*sym.Value, sig sym.Signature) *sym.Value {
	receiver := box.Args[0]
	for _, hop := range method.Via {
		if hop.Indirect {
			receiver = m.Field(receiver, hop.Field, hop.Type)
		} else if address := m.FieldAddress(receiver, hop.Field, hop.Type); address != sym.Nil {
			receiver = address
		}
	}
	if !method.Abstract || len(method.Via) == 0 {
		return m.callNamed(sym.Step{ID: method.Target, Receiver: receiver, Args: args, Signature: sig}, nil)
	}
	// A type that embeds the interface is among the types that may stand behind it.
	if slices.Contains(m.forwarding, method) {
		return m.Unknown(sig, sym.FromUnknown, nil)
	}
	m.forwarding = append(m.forwarding, method)
	defer func() { m.forwarding = m.forwarding[:len(m.forwarding)-1] }()
	return m.invoke(receiver, ir.Member{Owner: method.Via[len(method.Via)-1].Type, Name: method.Name}, args, sig)
}
