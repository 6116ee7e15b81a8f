package link

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
)

// This file reads a map in which a program registers the implementations of an interface by name.

// Registered is what such a map holds under one name.
type Registered struct {
	Types []ir.Type
	// Always means that the entry is part of the map's literal.
	Always bool
}

type registeredAt struct {
	home ir.Member
	name string
}

// RegisteredAs returns what the map in a field or a package-level variable holds under a name.
// It is nil unless one function makes that map, and fills it under constant names.
func (p *Program) RegisteredAs(home ir.Member, name string) *Registered {
	return p.registered.Get(registeredAt{home, name}, func() *Registered {
		if len(p.stores[home]) != 1 {
			return nil
		}
		made := p.soleOrigin(p.stores[home][0])
		def := made.Func.Def(made.Operand)
		if def == nil || def.Op != ir.Alloc {
			return nil
		}
		entry := entryIn(made, def, name)
		if entry != nil && home.Owner != "" {
			entry.Always = entry.Always && p.isOnlyBuiltBy(home.Owner, p.stores[home][0].Func)
		}
		return entry
	})
}

// soleOrigin follows a parameter to the argument of its function's only call.
func (p *Program) soleOrigin(n Node) Node {
	for seen := map[Node]bool{}; n.Operand >= 0 && int(n.Operand) < len(n.Func.Params) && !seen[n]; {
		calls := p.onlyCalls(n.Func)
		if len(calls) != 1 || calls[0].Instr.Op != ir.Call || len(p.mapUpdates(n.Func)[n.Operand]) > 0 {
			break
		}
		seen[n], n = true, Node{Func: calls[0].Func, Operand: calls[0].Args()[n.Operand]}
	}
	return n
}

func entryIn(made Node, alloc *ir.Instr, name string) *Registered {
	fn, entry, inLiteral := made.Func, &Registered{}, false
	for i := range fn.Code {
		in := &fn.Code[i]
		inLiteral = in == alloc || inLiteral && in.Op != ir.Jump && in.Op != ir.If
		if in.Op != ir.MapUpdate || fn.Args(in)[0] != made.Operand {
			continue
		}
		key, value := fn.Args(in)[1], fn.Def(fn.Args(in)[2])
		if key >= 0 || value == nil || value.Op != ir.Box {
			return nil
		}
		if fn.Text(fn.Consts[^key].Text) == name {
			entry.Types, entry.Always = appendNew(entry.Types, fn.Type(value.Owner)), entry.Always || inLiteral
		}
	}
	if len(entry.Types) == 0 {
		return nil
	}
	return entry
}

// isOnlyBuiltBy reports whether no other function that is in use makes a struct.
func (p *Program) isOnlyBuiltBy(t ir.Type, builder *ir.Func) bool {
	return !slices.ContainsFunc(p.Funcs, func(fn *ir.Func) bool {
		makes := func(in ir.Instr) bool { return in.Op == ir.Alloc && fn.Type(in.Type).Deref() == t }
		if fn == builder || !slices.ContainsFunc(fn.Code, makes) {
			return false
		}
		isUnusedConstructor := !p.Open && fn.ResultType().First().Deref() == t && len(p.Callers(fn)) == 0
		return !isUnusedConstructor
	})
}
