package effect

import (
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// Some programs build a service anew for each call, from the services that they hold.
// It says nothing that the wiring does not, so it is passed like one that was there
// from the start. Otherwise each way to build it would need its own summary of all below.

// assembly inspects a struct that was built from services.
type assembly struct {
	*describer
	seen map[*sym.Value]bool
}

// isAssembly reports whether the wiring shows all that a callee could learn from a struct's fields.
func (d *describer) isAssembly(v *sym.Value, typ ir.Type) bool {
	return (&assembly{describer: d}).isWired(v, typ)
}

func (a *assembly) isWired(v *sym.Value, typ ir.Type) bool {
	return a.allLeaves(v, func(v *sym.Value) bool {
		switch {
		case v.Tx != nil || !a.isRow(v):
			return false
		case a.seen[v]:
			return true
		case v.Kind == sym.Symbol:
			return isUnwritten(v) && v.OnlyFrom(sym.FromParam|sym.FromGlobal)
		case v.Kind == sym.Pointer:
			keep(&a.seen, v, true)
			return a.isWired(a.m.Read(v.Cell), typ)
		}
		// A blank field may yet be filled by code that is not in view.
		fields := a.m.Program.Fields(typ)
		if v.Kind == sym.Derived || len(v.Fields) < len(fields) {
			return false
		}
		keep(&a.seen, v, true)
		for _, field := range fields {
			if !a.isWiredField(ir.Member{Owner: typ.Deref(), Name: field.Name}, field.Type, v.Fields[field.Name]) {
				return false
			}
		}
		return true
	})
}

// isWiredField accepts one of the program's structs, or an interface of its own with a single type behind it.
func (a *assembly) isWiredField(field ir.Member, typ ir.Type, held *sym.Value) bool {
	program := a.m.Program
	if held == nil || !program.Own(typ) {
		return false
	}
	if !program.IsInterface(typ) {
		return program.Underlying(typ.Deref()) == typ.Deref() && a.isWired(held, typ)
	}
	isService := func(v *sym.Value) bool {
		return v.Kind == sym.Box && a.isWired(v.Args[0], v.Type) || v.Kind == sym.Symbol && a.isWired(v, typ)
	}
	if !a.allLeaves(held, isService) {
		return false
	}
	behind, _ := program.Behind(link.Node{Member: field}, typ)
	return len(behind) == 1
}
