package link

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/ir"
)

// Several types may hold one struct of settings, each with its own address in it. The
// wiring knows a field by its struct alone, so this file tells the holders apart.

type heldField struct {
	ir.Member
	holder ir.Type
}

// WiredIn is Wired for a field of a struct that another type holds. It leaves out the
// providers' addresses that only the making of another holder mentions.
func (p *Program) WiredIn(holder ir.Type, field ir.Member) *Wired {
	return p.wiredIn.Get(heldField{field, holder}, func() *Wired {
		wired := *p.Wired(Node{Member: field})
		isForOthers := func(text string) bool {
			if !p.NamesAnyHost(text) {
				return false
			}
			users := p.Mentioning(func(other string) bool { return other == text })
			return len(users) > 0 && !slices.ContainsFunc(users, func(fn *ir.Func) bool { return !p.makesOnlyOthers(fn, holder, field.Owner) })
		}
		// With no address of its own, the holder may well be given the other's.
		kept := slices.DeleteFunc(slices.Clone(wired.Texts), isForOthers)
		if slices.ContainsFunc(kept, func(text string) bool { return strings.Contains(text, "://") }) {
			wired.Texts = kept
		}
		return &wired
	})
}

// makesOnlyOthers reports whether a function makes some holder of a struct, but not a given one.
func (p *Program) makesOnlyOthers(fn *ir.Func, holder, held ir.Type) (makesOther bool) {
	holdsIt := func(f ir.Field) bool { return f.Type.Deref() == held }
	for _, in := range fn.Code {
		if in.Op != ir.Alloc && in.Op != ir.Call {
			continue
		}
		made := fn.Type(in.Type).First().Deref()
		if made == holder {
			return false
		}
		// A type that the holder is made from, such as its configuration, is no rival.
		isPart := slices.ContainsFunc(p.Fields(holder), func(f ir.Field) bool { return f.Type.Deref() == made })
		hasMethods := p.Decl(made) != nil && len(p.Decl(made).Methods) > 0
		makesOther = makesOther || hasMethods && !isPart && slices.ContainsFunc(p.Fields(made), holdsIt)
	}
	return makesOther
}
