package eval

import (
	"cmp"
	"fmt"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Symbol returns a value that is made here and is known only by its origin.
func (m *Machine) Symbol(origin sym.Origin, typ ir.Type) *sym.Value {
	return &sym.Value{Kind: sym.Symbol, Origins: origin, Type: typ, Loop: m.Loop, Source: &sym.Source{Place: m.at}}
}

// Given returns a value that was there before the evaluation began.
func Given(origin sym.Origin, typ ir.Type, node link.Node) *sym.Value {
	return &sym.Value{Kind: sym.Symbol, Origins: origin, Type: typ, Source: &sym.Source{Node: node}}
}

// Parameter returns one of a function's parameters or captured variables, known by its wiring.
func Parameter(fn *ir.Func, index int) *sym.Value {
	var typ ir.Type
	if index < len(fn.Params) {
		typ = fn.Type(fn.Params[index])
	} else {
		typ = fn.Type(fn.Captured[index-len(fn.Params)]).Deref()
	}
	return Given(sym.FromParam, typ, link.Node{Func: fn, Operand: ir.Operand(index)})
}

// Fresh returns a value that is new on each call. Source names it in messages.
func (m *Machine) Fresh(source string) *sym.Value {
	v := m.Symbol(sym.FromFresh, "")
	v.Source.Text, v.NonEmpty = source, true
	return v
}

// FreshFrom returns what a catalogued source of fresh values gives.
func (m *Machine) FreshFrom(f *catalog.Function) *sym.Value {
	v := m.Fresh(f.Text)
	v.Source.PerDelivery, v.NonEmpty = f.Has(catalog.Delivery), !f.Has(catalog.Delivery)
	return v
}

// Shared returns the symbol that a name stands for in every function, and makes it on first use.
func (m *Machine) Shared(name string, make func() *sym.Value) *sym.Value {
	v := m.shared[name]
	if v == nil {
		if v = make(); m.shared == nil {
			m.shared = map[string]*sym.Value{}
		}
		v.Source.Shared, v.Loop, m.shared[name] = name, nil, v
	}
	return v
}

// Global returns the value that a package-level variable had when the function began.
func (m *Machine) Global(id string, typ ir.Type) *sym.Value {
	return m.Shared(id, func() *sym.Value {
		if f := m.Program.Library(ir.Member{Name: id}); f != nil && f.Does == catalog.Fresh {
			return m.FreshFrom(f)
		}
		v := Given(sym.FromGlobal, typ, link.Node{Member: ir.Member{Name: id}})
		isSentinelError := (typ == ir.ErrorType || typ.IsPointer() && m.Program.IsError(typ)) && m.Program.IsNeverNil(id)
		v.NonEmpty, v.Source.Lasting = isSentinelError, true
		// The wiring of a map or a list is that of all that is ever put in it.
		if held := m.Program.Underlying(typ); typ == ir.FuncType || typ == ir.ErrorType || typ.IsPointer() || held.IsMap() || held.IsChannel() || held.IsList() && !m.Program.IsText(held) {
			return v
		}
		if wired := m.Wired(v); wired.Fresh != "" && !wired.Varies && len(wired.Texts) == 0 {
			return m.Fresh(wired.Fresh + " at start-up")
		}
		return v
	})
}

func (m *Machine) globalAddress(id string, typ ir.Type) *sym.Value {
	if m.globals[id] == nil {
		if m.globals == nil {
			m.globals = map[string]*sym.Cell{}
		}
		m.globals[id] = &sym.Cell{Value: m.Global(id, typ), Type: typ, Born: logic.True}
	}
	return m.globals[id].Address()
}

// Part is a field or an element of a value about which only its origin is known.
// The member of an element has no owner.
func (m *Machine) Part(v *sym.Value, member ir.Member, typ ir.Type) *sym.Value {
	if known := v.Parts[member.Name]; known != nil {
		return known
	}
	if v.IsInput() && v.Source.Foreign.Object && member.Owner != "" {
		return m.ask(Question{Topic: AskField, Of: v, Member: member, Type: typ}, member.Name)
	}
	return remember(v, member.Name, func() *sym.Value { return m.newPart(v, member, typ) })
}

func (m *Machine) newPart(v *sym.Value, member ir.Member, typ ir.Type) *sym.Value {
	source := &sym.Source{Place: m.at, Parent: v, Member: member}
	if of := v.Source; of != nil {
		source.Text, source.Op, source.Column, source.Node = of.Text, of.Op, of.Column, of.Node
		source.PerDelivery, source.Coarse, source.Lasting, source.LeftToCallers = of.PerDelivery, of.Coarse, of.Lasting, of.LeftToCallers
		source.Level, source.Provider = of.Level, of.Provider
	}
	part := &sym.Value{Kind: sym.Symbol, Origins: v.Origins, Type: typ, Tx: v.Tx, Source: source}
	if member.Owner != "" {
		source.Node, source.LeftToCallers = link.Node{Member: member}, false
		return m.Library.Field(m, part)
	}
	Descend(part)
	return part
}

// Descend takes a part of a decoded event one level further from its envelope.
func Descend(part *sym.Value) {
	if part.Source.Level = part.Source.Level.Below(); part.Source.Level == sym.Payload && part.From(sym.FromEvent) {
		part.Origins |= sym.FromPayload
	}
}

// Element is one element of a list or map about which only its origin is known.
// With no key it is any element.
func (m *Machine) Element(v, key *sym.Value) *sym.Value {
	if v.Kind == sym.Zero {
		return sym.Nil
	}
	name := "[]"
	if key != nil {
		if constant, ok := key.Constant(); ok {
			name = "[" + constant + "]"
		} else if v.Kind == sym.Text {
			return sym.Derive(key)
		} else {
			name = m.nameOfKey(key)
		}
	}
	element := m.Part(v, ir.Member{Name: name}, m.Program.Underlying(v.Type).Elem())
	if element.Source.Key = key; key != nil && !key.IsConstant() {
		element.Args = []*sym.Value{key}
		element.Origins |= key.Origins & (sym.FromLoop | sym.FromFresh)
	}
	return element
}

// nameOfKey tells a computed key from all others.
func (m *Machine) nameOfKey(key *sym.Value) string {
	return remember(key, "?name", func() *sym.Value {
		m.keys++
		return sym.NewText(fmt.Sprint("#", m.keys))
	}).Text
}

// TypeOf is the most exact type known for a value.
func (m *Machine) TypeOf(v *sym.Value) ir.Type {
	switch v = m.Representative(v); {
	case v.Kind == sym.Box && v.Type.IsGeneric():
		return m.TypeOf(v.Args[0])
	case v.Kind == sym.Pointer && v.Cell.Type.IsGeneric():
		return cmp.Or(m.Representative(v.Cell.Value).Type, v.Cell.Type)
	case v.Kind == sym.Pointer:
		return v.Cell.Type
	}
	return v.Type
}

// Unknown returns the results of a call that is not followed. Op, if set, is that call.
func (m *Machine) Unknown(sig sym.Signature, origin sym.Origin, op *sym.Op) *sym.Value {
	return sig.Make(func(typ ir.Type) *sym.Value {
		if typ == ir.ErrorType && op == nil {
			return m.UnknownError()
		}
		v := m.Symbol(origin, typ)
		if v.Source.Op = op; m.at.Instr != nil && m.at.Instr.IsCall() && typ != ir.ErrorType {
			v.Source.Node = link.Node{Func: m.at.Frame.Func, Operand: m.at.Frame.Func.Register(m.at.Instr)}
		}
		return v
	})
}
