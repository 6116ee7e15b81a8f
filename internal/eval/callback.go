package eval

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Rows is the result of a read that a library iterates over.
type Rows struct {
	// Some is the condition under which there is a row.
	Some logic.Lit
	Row  func(ir.Type) *sym.Value
}

// RunCallbacks calls the functions handed to unseen code, perhaps, and returns
// what they return. Their arguments are rows, if there are any, or else elements
// of its first argument.
func (m *Machine) RunCallbacks(args []*sym.Value, rows *Rows) (returned []*sym.Value) {
	for _, arg := range args {
		f := m.Concrete(arg)
		if f.Kind != sym.Function || !m.isCallback(f) {
			continue
		}
		when, detached := m.Atom(), m.Detached
		if rows != nil {
			when = rows.Some
		} else if !m.isLoopBody(f, args) {
			if m.Mode == Caller && m.isFromElsewhere(f) {
				continue // it gets nothing from this function, so it is judged on its own
			}
			m.Detached = true
		}
		m.Under(when, func() {
			m.InLoop(&sym.Loop{Continues: logic.Of(!m.Detached)}, func() {
				defer m.startRange(f, args)()
				result := m.CallBack(f, func(typ ir.Type) *sym.Value { return m.callbackArg(typ, args, rows) })
				if m.isRangeBody(f, args) {
					m.Loop.Continues = m.And(m.Path, m.Truth(result))
				}
				returned = append(returned, result.Result(0))
			})
		})
		m.Detached = detached
	}
	return returned
}

// isCallback leaves out handlers, which are run when their route is served, and functions of which nothing is known.
func (m *Machine) isCallback(f *sym.Value) bool {
	if fn := m.Program.Func(f.Member().ID()); fn != nil {
		return m.Program.ParamMeaning(fn, catalog.Request) == nil
	}
	return m.Program.Library(f.Member()) != nil
}

// isFromElsewhere reports whether a function of the program's is other than a literal of the running one.
func (m *Machine) isFromElsewhere(f *sym.Value) bool {
	return m.Program.Func(f.Member().ID()) != nil && m.at.Frame != nil && ir.Declared(f.Member().ID()) != ir.Declared(m.at.Frame.Func.ID)
}

// isLoopBody recognises a function that is called at once for each element of a list or an iterator.
func (m *Machine) isLoopBody(f *sym.Value, args []*sym.Value) bool {
	return m.isRangeBody(f, args) || m.Program.Underlying(m.TypeOf(args[0])).IsList()
}

func (m *Machine) isRangeBody(f *sym.Value, args []*sym.Value) bool {
	fn := m.Program.Func(f.Member().ID())
	return len(args) == 1 && fn != nil && fn.IsLiteral() && fn.ResultType() == ir.BoolType
}

// startRange treats the body of a range over a function as that of any loop, until end is called.
func (m *Machine) startRange(f *sym.Value, args []*sym.Value) (end func()) {
	if !m.isRangeBody(f, args) {
		return func() {}
	}
	outer, p := m.pass, &pass{Loop: m.Loop, fn: m.Program.Func(f.Member().ID()), firstAtom: m.Atom()}
	m.pass = p
	return func() {
		m.repeat(p, nil, nil)
		m.pass = outer
	}
}

func (m *Machine) callbackArg(typ ir.Type, args []*sym.Value, rows *Rows) *sym.Value {
	if i := slices.IndexFunc(args, m.IsContext); i >= 0 && typ == ContextType {
		return args[i]
	}
	if rows != nil {
		return rows.Row(typ)
	}
	if list := m.Representative(args[0]); typ != ir.IntType && (list.IsList() || m.Program.Underlying(list.Type).IsList()) {
		return m.Load(m.ItemAddress(list, m.Symbol(sym.FromLoop, ir.IntType)))
	}
	return m.Symbol(sym.FromUnknown, typ)
}

// CallBack calls a function value on arguments that are made by their types.
func (m *Machine) CallBack(f *sym.Value, arg func(ir.Type) *sym.Value) *sym.Value {
	fn := m.Program.Func(f.Member().ID())
	if fn == nil {
		return m.CallValue(f, []*sym.Value{arg("")}, sym.Signature{Results: ir.ErrorType})
	}
	var args []*sym.Value
	for i, param := range fn.Params {
		if i > 0 || !f.Bound {
			args = append(args, arg(fn.Type(param)))
		}
	}
	return m.CallValue(f, args, sym.Signature{Results: fn.ResultType()})
}
