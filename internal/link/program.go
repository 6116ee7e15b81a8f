// Package link joins the packages in view into one program, and answers the
// questions that span them: what stands behind an interface or a function
// value, who calls a function, and what the catalog says of a name.
//
// Answers are worked out on demand and remembered, so the cost follows the
// payment code and not the size of the module.
package link

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/memo"
	"github.com/idemlint/idemlint/internal/sql/schema"
)

// Input is all that is in view.
type Input struct {
	Packages []*ir.Package
	Catalog  *catalog.Catalog
	// Schema comes from SQL files; what the Go code declares is added to a clone.
	Schema *schema.Schema
	// Open means that an importer may still supply callers, wiring or
	// middleware, so that verdicts which depend on those must wait.
	Open bool
	// Newest is the package that an Open program adds to those that were judged before.
	Newest string
	// OtherRoots means that code which will never be in view, such as another
	// command, may hold a webhook, a sweep or a consumer that seems to be missing.
	OtherRoots bool
	// IsAbandoned, if set, reports whether nobody waits for the outcome any more.
	IsAbandoned func() bool
}

// Program is the linked program. It is safe for concurrent use.
type Program struct {
	Input
	// Funcs lists every function, by package and then in source order.
	Funcs []*ir.Func
	// ORM relates the program's types to tables.
	ORM *orm.Mapping

	funcs      map[string]*ir.Func
	types      map[ir.Type]*ir.Decl
	underlying map[ir.Type]ir.Type
	packages   map[string]*ir.Package
	index

	library                    memo.Map[ir.Member, *catalog.Function]
	bySignature                memo.Map[ir.Member, *catalog.Function]
	meanings                   memo.Map[ir.Type, *catalog.Type]
	events                     memo.Map[ir.Type, *catalog.Provider]
	used                       memo.Map[*catalog.Provider, bool]
	usedIn                     memo.Map[*ir.Package, []*catalog.Provider]
	keysInContext              memo.Map[*catalog.Provider, bool]
	wired                      memo.Map[question, *Wired]
	wiredIn                    memo.Map[heldField, *Wired]
	implementations            memo.Map[ir.Type, []ir.Type]
	implementing               memo.Map[[2]*ir.Decl, bool]
	callers                    memo.Map[*ir.Func, []*ir.Func]
	locals                     memo.Map[*ir.Func, map[ir.Operand][]ir.Operand]
	updates                    memo.Map[*ir.Func, map[ir.Operand][][]ir.Operand]
	registered                 memo.Map[registeredAt, *Registered]
	constantTables, funcTables memo.Map[ir.Member, *Constant]
	unfilled                   memo.Map[ir.Member, bool]
	leftOff                    memo.Map[ir.Member, bool]
	reaches                    memo.Map[*ir.Func, Reach]
	algorithms                 memo.Map[*ir.Func, bool]
	reachSearch                reachSearch
	cycleSearch                cycleSearch
	receivers                  func() map[Node][]*ir.Func
	queriersByType             func() map[string]bool
	valueCallers               func() map[string][]*ir.Func
	linked                     func() map[string]bool
	freshKeys                  func() []ContextKey
	catalogued                 func() []cataloguedUse

	acknowledgesByBody func() bool
	withoutHost        func() []*catalog.Provider
}

// Site is one instruction.
type Site struct {
	Func  *ir.Func
	Instr *ir.Instr
}

// Position is where the instruction stands.
func (s Site) Position() finding.Position { return s.Func.Position(s.Instr.Place) }

// Member is what the instruction calls or selects.
func (s Site) Member() ir.Member {
	if s.Instr.Op == ir.Call {
		return ir.Member{Name: s.Func.Text(s.Instr.Name)}
	}
	return ir.Member{Owner: s.Func.Type(s.Instr.Owner), Name: s.Func.Text(s.Instr.Name)}
}

// Args are the instruction's operands.
func (s Site) Args() []ir.Operand { return s.Func.Args(s.Instr) }

// New links the packages.
func New(in Input) *Program {
	in.Packages = slices.SortedFunc(slices.Values(in.Packages), func(a, b *ir.Package) int { return cmp.Compare(a.Path, b.Path) })
	p := &Program{Input: in, types: map[ir.Type]*ir.Decl{}, underlying: map[ir.Type]ir.Type{}, packages: map[string]*ir.Package{}}
	for _, pkg := range in.Packages {
		p.packages[pkg.Path] = pkg
		p.Funcs = append(p.Funcs, pkg.Funcs...)
		for _, t := range pkg.Types {
			if p.types[t.Name] == nil {
				p.types[t.Name] = t
			}
		}
		for _, named := range pkg.Named {
			p.underlying[named.Type] = named.Underlying
		}
	}
	p.funcs = make(map[string]*ir.Func, len(p.Funcs))
	for _, fn := range p.Funcs {
		p.funcs[fn.ID] = fn
	}
	p.ORM = orm.New(p, in.Schema)
	p.valueCallers, p.linked = sync.OnceValue(p.findValueCallers), sync.OnceValue(p.findLinked)
	p.receivers, p.queriersByType = sync.OnceValue(p.findReceivers), sync.OnceValue(p.findQueriersByType)
	p.catalogued, p.freshKeys = sync.OnceValue(p.findCatalogued), sync.OnceValue(p.findFreshContextKeys)
	p.acknowledgesByBody, p.withoutHost = sync.OnceValue(p.findAcknowledgement), sync.OnceValue(p.findProvidersWithoutHost)
	p.buildIndex()
	return p
}

// Func returns a function whose code is in view, or nil.
func (p *Program) Func(id string) *ir.Func { return p.funcs[id] }

// Decl returns the declaration of a type, or nil if it is not in view. It looks through a pointer.
func (p *Program) Decl(t ir.Type) *ir.Decl { return p.types[t.Deref()] }

// Underlying returns a type's underlying type. A struct or an interface stands for itself.
func (p *Program) Underlying(t ir.Type) ir.Type { return cmp.Or(p.underlying[t], t) }

// IsInterface reports whether a type is an interface whose declaration is in view.
func (p *Program) IsInterface(t ir.Type) bool {
	decl := p.Decl(t)
	return decl != nil && decl.Interface
}

// Method finds a method of a type whose declaration is in view.
func (p *Program) Method(t ir.Type, name string) *ir.Method {
	if decl := p.Decl(t); decl != nil {
		for i := range decl.Methods {
			if decl.Methods[i].Name == name {
				return &decl.Methods[i]
			}
		}
	}
	return nil
}

// IsError recognises error, and a type in view that has its method. A logger's Error takes a message.
func (p *Program) IsError(t ir.Type) bool {
	method := p.Method(t, "Error")
	return t == ir.ErrorType || method != nil && method.Params == "" && method.Results == ir.StringType
}

// Fields lists the fields of a struct whose declaration is in view.
func (p *Program) Fields(t ir.Type) []ir.Field {
	if decl := p.Decl(t); decl != nil {
		return decl.Fields
	}
	return nil
}

// Field returns a struct's field or, if that is not in view, one with just the name.
func (p *Program) Field(m ir.Member) ir.Field {
	for _, f := range p.Fields(m.Owner) {
		if f.Name == m.Name {
			return f
		}
	}
	return ir.Field{Name: m.Name}
}

// Own reports whether a named type belongs to a package in view.
func (p *Program) Own(t ir.Type) bool { return p.InView(t.Package()) }

// InView reports whether a package's code is in view.
func (p *Program) InView(pkgPath string) bool { return p.packages[pkgPath] != nil }

// Short drops the folders from a name, for messages.
func Short(id string) string {
	id = catalog.Unversioned(ir.Declared(id))
	return id[strings.LastIndexByte(id, '/')+1:]
}
