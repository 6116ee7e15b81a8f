package link

import (
	"path"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
)

// Library returns what the catalog says of a function, method or field, or nil.
func (p *Program) Library(m Member) *catalog.Function {
	f, ok := p.library[m]
	if !ok {
		if f = p.Catalog.Function(m.ID()); f == nil && m.Owner == "" {
			f = p.entFunction(m.Name)
		}
		p.library[m] = f
	}
	return f
}

// Meaning returns what the catalog says of a type or variable, or nil.
func (p *Program) Meaning(name string) *catalog.Type {
	t, ok := p.meanings[name]
	if !ok {
		t = p.Catalog.Type(name)
		p.meanings[name] = t
	}
	return t
}

// Means reports whether a type or variable has a meaning.
func (p *Program) Means(name string, meaning catalog.Meaning) bool {
	t := p.Meaning(name)
	return t != nil && t.Is == meaning
}

var boundaryRoles = []catalog.Role{catalog.Query, catalog.Begin, catalog.Send, catalog.Mail, catalog.Publish, catalog.Outcome}

// BySignature recognises a library's method in an application's interface, by
// its name and the library's types in its signature.
func (p *Program) BySignature(m Member) *catalog.Function {
	method := p.Method(m.Owner, m.Name)
	if method == nil {
		return nil
	}
	for _, held := range p.boxed[m.Owner] {
		if f := p.Library(Member{strings.TrimPrefix(held, "*"), m.Name}); f != nil && p.Type(held) == nil {
			return f
		}
	}
	params, results, _ := strings.Cut(method.Signature, ";")
	if f := p.Catalog.SDKMethod(m.Name, params[strings.LastIndexByte(params, ',')+1:]); f != nil {
		return f
	}
	if f := p.Library(Member{Name: method.Target}); f != nil {
		return f // an embedded interface declares it
	}
	if m.Name == "Scan" && method.Signature == "[]any;error" {
		return p.Library(Member{Name: "database/sql.Row.Scan"})
	}
	for typeName := range strings.SplitSeq(results+","+params, ",") {
		pkg := PackageOf(typeName)
		if pkg == "" || p.packages[pkg] != nil {
			continue
		}
		for _, home := range []string{pkg, path.Dir(pkg)} {
			if f := p.Library(Member{home + ".*", m.Name}); f != nil && slices.Contains(boundaryRoles, f.Does) {
				return f
			}
		}
	}
	return nil
}

// Uses reports whether a package, or with nil any package, shows that it deals
// with a provider: it imports the SDK, or names a host or the signature header.
func (p *Program) Uses(pkg *ir.Package, provider *catalog.Provider) bool {
	if pkg == nil {
		return slices.ContainsFunc(p.Packages, func(pkg *ir.Package) bool { return p.Uses(pkg, provider) })
	}
	return slices.ContainsFunc(pkg.Imports, func(path string) bool { return p.Catalog.ProviderOf(path) == provider }) ||
		slices.ContainsFunc(pkg.Strings, func(text string) bool {
			return NamesHost(text, provider) || text != "" && strings.EqualFold(text, provider.SignatureHeader)
		})
}

// NamesHost reports whether a text holds one of a provider's hosts.
func NamesHost(text string, provider *catalog.Provider) bool {
	return slices.ContainsFunc(provider.Hosts, func(host string) bool { return strings.Contains(text, host) })
}

// EventProvider returns the provider whose webhook payload a type holds, or nil.
func (p *Program) EventProvider(typeName string) *catalog.Provider {
	if t := p.Meaning(typeName); t != nil && t.Is == catalog.Event {
		return p.Catalog.Provider(t.Provider)
	}
	t := p.Type(typeName)
	if t == nil {
		return nil
	}
	var names []string
	for _, field := range t.Fields {
		if field.Embedded && p.Means(field.Type, catalog.Event) {
			return p.EventProvider(field.Type)
		}
		names = append(names, JSONName(field))
	}
	for _, provider := range p.Catalog.Providers() {
		for _, shape := range provider.EventShapes {
			if !slices.ContainsFunc(shape, func(name string) bool { return !slices.Contains(names, name) }) && p.Uses(nil, provider) {
				return provider
			}
		}
	}
	return nil
}

// JSONName is the name under which a field is decoded, in lower case.
func JSONName(field ir.Field) string {
	if name := tagName(field, "json"); name != "" {
		return strings.ToLower(name)
	}
	return strings.ToLower(field.Name)
}

// actingRoles are those of calls that do more than compute.
var actingRoles = []catalog.Role{
	catalog.Calls, catalog.Query, catalog.Send, catalog.Mail, catalog.Effect, catalog.Publish, catalog.Claim,
	catalog.Unreadable, catalog.Respond, catalog.Exit, catalog.Reflect, catalog.Route, catalog.Use, catalog.Commit,
}

// OnlyLogs reports whether a function takes a printf-like list, returns nothing
// and reaches nothing that acts. Such functions are a third of a large trace.
func (p *Program) OnlyLogs(fn *ir.Func) bool {
	if len(fn.Results) > 0 || len(fn.Params) == 0 || fn.Text(fn.Params[len(fn.Params)-1]) != "[]any" {
		return false
	}
	return !p.Acts(fn)
}

// Acts reports whether a function reaches a store, another service or an answer.
func (p *Program) Acts(fn *ir.Func) bool {
	acts, ok := p.acting[fn]
	if !ok {
		acts = p.acts(fn, map[*ir.Func]bool{})
		p.acting[fn] = acts
	}
	return acts
}

func (p *Program) acts(fn *ir.Func, seen map[*ir.Func]bool) bool {
	if fn == nil || seen[fn] {
		return false
	}
	seen[fn] = true
	for i := range fn.Code {
		site := Site{fn, &fn.Code[i]}
		if site.Instr.Op == ir.Panic && len(seen) == 1 {
			return true
		}
		if op := site.Instr.Op; op != ir.Call && op != ir.Invoke && op != ir.Closure {
			continue
		}
		if f := p.Library(site.Member()); f != nil && slices.Contains(actingRoles, f.Does) && !f.Has(catalog.Memory) {
			return true
		}
		callees := []*ir.Func{p.funcs[site.Member().ID()]}
		if site.Instr.Op == ir.Invoke {
			callees = p.Targets(site)
		}
		if slices.ContainsFunc(callees, func(callee *ir.Func) bool { return p.acts(callee, seen) }) {
			return true
		}
	}
	return false
}

// HandlerMethod returns the method by which a router or a queue calls a type, or nil.
func (p *Program) HandlerMethod(typeName string) *ir.Method {
	for _, name := range p.Catalog.HandlerMethods() {
		if method := p.Method(typeName, name); method != nil {
			return method
		}
	}
	return nil
}
