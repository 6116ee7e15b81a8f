package link

import (
	"github.com/idemlint/idemlint/internal/ir"
)

// Constant is a constant or a function's ID, or a literal map or list of them.
type Constant struct {
	Text string
	// Entries is set for a map, and Items for a list.
	Entries map[string]*Constant
	Items   []*Constant
	// Wrapper is set on a function that a table holds inside a literal.
	Wrapper Wrapper
}

// ConstantTable returns the literal map that a field or a package-level variable
// always holds. It is nil if anything else is stored there, or a part is computed.
func (p *Program) ConstantTable(home ir.Member) *Constant {
	return p.constantTables.Get(home, func() *Constant {
		if !p.HoldsLiteralMap(home) {
			return nil
		}
		stored := p.stores[home][0]
		return p.constantAt(stored.Func, stored.Operand, map[ir.Operand]bool{})
	})
}

// ConstantList is ConstantTable for a literal list whose elements are never assigned.
func (p *Program) ConstantList(home ir.Member) []*Constant {
	stored := p.stores[home]
	if len(stored) != 1 {
		return nil
	}
	if list := p.constantAt(stored[0].Func, stored[0].Operand, map[ir.Operand]bool{}); list != nil {
		return list.Items
	}
	return nil
}

// LiteralCalls lists the calls whose results make up the literal list that a field or a package-level variable always holds.
func (p *Program) LiteralCalls(home ir.Member) (calls []Site) {
	stored := p.stores[home]
	if len(stored) != 1 {
		return nil
	}
	fn := stored[0].Func
	for _, item := range p.localStores(fn)[holder(fn, stored[0].Operand)] {
		if def := fn.Def(item); def != nil && def.Op == ir.Call {
			calls = append(calls, Site{fn, def})
		}
	}
	return calls
}

// HoldsLiteralMap reports whether a field or a package-level variable gets one map, with all its entries, and no more later.
func (p *Program) HoldsLiteralMap(home ir.Member) bool {
	stored := p.stores[home]
	return len(stored) == 1 && len(p.mapUpdates(stored[0].Func)[stored[0].Operand]) > 0
}

func (p *Program) constantAt(fn *ir.Func, o ir.Operand, seen map[ir.Operand]bool) *Constant {
	if o < 0 {
		return &Constant{Text: fn.Text(fn.Consts[^o].Text)}
	}
	def := fn.Def(o)
	if def == nil || seen[o] {
		return nil
	}
	seen[o] = true
	switch {
	case def.Op == ir.Closure || def.Op == ir.Bind:
		return &Constant{Text: Site{Func: fn, Instr: def}.Member().ID()}
	case def.Op == ir.Call:
		return p.wrappedBy(Site{fn, def}, seen)
	case def.Op == ir.Slice:
		return p.constantAt(fn, fn.Args(def)[0], seen)
	case def.Op != ir.Alloc:
		return nil
	case p.Underlying(fn.Type(def.Type)).IsMap():
		return p.constantMap(fn, o, seen)
	}
	list := &Constant{}
	for _, stored := range p.localStores(fn)[o] {
		item := p.constantAt(fn, stored, seen)
		if item == nil {
			return nil
		}
		list.Items = append(list.Items, item)
	}
	return list
}

func (p *Program) constantMap(fn *ir.Func, made ir.Operand, seen map[ir.Operand]bool) *Constant {
	table := &Constant{Entries: map[string]*Constant{}}
	for _, update := range p.mapUpdates(fn)[made] {
		key, value := update[1], p.constantAt(fn, update[2], seen)
		if key >= 0 || value == nil {
			return nil
		}
		table.Entries[fn.Text(fn.Consts[^key].Text)] = value
	}
	return table
}

// mapUpdates lists the operands of a function's writes to maps, by the map.
func (p *Program) mapUpdates(fn *ir.Func) map[ir.Operand][][]ir.Operand {
	return p.updates.Get(fn, func() map[ir.Operand][][]ir.Operand {
		updates := map[ir.Operand][][]ir.Operand{}
		for i := range fn.Code {
			if in := &fn.Code[i]; in.Op == ir.MapUpdate {
				args := fn.Args(in)
				updates[args[0]] = append(updates[args[0]], args)
			}
		}
		return updates
	})
}
