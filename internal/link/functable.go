package link

import (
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
	literal := fn.Def(at.value)
	if at.key < 0 || literal == nil || literal.Op != ir.Closure {
		return at
	}
	for i, variable := range fn.Args(literal) {
		held := p.localStores(fn)[variable]
		if len(held) == 1 && isParam(fn, held[0]) && p.Underlying(fn.Type(fn.Params[held[0]])) == ir.FuncType {
			at.value, at.wrapper = held[0], Wrapper{fn.Text(literal.Name), i}
		}
	}
	return at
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
		r.Entries[name], entry.Wrapper = entry, at.wrapper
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
