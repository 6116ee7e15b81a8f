package eval

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// generaliseDepth lets a constant flag or number have moved on, where one run stands for every depth of a recursion.
// Otherwise the branch that only a deeper call takes would look dead.
func (a *activation) generaliseDepth() {
	for i, param := range a.fn.Params {
		typ, first := a.fn.Type(param), a.registers[i]
		if first.IsConstant() && a.Program.mayCountDepth(typ) && slices.Contains(a.Program.steppedTypes(a.fn), typ) {
			a.registers[i] = sym.Choose(a.Atom(), a.Symbol(sym.FromUnknown, typ), first)
		}
	}
}

func (c *Code) mayCountDepth(typ ir.Type) bool {
	return c.Underlying(typ) == ir.BoolType || c.Underlying(typ).IsInteger()
}

// steppedTypes lists the types of the flags and numbers that a function makes anew for a call which leads back to it.
func (c *Code) steppedTypes(fn *ir.Func) []ir.Type {
	return c.stepped.Get(fn, func() (types []ir.Type) {
		for i := range fn.Code {
			in := &fn.Code[i]
			if in.Op != ir.Call || c.Func(fn.Text(in.Name)) == nil {
				continue
			}
			callee, args := c.Func(fn.Text(in.Name)), fn.Args(in)
			for j, param := range callee.Params[:min(len(args), len(callee.Params))] {
				isPassedOn := args[j] >= 0 && int(args[j]) < len(fn.Params)
				if typ := callee.Type(param); !isPassedOn && c.mayCountDepth(typ) && c.CallsBack(callee, fn) {
					types = append(types, typ)
				}
			}
		}
		return types
	})
}
