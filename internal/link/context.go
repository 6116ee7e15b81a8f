package link

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
)

// ContextKey is a key of a context's values: its type and, if that is known, its constant.
type ContextKey struct {
	Type ir.Type
	Text string
}

// FreshContextKeys lists the keys under which a context holds what may be fresh
// wherever it is set, as a request's ID is. A tenant's ID is fresh only where the tenant is made.
func (p *Program) FreshContextKeys() []ContextKey { return p.freshKeys() }

func (p *Program) findFreshContextKeys() (keys []ContextKey) {
	isEverStable := map[ContextKey]bool{}
	for _, use := range p.catalogued() {
		if use.entry.Does != catalog.WithValue {
			continue
		}
		for _, s := range p.uses[use.member] {
			if args := s.Args(); len(args) >= 2 {
				key := contextKeyIn(s.Func, args[len(args)-2])
				keys, isEverStable[key] = appendNew(keys, key), isEverStable[key] || !p.mayBeMinted(s.Func, args[len(args)-1])
			}
		}
	}
	return slices.DeleteFunc(keys, func(key ContextKey) bool { return isEverStable[key] })
}

func contextKeyIn(fn *ir.Func, operand ir.Operand) (key ContextKey) {
	if box := fn.Def(operand); box != nil && box.Op == ir.Box {
		if key.Type = fn.Type(box.Owner); fn.Args(box)[0] < 0 {
			key.Text = fn.Text(fn.Consts[^fn.Args(box)[0]].Text)
		}
	}
	return key
}

// mayBeMinted reports whether a value in an interface may be fresh. Any struct may hold one that is.
func (p *Program) mayBeMinted(fn *ir.Func, value ir.Operand) bool {
	box := fn.Def(value)
	if box == nil || box.Op != ir.Box || !p.Underlying(fn.Type(box.Owner)).IsBasic() {
		return true
	}
	return p.newInquiry().ask(question{Node{Func: fn, Operand: value}, forMinting}).Fresh != ""
}
