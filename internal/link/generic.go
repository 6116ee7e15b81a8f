package link

import (
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
)

// MayQueryByType reports whether a function's type argument may name a table: the function
// builds a query itself, or passes that type on to one that does.
func (p *Program) MayQueryByType(id string) bool { return p.queriersByType()[ir.Declared(id)] }

func (p *Program) findQueriersByType() map[string]bool {
	found := map[string]bool{}
	var add func(fn *ir.Func)
	add = func(fn *ir.Func) {
		id := ir.Declared(fn.ID)
		if found[id] {
			return
		}
		found[id] = true
		for _, call := range p.uses[ir.Member{Name: id}] {
			if call.Instr.Op == ir.Call && call.Func.Type(call.Instr.Owner) == ir.ParamType {
				add(call.Func)
			}
		}
	}
	for _, fn := range p.Users(func(f *catalog.Function) bool { return f.Does == catalog.Query }) {
		add(fn)
	}
	return found
}
