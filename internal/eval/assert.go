package eval

import (
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// assert returns a tuple of the asserted value and whether it has that type.
func (m *Machine) assert(v *sym.Value, typ ir.Type, isInterface bool) *sym.Value {
	return m.Transform(v, func(v *sym.Value) *sym.Value {
		if v.Kind == sym.Box && !isInterface && v.Type.IsGeneric() && v.Args[0].Kind == sym.Box {
			return m.assert(v.Args[0], typ, false)
		}
		holds := m.hasType(v, typ, isInterface)
		switch {
		case holds == logic.False:
			v = sym.Nil
		case v.Kind == sym.Box && !isInterface:
			v = v.Args[0]
		}
		return sym.Gather(v, sym.NewBool(holds))
	})
}

func (m *Machine) hasType(v *sym.Value, typ ir.Type, isInterface bool) logic.Lit {
	inView := m.Program.Decl(typ) != nil
	switch {
	case v.Kind == sym.Zero:
		return logic.False
	case v.Kind == sym.Fault || v.IsSentinel():
		return m.errorHasType(v, typ)
	case v.Kind == sym.Box && isInterface && inView && m.Program.Decl(v.Type) != nil:
		return logic.Of(m.Program.Implements(v.Type, typ))
	case v.Kind == sym.Box && isInterface:
		return m.unseenType(v, sym.NewText(string(typ)))
	case v.Kind == sym.Box && (v.Type.IsGeneric() || typ.IsGeneric()):
		return m.Atom()
	case v.Kind == sym.Box:
		return logic.Of(v.Type == typ)
	case v.From(sym.FromContext) && m.Mode.Delivers() && m.Program.Means(typ, catalog.TransactionHandle):
		return logic.False // a delivery does not arrive inside a transaction
	case v.From(sym.FromContext) || isInterface && !inView && v.From(sym.FromParam|sym.FromGlobal):
		return m.Truth(v)
	case IsRemote(v):
		return m.once(keyFor(hasType, v, sym.NewText(string(typ))), func() logic.Lit {
			return m.NewAtom(Atom{Operands: []*sym.Value{v}, Test: func(m *Machine, operands []*sym.Value) logic.Lit {
				return m.Decide(operands[0], func(v *sym.Value) logic.Lit { return m.hasType(v, typ, isInterface) })
			}})
		})
	}
	return m.unseenType(v, sym.NewText(string(typ)))
}
