package link

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
)

// FuncTable is ConstantTable, or else the entries that are registered one by one in a map that starts empty.
func (p *Program) FuncTable(home ir.Member) *Constant {
	writes := p.mapWrites[home]
	if len(writes) == 0 {
		return p.ConstantTable(home)
	}
	return p.funcTables.Get(home, func() *Constant {
		for _, stored := range p.stores[home] {
			if len(p.mapUpdates(stored.Func)[stored.Operand]) > 0 {
				return nil
			}
		}
		table := registry{p, &Constant{Entries: map[string]*Constant{}}, map[registration]bool{}}
		for _, write := range writes {
			if !table.add(registrationBy(p, write)) {
				return nil
			}
		}
		return table.Constant
	})
}

// registry is such a table while it is filled.
type registry struct {
	*Program
	*Constant
	seen map[registration]bool
}

// registration is a key and a value, as operands of a function.
type registration struct {
	fn         *ir.Func
	key, value ir.Operand
	wrapper    Wrapper
}

// Wrapper is a function literal that stands in a table for the function in one of its captured variables.
type Wrapper struct {
	ID       string
	Captured int
}

// registrationBy looks through a literal around a function that the writer was handed, as in a typed On(name, fn).
func registrationBy(p *Program, write Site) registration {
	fn := write.Func
	at := registration{fn: fn, key: write.Args()[1], value: write.Args()[2]}
	if at.key >= 0 {
		at.value, at.wrapper = p.insideLiteral(fn, at.value)
	}
	return at
}

// insideLiteral returns the function among fn's parameters that a literal captures. Any other value is returned as it is.
func (p *Program) insideLiteral(fn *ir.Func, value ir.Operand) (inside ir.Operand, wrapper Wrapper) {
	literal := fn.Def(value)
	if literal == nil || literal.Op != ir.Closure {
		return value, Wrapper{}
	}
	for i, variable := range fn.Args(literal) {
		held := p.localStores(fn)[variable]
		if len(held) == 1 && isParam(fn, held[0]) && p.Underlying(fn.Type(fn.Params[held[0]])) == ir.FuncType {
			value, wrapper = held[0], Wrapper{fn.Text(literal.Name), i}
		}
	}
	return value, wrapper
}

// wrappedBy reads a call that returns what it is handed, perhaps inside a literal, as typed(fn) does. It returns nil for any other.
func (p *Program) wrappedBy(call Site, seen map[ir.Operand]bool) *Constant {
	handed, wrapper, ok := p.handedBack(call, map[*ir.Func]bool{})
	if !ok {
		return nil
	}
	entry := p.constantAt(call.Func, handed, seen)
	if entry == nil || entry.Wrapper.ID != "" && wrapper.ID != "" {
		return nil
	}
	entry.Wrapper = cmp.Or(wrapper, entry.Wrapper)
	return entry
}

// handedBack returns the argument of such a call, and the literal around it. The callee may leave that to another.
func (p *Program) handedBack(call Site, entered map[*ir.Func]bool) (handed ir.Operand, wrapper Wrapper, ok bool) {
	adapter := p.Func(call.Member().ID())
	if adapter == nil || entered[adapter] || len(adapter.Blocks) != 1 || len(adapter.Results) != 1 {
		return 0, Wrapper{}, false
	}
	entered[adapter] = true
	end := &adapter.Code[len(adapter.Code)-1]
	if end.Op != ir.Return {
		return 0, Wrapper{}, false
	}
	param, wrapper := p.insideLiteral(adapter, adapter.Args(end)[0])
	ok = true
	if def := adapter.Def(param); def != nil && def.Op == ir.Call {
		param, wrapper, ok = p.handedBack(Site{adapter, def}, entered)
	}
	if !ok || !isParam(adapter, param) {
		return 0, Wrapper{}, false
	}
	return call.Args()[param], wrapper, true
}

// add makes an entry, or those that a helper's callers pass. It reports whether each is constant, and the only one of its key.
func (r registry) add(at registration) bool {
	if r.seen[at] {
		return true
	}
	r.seen[at] = true
	fn := at.fn
	if at.key < 0 {
		name, entry := fn.Text(fn.Consts[^at.key].Text), r.constantAt(fn, at.value, map[ir.Operand]bool{})
		if entry == nil {
			return false
		}
		earlier := r.Entries[name]
		r.Entries[name], entry.Wrapper = entry, cmp.Or(at.wrapper, entry.Wrapper)
		return earlier == nil || earlier.Text == entry.Text
	}
	calls := r.onlyCalls(fn)
	arePassed := at.value >= 0 && int(max(at.key, at.value)) < len(fn.Params)
	if !arePassed || len(calls) == 0 {
		return false
	}
	return !slices.ContainsFunc(calls, func(call Site) bool {
		return call.Instr.Op != ir.Call || !r.add(registration{call.Func, call.Args()[at.key], call.Args()[at.value], at.wrapper})
	})
}

// onlyCalls lists a function's uses by name. It is nil if a function value or an interface may lead there too.
func (p *Program) onlyCalls(fn *ir.Func) []Site {
	if len(p.references[fn.ID]) > 0 || len(p.mayInvoke(fn)) > 0 {
		return nil
	}
	return p.uses[ir.Member{Name: fn.ID}]
}
