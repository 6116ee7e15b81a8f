package link

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
)

// This file finds the functions that use, take or mention something.

// Sorted puts functions in program order and drops repeats.
func (p *Program) Sorted(funcs []*ir.Func) []*ir.Func {
	slices.SortFunc(funcs, func(a, b *ir.Func) int { return cmp.Compare(p.order[a], p.order[b]) })
	return slices.Compact(funcs)
}

// cataloguedUse is a catalogued function or field that the program uses.
type cataloguedUse struct {
	member ir.Member
	entry  *catalog.Function
}

func (p *Program) findCatalogued() (found []cataloguedUse) {
	add := func(member ir.Member, entry *catalog.Function) {
		if entry != nil {
			found = append(found, cataloguedUse{member, entry})
		}
	}
	for member := range p.uses {
		if add(member, p.Library(member)); member.Owner != "" {
			add(member, p.BySignature(member))
		}
	}
	for id := range p.references {
		if member := (ir.Member{Name: id}); p.uses[member] == nil {
			add(member, p.Library(member))
		}
	}
	return found
}

// Users lists the functions that use a catalogued function or field.
func (p *Program) Users(wanted func(*catalog.Function) bool) (users []*ir.Func) {
	for _, use := range p.catalogued() {
		if !wanted(use.entry) {
			continue
		}
		id := use.member.ID()
		users = append(users, p.references[id]...)
		isValue := len(p.references[id]) > 0
		for _, s := range p.uses[use.member] {
			users, isValue = append(users, s.Func), isValue || s.Instr.Op == ir.Bind
		}
		if isValue {
			users = append(users, p.valueCallers()[id]...)
		}
	}
	return p.Sorted(users)
}

// Doing lists the functions that use a catalogued function with one of the roles.
func (p *Program) Doing(roles ...catalog.Role) []*ir.Func {
	return p.Users(func(f *catalog.Function) bool { return slices.Contains(roles, f.Does) })
}

// Taking lists the functions with a parameter whose type has a meaning.
func (p *Program) Taking(meaning catalog.Meaning) (funcs []*ir.Func) {
	for _, fn := range p.Funcs {
		if p.ParamMeaning(fn, meaning) != nil {
			funcs = append(funcs, fn)
		}
	}
	return funcs
}

// Declaring lists the functions that the catalog itself gives a role.
func (p *Program) Declaring(role catalog.Role) (funcs []*ir.Func) {
	if len(p.Catalog.OwnNames()) == 0 {
		return nil
	}
	for _, fn := range p.Funcs {
		if f := p.Library(ir.Member{Name: fn.ID}); f != nil && f.Does == role {
			funcs = append(funcs, fn)
		}
	}
	return funcs
}

// Mentioning lists the functions that hold a string constant which matches.
func (p *Program) Mentioning(matches func(string) bool) (funcs []*ir.Func) {
	for _, text := range p.texts {
		if matches(text.text) {
			funcs = append(funcs, text.fn)
		}
	}
	return slices.Compact(funcs)
}

// Texts lists the string constants of the program that match, in program order.
func (p *Program) Texts(matches func(string) bool) (texts []string) {
	for _, text := range p.texts {
		if matches(text.text) {
			texts = append(texts, text.text)
		}
	}
	return texts
}

// TakenAsValues lists the functions that the program uses as values.
func (p *Program) TakenAsValues() []*ir.Func { return p.taken() }

func (p *Program) findTaken() (funcs []*ir.Func) {
	for id := range p.references {
		if fn := p.funcs[id]; fn != nil {
			funcs = append(funcs, fn)
		}
	}
	return p.Sorted(funcs)
}
