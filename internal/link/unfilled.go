package link

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
)

// IsNeverFilled reports whether a field or a package-level variable is a list to
// which no code in view adds anything. A method that would, but has no caller, adds nothing.
func (p *Program) IsNeverFilled(list ir.Member) bool {
	isList := list.Owner == "" && len(p.stores[list]) > 0 || p.Underlying(p.Field(list).Type).IsList()
	return isList && p.unfilled.Get(list, func() bool {
		return emptiness{p, map[Node]bool{}}.holds(Node{Member: list})
	})
}

// IsNeverAssigned reports whether a package-level variable is the program's own, and nothing stores to it.
func (p *Program) IsNeverAssigned(variable ir.Member) bool {
	return variable.Owner == "" && p.InView(ir.PackageOf(variable.Name)) && len(p.stores[variable]) == 0
}

// IsNeverNil reports whether a package-level error is a sentinel: a library's, or one that only ever gets a new error.
// Any other keeps the outcome of some work, such as a connection that is made once.
func (p *Program) IsNeverNil(variable string) bool {
	stored := p.stores[ir.Member{Name: variable}]
	if len(stored) == 0 {
		return !p.InView(ir.PackageOf(variable))
	}
	return !slices.ContainsFunc(stored, func(value Node) bool { return !p.isNewError(value) })
}

func (p *Program) isNewError(value Node) bool {
	def := value.Func.Def(value.Operand)
	if def == nil || ir.Declared(value.Func.ID) != value.Func.Package.Path+".init" {
		return false
	}
	if def.Op != ir.Call && def.Op != ir.Invoke {
		return def.Op == ir.Box || def.Op == ir.Alloc || def.Op == ir.Load
	}
	callee := Site{value.Func, def}.Member()
	if f := p.Library(callee); f != nil {
		return !f.Acts()
	}
	return p.Func(callee.ID()) == nil || !p.ReachOf(p.Func(callee.ID())).Acts
}

// emptiness follows what is put in a list back to where it comes from.
type emptiness struct {
	*Program
	seen map[Node]bool
}

func (e emptiness) holds(n Node) bool {
	if e.seen[n] {
		return true
	}
	e.seen[n] = true
	if n.Func == nil {
		return e.ofAll(e.stores[n.Member])
	}
	if home, ok := sharedHome(n.Func, n.Operand); ok {
		return (home.Owner == "" || e.Own(home.Owner)) && e.holds(Node{Member: home})
	}
	if n.Operand < 0 {
		return n.Func.Consts[^n.Operand].Kind != ir.FuncRef
	}
	def := n.Func.Def(n.Operand)
	switch {
	case def == nil:
		return e.ofParameter(n.Func, int(n.Operand))
	case def.Op == ir.Alloc:
		return e.ofOperands(n.Func, e.localStores(n.Func)[n.Operand])
	case def.Op == ir.Slice:
		return e.ofOperands(n.Func, n.Func.Args(def)[:1])
	case def.Op == ir.Phi, def.Op == ir.Builtin && n.Func.Text(def.Name) == "append":
		return e.ofOperands(n.Func, n.Func.Args(def))
	}
	return false
}

func (e emptiness) ofAll(nodes []Node) bool {
	return !slices.ContainsFunc(nodes, func(n Node) bool { return !e.holds(n) })
}

func (e emptiness) ofOperands(fn *ir.Func, operands []ir.Operand) bool {
	return !slices.ContainsFunc(operands, func(o ir.Operand) bool { return !e.holds(Node{Func: fn, Operand: o}) })
}

func (e emptiness) ofParameter(fn *ir.Func, index int) bool {
	if index >= len(fn.Params) || len(e.references[fn.ID]) > 0 {
		return false
	}
	mayFill := func(call Site) bool {
		args := call.Args()
		return index >= len(args) || !e.holds(Node{Func: call.Func, Operand: args[index]})
	}
	return !slices.ContainsFunc(slices.Concat(e.uses[ir.Member{Name: fn.ID}], e.mayInvoke(fn)), mayFill)
}
