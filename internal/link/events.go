package link

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/orm"
)

// This file recognises the types that hold a provider's event.

// EventProvider returns the provider whose webhook payload a type holds, or nil.
func (p *Program) EventProvider(t ir.Type) *catalog.Provider {
	return p.events.Get(t, func() *catalog.Provider { return p.findEventProvider(t) })
}

func (p *Program) findEventProvider(t ir.Type) *catalog.Provider {
	if p.Means(t, catalog.Event) {
		return p.Catalog.Provider(p.Meaning(t).Provider)
	}
	fields := map[string]ir.Member{}
	for _, field := range p.Fields(t) {
		if field.Embedded && p.Means(field.Type, catalog.Event) {
			return p.EventProvider(field.Type)
		}
		fields[orm.JSONName(field)] = ir.Member{Owner: t.Deref(), Name: field.Name}
	}
	hasAll := func(names []string) bool {
		return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return fields[name].Name == "" })
	}
	// Any two of these signs suffice: the whole shape, a use of the provider, and a test for its event types.
	for _, provider := range p.Catalog.Providers() {
		hasShape := slices.ContainsFunc(provider.EventShapes, hasAll)
		if hasShape && p.Uses(provider) {
			return provider
		}
		if hasAll(provider.Envelope) && (hasShape || p.Uses(provider)) && p.isTestedForEventType(fields[provider.Envelope[0]], provider) {
			return provider
		}
	}
	return nil
}

// isTestedForEventType reports whether the program compares a field with one of a provider's event types.
func (p *Program) isTestedForEventType(field ir.Member, provider *catalog.Provider) bool {
	for _, fn := range p.Mentioning(provider.Sends) {
		isEventType := func(o ir.Operand) bool { return o < 0 && provider.Sends(fn.Text(fn.Consts[^o].Text)) }
		isField := func(o ir.Operand) bool { return p.isCopyOf(field, Node{Func: fn, Operand: o}, map[Node]bool{}) }
		for i := range fn.Code {
			if in := &fn.Code[i]; in.Op == ir.Binary && slices.ContainsFunc(fn.Args(in), isEventType) && slices.ContainsFunc(fn.Args(in), isField) {
				return true
			}
		}
	}
	return false
}

// isCopyOf reports whether a value is read from a field, here or by a caller that passes it.
func (p *Program) isCopyOf(field ir.Member, n Node, seen map[Node]bool) bool {
	if n.Operand < 0 || seen[n] {
		return false
	}
	seen[n] = true
	if home, ok := sharedHome(n.Func, n.Operand); ok {
		return home == field
	}
	passesField := func(call Site) bool {
		args := call.Args()
		return int(n.Operand) < len(args) && p.isCopyOf(field, Node{Func: call.Func, Operand: args[n.Operand]}, seen)
	}
	isParameter := int(n.Operand) < len(n.Func.Params)
	return isParameter && slices.ContainsFunc(slices.Concat(p.uses[ir.Member{Name: n.Func.ID}], p.mayInvoke(n.Func)), passesField)
}
