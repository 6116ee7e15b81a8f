package eval

import (
	"strings"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// A generic function has one body for all its types. Where it names a table by a value of its type
// parameter, as in new(T), it asks for the type of the current call. Only then does each type get its own summary.

func typeArgumentOf(fn string) (field string) {
	return "type of " + strings.ReplaceAll(ir.Declared(fn), ".", " ")
}

// bindTypeArgument notes the first type argument of a call to a function that may need it. Noting
// it for every call would make all callers depend on the state of the run, and so multiply their summaries.
func (m *Machine) bindTypeArgument(callee string, typ ir.Type) {
	if !m.Program.MayQueryByType(callee) {
		return
	}
	if typ == ir.ParamType {
		typ = m.typeArgument()
	}
	m.SetAmbient(typeArgumentOf(callee), sym.NewText(string(typ)))
}

// typeArgument is the struct of the program's that the running function's type parameter stands for, or else ir.ParamType.
func (m *Machine) typeArgument() ir.Type {
	if m.at.Frame == nil || m.Boundary == nil {
		return ir.ParamType
	}
	name, _ := m.FieldPath(m.Ambient(), typeArgumentOf(m.at.Frame.Func.ID)).Constant()
	if typ := ir.Type(name); m.Program.Own(typ) && m.Program.Fields(typ) != nil {
		return typ.Deref()
	}
	return ir.ParamType
}

// ModelType is TypeOf for a value that names a table.
func (m *Machine) ModelType(v *sym.Value) ir.Type {
	typ := m.TypeOf(v)
	if !typ.IsGeneric() {
		return typ
	}
	return typ[:len(typ)-len(ir.ParamType)] + m.typeArgument()
}
