package link

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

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
	}
	if p.addFields(fields, t, ""); len(fields) == 0 {
		return nil
	}
	has := func(name string) bool { return fields[strings.ToLower(name)].Name != "" }
	hasAll := func(names []string) bool {
		return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !has(name) })
	}
	// Any two of these signs suffice: the whole shape, a use of the provider or the field that marks it, and a test for its event types.
	for _, provider := range p.Catalog.Providers() {
		hasShape := slices.ContainsFunc(provider.EventShapes, hasAll)
		if hasShape && (slices.ContainsFunc(provider.WebhookFields(), has) || p.Uses(provider)) {
			return provider
		}
		if hasAll(provider.Envelope) && (hasShape || p.Uses(provider)) && p.isTestedForEventType(fields[provider.Envelope[0]], provider) {
			return provider
		}
	}
	return nil
}

// addFields lists a struct's fields by the names under which they are decoded, and those one level down as "outer.inner".
func (p *Program) addFields(to map[string]ir.Member, t ir.Type, outer string) {
	for _, field := range p.Fields(t) {
		name := orm.JSONName(field)
		tag := reflect.StructTag(field.Tag)
		if field.Embedded && tag == "" && !field.Type.IsPointer() {
			p.addFields(to, field.Type, outer)
			continue
		}
		if form := cmp.Or(tag.Get("form"), tag.Get("schema")); form != "" && tag.Get("json") == "" {
			name, _, _ = strings.Cut(strings.ToLower(form), ",")
		}
		if to[outer+name] = (ir.Member{Owner: t.Deref(), Name: field.Name}); outer == "" {
			p.addFields(to, field.Type, name+".")
		}
	}
}

// NamesEventFields reports whether a package spells all the names of one shape of a provider's events.
func (p *Program) NamesEventFields(pkg *ir.Package, provider *catalog.Provider) bool {
	isLacking := func(name string) bool { return !slices.Contains(pkg.Strings, name) }
	return slices.ContainsFunc(provider.EventShapes, func(shape []string) bool { return !slices.ContainsFunc(shape, isLacking) })
}

// AcknowledgesByBody reports whether the program may hear from a provider that reads the body of an answer.
func (p *Program) AcknowledgesByBody() bool { return p.acknowledgesByBody() }

func (p *Program) findAcknowledgement() bool {
	return slices.ContainsFunc(p.Catalog.Providers(), func(provider *catalog.Provider) bool {
		isMarked := func(pkg *ir.Package) bool { return p.NamesEventFields(pkg, provider) }
		readsBody := provider.Acknowledgement != "" || provider.Refusal != ""
		return readsBody &&
			(p.Uses(provider) || slices.ContainsFunc(p.Packages, isMarked) || slices.ContainsFunc(provider.WebhookFields(), p.hasFieldTagged))
	})
}

// NamesCheckoutField reports whether the program may read the signature that a provider gives the buyer's browser.
func (p *Program) NamesCheckoutField() bool {
	return slices.ContainsFunc(p.Catalog.Providers(), func(provider *catalog.Provider) bool {
		name := provider.CheckoutField
		return name != "" && p.Uses(provider) && (p.hasFieldTagged(name) || len(p.Texts(func(text string) bool { return text == name })) > 0)
	})
}

func (p *Program) hasFieldTagged(name string) bool {
	isTagged := func(f ir.Field) bool { return strings.Contains(f.Tag, `"`+name) }
	return slices.ContainsFunc(p.Packages, func(pkg *ir.Package) bool {
		return slices.ContainsFunc(pkg.Types, func(t *ir.Decl) bool { return slices.ContainsFunc(t.Fields, isTagged) })
	})
}

// FetchedProviders lists the providers in use whose webhooks name a payment to fetch.
func (p *Program) FetchedProviders() []*catalog.Provider {
	return slices.DeleteFunc(slices.Clone(p.Catalog.Providers()), func(provider *catalog.Provider) bool {
		return provider.FetchedBy == "" || !p.Uses(provider)
	})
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

// MarksWebhook reports whether a text is a header or a field by which some provider's webhooks are known.
func (p *Program) MarksWebhook(text string) bool {
	return p.Catalog.ProviderSigning(text) != nil || p.ProviderMarking(text) != nil
}

// ProviderMarking returns the provider whose webhooks a field shows in this program, or nil.
func (p *Program) ProviderMarking(field string) *catalog.Provider {
	if provider := p.Catalog.ProviderHintedAt(field); provider != nil && p.Uses(provider) {
		return provider
	}
	return p.Catalog.ProviderMarking(field)
}
