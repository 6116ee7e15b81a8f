package link

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
)

// Implementations lists the types that can stand behind an interface when no
// wiring is visible. Those that a command links hide those that none does,
// which are fakes for tests.
func (p *Program) Implementations(iface ir.Type) []ir.Type {
	return p.implementations.Get(iface, func() (found []ir.Type) {
		if decl := p.types[iface]; decl != nil && len(decl.Methods) > 0 {
			for _, t := range p.byMethod[decl.Methods[0].Name] {
				if p.Implements(t, iface) {
					found = append(found, t)
				}
			}
		}
		for _, t := range p.boxed[iface] {
			if p.Decl(t) == nil {
				found = append(found, t)
			}
		}
		isFake := func(t ir.Type) bool { return p.Own(t) && !p.linked()[t.Package()] }
		if linked := slices.DeleteFunc(slices.Clone(found), isFake); len(linked) > 0 {
			return linked
		}
		return found
	})
}

// IsTestSupport reports whether a function lies in a package that imports a test library, and that no command links.
func (p *Program) IsTestSupport(fn *ir.Func) bool { return p.supportsTests(fn.Package) }

func (p *Program) supportsTests(pkg *ir.Package) bool {
	isForTests := func(path string) bool { return p.Catalog.PackageIs(catalog.TestPackage, path) }
	return pkg != nil && !p.linked()[pkg.Path] && slices.ContainsFunc(pkg.Imports, isForTests)
}

// isTestDouble recognises a type that only a package of test helpers puts behind one of a command's interfaces.
func (p *Program) isTestDouble(t, iface ir.Type) bool {
	return p.supportsTests(p.packages[t.Package()]) && p.linked()[iface.Package()]
}

// findLinked returns the packages that some command imports.
func (p *Program) findLinked() map[string]bool {
	linked := map[string]bool{}
	var mark func(pkg *ir.Package)
	mark = func(pkg *ir.Package) {
		if pkg != nil && !linked[pkg.Path] {
			linked[pkg.Path] = true
			for _, imported := range pkg.Imports {
				mark(p.packages[imported])
			}
		}
	}
	for _, pkg := range p.Packages {
		if pkg.Main {
			mark(pkg)
		}
	}
	return linked
}

// Implements reports whether a type may satisfy an interface. It does when
// either's declaration is not in view.
func (p *Program) Implements(t, iface ir.Type) bool {
	decl := p.types[iface]
	if decl == nil || p.Decl(t) == nil {
		return true
	}
	isMissing := func(wanted ir.Method) bool { return !compatible(p.Method(t, wanted.Name), &wanted) }
	return p.implementing.Get([2]*ir.Decl{p.Decl(t), decl}, func() bool { return !slices.ContainsFunc(decl.Methods, isMissing) })
}

func compatible(a, b *ir.Method) bool {
	return a != nil && b != nil && mayBeIdentical(a.Params, b.Params) && mayBeIdentical(a.Results, b.Results)
}

func mayBeIdentical(a, b ir.Type) bool {
	return a == b || slices.EqualFunc(a.Members(), b.Members(), func(x, y ir.Type) bool { return x == y || x.IsGeneric() || y.IsGeneric() })
}

// Behind lists the types behind an interface held in a node, and reports
// whether the wiring shows them.
func (p *Program) Behind(n Node, iface ir.Type) (types []ir.Type, wired bool) {
	return p.newInquiry().behind(n, iface)
}

func (q *inquiry) behind(n Node, iface ir.Type) (types []ir.Type, wired bool) {
	if n != (Node{}) {
		for _, t := range q.ask(question{n, forBehaviour}).Types {
			if (q.Decl(t) != nil || t.Package() != "") && q.Implements(t, iface) && !q.isTestDouble(t, iface) {
				types = append(types, t)
			}
		}
	}
	if len(types) > 0 {
		return types, true
	}
	if !q.Own(iface) && !iface.IsUnnamedInterface() {
		return nil, false // any type may be an io.Reader or an error
	}
	return q.Implementations(iface), false
}

// Targets lists the methods in view that an interface call may reach.
func (p *Program) Targets(call Site) []*ir.Func { return p.newInquiry().targets(call) }

func (q *inquiry) targets(call Site) (funcs []*ir.Func) {
	member := call.Member()
	types, _ := q.behind(Node{Func: call.Func, Operand: call.Args()[0]}, member.Owner)
	types = slices.Clone(types)
	for i := 0; i < len(types); i++ {
		switch m := q.Method(types[i], member.Name); {
		case m == nil:
		case m.Abstract && len(m.Via) > 0:
			last := m.Via[len(m.Via)-1]
			embedded, _ := q.behind(Node{Member: last.Field}, last.Type)
			for _, t := range embedded {
				types = appendNew(types, t)
			}
		case q.funcs[m.Target] != nil:
			funcs = append(funcs, q.funcs[m.Target])
		}
	}
	return funcs
}

// mayInvoke lists the interface calls whose types allow them to reach a method.
func (p *Program) mayInvoke(fn *ir.Func) (sites []Site) {
	if !fn.Method {
		return nil
	}
	member := ir.SplitMethod(fn.ID)
	method := p.Method(member.Owner, member.Name)
	for _, iface := range p.invoked[member.Name] {
		// The whole interface is not required: the method may be promoted to a larger type.
		if compatible(method, p.Method(iface, member.Name)) {
			sites = append(sites, p.uses[ir.Member{Owner: iface, Name: member.Name}]...)
		}
	}
	return sites
}
