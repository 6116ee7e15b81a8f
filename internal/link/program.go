// Package link joins the summaries in view into one program, and answers the
// questions that span packages: what stands behind an interface or a function
// value, who calls a function, and what the schema says about a table.
//
// Answers are worked out on demand and remembered, so the cost follows the
// payment code and not the size of the module.
package link

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sql/schema"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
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
	// OtherRoots means that code which will never be in view, such as another
	// command, may hold a webhook, a sweep or a consumer that seems to be missing.
	OtherRoots bool
}

// Program is the linked program. It is not safe for concurrent use.
type Program struct {
	Input
	// Funcs lists every function, by package and then in source order.
	Funcs []*ir.Func

	funcs    map[string]*ir.Func
	types    map[string]*ir.Type
	packages map[string]*ir.Package
	index

	library         map[Member]*catalog.Function
	meanings        map[string]*catalog.Type
	wired           map[Node]*Wired
	implementations map[string][]string
	callers         map[*ir.Func][]*ir.Func
	valueCallers    map[string][]*ir.Func
	acting          map[*ir.Func]bool
	live            map[string]bool
	tables          *schema.Schema
	columns         map[string][]Column
	statements      map[string][]sqltext.Statement
}

// Member names a function by ID, or a method or field by its Owner type and Name.
type Member struct{ Owner, Name string }

// ID is the member's full name.
func (m Member) ID() string {
	if m.Owner == "" {
		return m.Name
	}
	return m.Owner + "." + m.Name
}

// Site is one instruction.
type Site struct {
	Func  *ir.Func
	Instr *ir.Instr
}

// Position is where the instruction stands.
func (s Site) Position() finding.Position { return s.Func.Position(s.Instr.Place) }

// Member is what the instruction calls or selects.
func (s Site) Member() Member { return Member{s.Func.Text(s.Instr.Owner), s.Func.Text(s.Instr.Name)} }

// Args are the instruction's operands.
func (s Site) Args() []ir.Operand { return s.Func.Args(s.Instr) }

// New links the packages.
func New(in Input) *Program {
	in.Packages = slices.SortedFunc(slices.Values(in.Packages), func(a, b *ir.Package) int { return cmp.Compare(a.Path, b.Path) })
	p := &Program{
		Input:           in,
		funcs:           map[string]*ir.Func{},
		types:           map[string]*ir.Type{},
		packages:        map[string]*ir.Package{},
		library:         map[Member]*catalog.Function{},
		meanings:        map[string]*catalog.Type{},
		acting:          map[*ir.Func]bool{},
		wired:           map[Node]*Wired{},
		implementations: map[string][]string{},
		callers:         map[*ir.Func][]*ir.Func{},
		columns:         map[string][]Column{},
		statements:      map[string][]sqltext.Statement{},
	}
	for _, pkg := range in.Packages {
		p.packages[pkg.Path] = pkg
		p.Funcs = append(p.Funcs, pkg.Funcs...)
		for _, fn := range pkg.Funcs {
			p.funcs[fn.ID] = fn
		}
		for _, t := range pkg.Types {
			if p.types[t.Name] == nil {
				p.types[t.Name] = t
			}
		}
	}
	p.buildIndex()
	return p
}

// Func returns a summarised function, or nil.
func (p *Program) Func(id string) *ir.Func { return p.funcs[id] }

// Type returns a summarised type, or nil. It looks through a pointer.
func (p *Program) Type(name string) *ir.Type { return p.types[strings.TrimPrefix(name, "*")] }

// Method finds a method of a summarised type.
func (p *Program) Method(typeName, name string) *ir.Method {
	if t := p.Type(typeName); t != nil {
		if i := slices.IndexFunc(t.Methods, func(m ir.Method) bool { return m.Name == name }); i >= 0 {
			return &t.Methods[i]
		}
	}
	return nil
}

// Own reports whether a named type or function belongs to a summarised package.
func (p *Program) Own(name string) bool { return p.packages[PackageOf(name)] != nil }

// PackageOf returns the import path in the name of a type, function or variable.
func PackageOf(name string) string {
	name = strings.TrimLeft(name, "*[]")
	return name[:max(strings.LastIndexByte(name, '.'), 0)]
}

// Declared returns the ID of the declared function that holds a function literal.
func Declared(id string) string {
	id, _, _ = strings.Cut(id, "$")
	id, _, _ = strings.Cut(id, "#")
	return id
}

// Short drops the folders from a name, for messages.
func Short(id string) string {
	id = catalog.Unversioned(Declared(id))
	return id[strings.LastIndexByte(id, '/')+1:]
}

// Touches reports whether a package can add to what its imports decided. It
// cannot if it has no code, or if nothing in view is payment or delivery code.
func (p *Program) Touches(pkgPath string) bool {
	pkg := p.packages[pkgPath]
	if pkg == nil {
		return false
	}
	seeds := p.Users(func(f *catalog.Function) bool {
		return slices.Contains([]catalog.Role{
			catalog.Calls, catalog.Verify, catalog.Verifier, catalog.Decode, catalog.Send, catalog.Consume,
			catalog.Register, catalog.CardData, catalog.Fresh, catalog.Webhook, catalog.Job, catalog.MapGet,
		}, f.Does)
	})
	reaching := p.Reaching(append(seeds, p.Taking(catalog.Message)...))
	return slices.ContainsFunc(pkg.Funcs, func(fn *ir.Func) bool { return reaching[fn] })
}

// Unmatched lists the names in the team's own catalog that no package in view
// declares or uses.
func (p *Program) Unmatched() (names []string) {
	if len(p.Catalog.OwnNames()) == 0 {
		return nil
	}
	known := slices.Concat(slices.Collect(maps.Keys(p.funcs)), slices.Collect(maps.Keys(p.types)))
	for member := range p.uses {
		known = append(known, member.ID())
	}
	for _, pkg := range p.Packages {
		for _, text := range pkg.Strings {
			known = append(known, strings.TrimPrefix(text, "*"))
		}
		for _, t := range pkg.Types {
			for _, m := range t.Methods {
				known = append(known, t.Name+"."+m.Name)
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

// Statements classifies SQL, once for all the traces that run it.
func (p *Program) Statements(sql string) []sqltext.Statement {
	parsed, ok := p.statements[sql]
	if !ok {
		parsed = sqltext.Parse(sql)
		p.statements[sql] = parsed
	}
	return parsed
}
