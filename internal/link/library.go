package link

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
)

// This file looks the program's names up in the catalog.

// Library returns what the catalog says of a function, method or field, or nil.
func (p *Program) Library(m ir.Member) *catalog.Function {
	return p.library.Get(m, func() *catalog.Function {
		f := p.Catalog.Function(m.ID())
		if fn := p.funcs[m.Name]; f == nil && m.Owner == "" && fn != nil {
			return p.ORM.EntFunction(fn)
		}
		return f
	})
}

// Meaning returns what the catalog says of a type, or nil.
func (p *Program) Meaning(t ir.Type) *catalog.Type {
	return p.meanings.Get(t, func() *catalog.Type {
		if known := p.Catalog.Type(string(t)); known != nil || p.Decl(t) == nil {
			return known
		}
		return p.ownRequest(t.Deref())
	})
}

// MeaningOfVariable returns what the catalog says of a package-level variable, or nil.
func (p *Program) MeaningOfVariable(id string) *catalog.Type {
	known := p.Meaning(ir.Type(id))
	if known != nil && known.Needs != "" && p.isLeftOff(ir.SplitMethod(known.Needs)) {
		return &catalog.Type{Name: id, Is: catalog.DisabledError}
	}
	return known
}

// isLeftOff reports whether the program makes a library's settings, and never sets one of their fields.
func (p *Program) isLeftOff(setting ir.Member) bool {
	return p.leftOff.Get(setting, func() bool {
		maySet := func(n Node) bool { return n.Operand >= 0 || n.Func.Text(n.Func.Consts[^n.Operand].Text) != "false" }
		makesSettings := func(fn *ir.Func) bool {
			return slices.ContainsFunc(fn.Code, func(in ir.Instr) bool { return in.Op == ir.Alloc && fn.Type(in.Type).Deref() == setting.Owner })
		}
		return !slices.ContainsFunc(p.stores[setting], maySet) && slices.ContainsFunc(p.Funcs, makesSettings)
	})
}

// Means reports whether a type has a meaning.
func (p *Program) Means(t ir.Type, meaning catalog.Meaning) bool {
	known := p.Meaning(t)
	return known != nil && known.Is == meaning
}

// ParamMeaning returns the first of a function's parameter types that has a meaning.
func (p *Program) ParamMeaning(fn *ir.Func, meaning catalog.Meaning) *catalog.Type {
	for _, param := range fn.Params {
		if t := p.Meaning(fn.Type(param)); t != nil && t.Is == meaning {
			return t
		}
	}
	return nil
}

// TakesRequest reports whether a function has an HTTP request among its parameters.
func (p *Program) TakesRequest(fn *ir.Func) bool { return p.ParamMeaning(fn, catalog.Request) != nil }

var boundaryRoles = []catalog.Role{catalog.Query, catalog.Begin, catalog.Send, catalog.Mail, catalog.Publish, catalog.Outcome, catalog.Item}

// BySignature recognises a library's method in an application's interface, by
// its name and the library's types in its signature.
func (p *Program) BySignature(m ir.Member) *catalog.Function {
	return p.bySignature.Get(m, func() *catalog.Function { return p.findBySignature(m) })
}

func (p *Program) findBySignature(m ir.Member) *catalog.Function {
	method := p.Method(m.Owner, m.Name)
	if method == nil {
		return nil
	}
	for _, held := range p.boxed[m.Owner] {
		if f := p.Library(ir.Member{Owner: held.Deref(), Name: m.Name}); f != nil && p.Decl(held) == nil {
			return f
		}
	}
	if f := p.Catalog.SDKMethod(m.Name, string(method.Params.Last())); f != nil {
		return f
	}
	if f := p.Library(ir.Member{Name: method.Target}); f != nil {
		return f // an embedded interface declares it
	}
	if f := p.lookalike(m.Owner, method); f != nil {
		return f
	}
	for _, t := range slices.Concat(method.Results.Members(), method.Params.Members()) {
		if t.Package() == "" || p.Own(t) {
			continue
		}
		for _, home := range []string{t.Package(), path.Dir(t.Package())} {
			if f := p.Library(ir.Member{Name: home + ".*." + m.Name}); f != nil && slices.Contains(boundaryRoles, f.Does) {
				return f
			}
		}
	}
	return nil
}

// lookalike returns the entry of what a method copies, where no library type in its signature says so.
func (p *Program) lookalike(iface ir.Type, method *ir.Method) *catalog.Function {
	f := p.Catalog.Lookalike(method.Name, string(method.Params), string(method.Results))
	switch {
	case f == nil && p.beginsTransaction(method):
		return &catalog.Function{Does: catalog.Begin}
	case f != nil && (f.Does == catalog.Commit || f.Does == catalog.Rollback) && !p.isTransaction(iface):
		return nil // alone, such a method may be the application's own work
	}
	return f
}

// isTransaction reports whether a type is a library's transaction, or an interface that ends in the same two ways.
func (p *Program) isTransaction(t ir.Type) bool {
	has := func(role catalog.Role) bool {
		return slices.ContainsFunc(p.Decl(t).Methods, func(method ir.Method) bool {
			f := p.Catalog.Lookalike(method.Name, string(method.Params), string(method.Results))
			return f != nil && f.Does == role
		})
	}
	return p.Means(t, catalog.TransactionHandle) || p.IsInterface(t) && has(catalog.Commit) && has(catalog.Rollback)
}

// beginsTransaction recognises a method that returns a transaction, and is handed no data to work on.
func (p *Program) beginsTransaction(method *ir.Method) bool {
	isData := func(t ir.Type) bool { return t.Package() == "" || p.Own(t) }
	results := method.Results
	return results == ir.Tuple(results.First(), ir.ErrorType) && p.isTransaction(results.First()) && !slices.ContainsFunc(method.Params.Members(), isData)
}

// Uses reports whether any package deals with a provider.
func (p *Program) Uses(provider *catalog.Provider) bool {
	return p.used.Get(provider, func() bool {
		return slices.ContainsFunc(p.Packages, func(pkg *ir.Package) bool { return p.PackageUses(pkg, provider) })
	})
}

// PackageUses reports whether a package shows that it deals with a provider: it
// imports the SDK, or names a host, or a header or path of its own.
func (p *Program) PackageUses(pkg *ir.Package, provider *catalog.Provider) bool {
	return slices.Contains(p.usedIn.Get(pkg, func() []*catalog.Provider { return p.providersIn(pkg) }), provider)
}

func (p *Program) providersIn(pkg *ir.Package) (used []*catalog.Provider) {
	for _, path := range pkg.Imports {
		used = appendNew(used, p.Catalog.ProviderOf(path))
	}
	for _, text := range pkg.Strings {
		used = appendNew(appendNew(used, p.Catalog.ProviderSigning(text)), p.Catalog.ProviderAddressed(text))
		if !p.NamesAnyHost(text) {
			continue
		}
		for _, provider := range p.Catalog.Providers() {
			if provider.IsHostIn(text) {
				used = appendNew(used, provider)
			}
		}
	}
	return used
}

// NamesAnyHost reports whether a text holds the host of some provider.
func (p *Program) NamesAnyHost(text string) bool { return p.Catalog.IsAnyHostIn(text) }

// AddressesProvider reports whether a text shows that requests are written by hand to some provider.
func (p *Program) AddressesProvider(text string) bool {
	return p.NamesAnyHost(text) || p.Catalog.ProviderAddressed(text) != nil
}

// ProvidersWithoutHost lists those to which the program writes requests by hand, though it names none of their hosts.
func (p *Program) ProvidersWithoutHost() []*catalog.Provider { return p.withoutHost() }

func (p *Program) findProvidersWithoutHost() (providers []*catalog.Provider) {
	for _, text := range p.Texts(func(text string) bool { return p.Catalog.ProviderAddressed(text) != nil }) {
		providers = appendNew(providers, p.Catalog.ProviderAddressed(text))
	}
	return slices.DeleteFunc(providers, func(provider *catalog.Provider) bool { return len(p.Texts(provider.IsHostIn)) > 0 })
}

// PutsKeyInContext reports whether the program has a provider's SDK carry idempotency keys in a context.
func (p *Program) PutsKeyInContext(provider *catalog.Provider) bool {
	return p.keysInContext.Get(provider, func() bool {
		return len(p.Users(func(f *catalog.Function) bool { return f.Does == catalog.WithValue && f.Provider == provider.Name })) > 0
	})
}

// HandlerMethod returns the method by which a router or a queue calls a type, or nil.
func (p *Program) HandlerMethod(t ir.Type) *ir.Method {
	for _, name := range p.Catalog.HandlerMethods() {
		if method := p.Method(t, name); method != nil {
			return method
		}
	}
	return nil
}

// Unmatched lists the names in the team's own catalog that no package in view
// declares or uses.
func (p *Program) Unmatched() (names []string) {
	if len(p.Catalog.OwnNames()) == 0 {
		return nil
	}
	known := slices.Collect(maps.Keys(p.funcs))
	for member := range p.uses {
		known = append(known, member.ID())
	}
	for _, pkg := range p.Packages {
		for _, text := range pkg.Strings {
			known = append(known, string(ir.Type(text).Deref()))
		}
		for _, t := range pkg.Types {
			known = append(known, string(t.Name))
			for _, m := range t.Methods {
				known = append(known, ir.Member{Owner: t.Name, Name: m.Name}.ID())
			}
		}
	}
	for _, name := range p.Catalog.OwnNames() {
		if !slices.ContainsFunc(known, catalog.Matcher(name)) {
			names = append(names, name)
		}
	}
	return names
}

// UnlistedSDKCalls lists the calls of a provider's SDK that the catalog does not describe, and
// that may send a request: methods that return data and an error.
func (p *Program) UnlistedSDKCalls() (calls []Site) {
	for member, sites := range p.uses {
		provider := p.Catalog.ProviderOf(member.ID())
		if provider == nil || len(provider.Endpoints) == 0 {
			continue
		}
		isMethod := member.Owner != "" || strings.Count(path.Base(member.Name), ".") > 1
		if !isMethod || p.Library(member) != nil || p.funcs[member.Name] != nil {
			continue
		}
		for _, s := range sites {
			if results := s.Func.Type(s.Instr.Type); results.Last() == ir.ErrorType && results != ir.ErrorType {
				calls = append(calls, s)
			}
		}
	}
	return calls
}

// TakesFunc reports whether a function has a parameter that is a function.
func (p *Program) TakesFunc(fn *ir.Func) bool {
	return slices.ContainsFunc(fn.Params, func(t ir.Text) bool { return p.Underlying(fn.Type(t)) == ir.FuncType })
}
