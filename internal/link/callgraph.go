package link

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/ir"
)

// Implementations lists the types that can stand behind an interface when no
// wiring is visible. Those that a command links hide those that none does,
// which are fakes for tests.
func (p *Program) Implementations(iface string) []string {
	found, ok := p.implementations[iface]
	if ok {
		return found
	}
	if t := p.types[iface]; t != nil && len(t.Methods) > 0 {
		for _, name := range p.byMethod[t.Methods[0].Name] {
			if p.Implements(name, iface) {
				found = append(found, name)
			}
		}
	}
	for _, name := range p.boxed[iface] {
		if p.Type(name) == nil {
			found = append(found, name)
		}
	}
	if linked := slices.DeleteFunc(slices.Clone(found), func(name string) bool { return !p.isLinked(PackageOf(name)) }); len(linked) > 0 {
		found = linked
	}
	p.implementations[iface] = found
	return found
}

// Implements reports whether a type may satisfy an interface. It does when
// either is not summarised.
func (p *Program) Implements(typeName, iface string) bool {
	t := p.types[iface]
	if t == nil || p.Type(typeName) == nil {
		return true
	}
	for _, want := range t.Methods {
		got := p.Method(typeName, want.Name)
		if got == nil || !compatible(got.Signature, want.Signature) {
			return false
		}
	}
	return true
}

func compatible(a, b string) bool {
	isSeparator := func(r rune) bool { return r == ',' || r == ';' }
	return a == b || slices.EqualFunc(strings.FieldsFunc(a, isSeparator), strings.FieldsFunc(b, isSeparator), func(x, y string) bool {
		return x == y || strings.HasSuffix(x, "?") || strings.HasSuffix(y, "?")
	})
}

func (p *Program) isLinked(pkgPath string) bool {
	if p.live == nil {
		p.live = map[string]bool{}
		for _, pkg := range p.Packages {
			if pkg.Main {
				p.markLinked(pkg.Path)
			}
		}
	}
	return p.live[pkgPath] || p.packages[pkgPath] == nil
}

func (p *Program) markLinked(pkgPath string) {
	if pkg := p.packages[pkgPath]; pkg != nil && !p.live[pkgPath] {
		p.live[pkgPath] = true
		for _, imported := range pkg.Imports {
			p.markLinked(imported)
		}
	}
}

// Behind lists the types behind an interface held in a node, and reports
// whether the wiring shows them.
func (p *Program) Behind(n Node, iface string) (types []string, wired bool) {
	if n != (Node{}) {
		for _, name := range p.Wired(n).Types {
			if p.Implements(name, iface) && (p.Type(name) != nil || strings.Contains(name, ".")) {
				types = append(types, name)
			}
		}
	}
	if len(types) > 0 {
		return types, true
	}
	if !p.Own(iface) && !strings.HasPrefix(iface, "interface#") {
		return nil, false // any type may be an io.Reader or an error
	}
	return p.Implementations(iface), false
}

// Targets lists the summarised methods that an interface call may reach.
func (p *Program) Targets(call Site) []*ir.Func {
	member := call.Member()
	types, _ := p.Behind(Node{Func: call.Func, Operand: call.Args()[0]}, member.Owner)
	return p.methodsOf(types, member.Name)
}

func (p *Program) methodsOf(types []string, name string) (funcs []*ir.Func) {
	types = slices.Clone(types)
	for i := 0; i < len(types); i++ {
		switch m := p.Method(types[i], name); {
		case m == nil:
		case m.Abstract && len(m.Via) > 0:
			last := m.Via[len(m.Via)-1]
			embedded, _ := p.Behind(Node{Member: Member{last.Owner, last.Field}}, last.Type)
			for _, t := range embedded {
				add(&types, t)
			}
		case p.funcs[m.Target] != nil:
			funcs = append(funcs, p.funcs[m.Target])
		}
	}
	return funcs
}

// mayInvoke lists the interface calls whose types allow them to reach a method.
func (p *Program) mayInvoke(fn *ir.Func) (sites []Site) {
	if !fn.Method {
		return nil
	}
	receiver, name := PackageOf(fn.ID), fn.ID[strings.LastIndexByte(fn.ID, '.')+1:]
	method := p.Method(receiver, name)
	for _, iface := range p.invoked[name] {
		// The whole interface is not required: the method may be promoted to a larger type.
		if want := p.Method(iface, name); method != nil && want != nil && compatible(method.Signature, want.Signature) {
			sites = append(sites, p.uses[Member{iface, name}]...)
		}
	}
	return sites
}

// Callers lists the functions that call fn or take it as a value.
func (p *Program) Callers(fn *ir.Func) []*ir.Func {
	callers, ok := p.callers[fn]
	if ok {
		return callers
	}
	callers = slices.Clone(p.references[fn.ID])
	taken := len(callers) > 0
	for _, s := range p.uses[Member{Name: fn.ID}] {
		callers = append(callers, s.Func)
		taken = taken || s.Instr.Op == ir.Bind
	}
	for _, s := range p.mayInvoke(fn) {
		if slices.Contains(p.Targets(s), fn) {
			callers = append(callers, s.Func)
			if s.Instr.Op == ir.Bind {
				callers = append(callers, p.callersOfValue(s.Member().ID())...)
			}
		}
	}
	if taken {
		callers = append(callers, p.callersOfValue(fn.ID)...)
	}
	callers = slices.DeleteFunc(p.Sorted(callers), func(caller *ir.Func) bool { return caller == fn })
	p.callers[fn] = callers
	return callers
}

// DirectCallers lists the functions that call fn by name or through an interface.
func (p *Program) DirectCallers(fn *ir.Func) (callers []*ir.Func) {
	for _, s := range p.uses[Member{Name: fn.ID}] {
		if s.Instr.Op == ir.Call {
			callers = append(callers, s.Func)
		}
	}
	for _, s := range p.mayInvoke(fn) {
		if s.Instr.Op == ir.Invoke && p.Own(s.Member().Owner) && slices.Contains(p.Targets(s), fn) {
			callers = append(callers, s.Func)
		}
	}
	return slices.DeleteFunc(p.Sorted(callers), func(caller *ir.Func) bool { return caller == fn })
}

// callersOfValue lists the functions that call a function kept in a field, a
// variable or a result. One passed as an argument is reached through the
// function that passes it, which keeps a shared helper's callers apart.
func (p *Program) callersOfValue(id string) []*ir.Func {
	if p.valueCallers == nil {
		p.valueCallers = map[string][]*ir.Func{}
		for _, s := range p.valueCalls {
			callee := s.Args()[0]
			if source := holder(s.Func, callee); source >= 0 && int(source) < len(s.Func.Params) {
				continue
			}
			for _, f := range p.Wired(Node{Func: s.Func, Operand: callee}).Funcs {
				p.valueCallers[f.ID()] = append(p.valueCallers[f.ID()], s.Func)
			}
		}
	}
	return p.valueCallers[id]
}

// Reaching returns the functions from which one of the targets can be reached,
// the targets included.
func (p *Program) Reaching(targets []*ir.Func) map[*ir.Func]bool {
	reaching := map[*ir.Func]bool{}
	for _, fn := range p.CalleesFirst(targets) {
		reaching[fn] = true
	}
	return reaching
}

// CalleesFirst lists the targets and all that reaches them, each function
// before its callers, as far as recursion allows.
func (p *Program) CalleesFirst(targets []*ir.Func) (order []*ir.Func) {
	seen := map[*ir.Func]bool{}
	var climb func(fn *ir.Func)
	climb = func(fn *ir.Func) {
		if !seen[fn] {
			seen[fn] = true
			for _, caller := range p.Callers(fn) {
				climb(caller)
			}
			order = append(order, fn)
		}
	}
	for _, fn := range slices.Backward(targets) {
		climb(fn)
	}
	slices.Reverse(order)
	return order
}

// TakenAsValues lists the functions that the program uses as values.
func (p *Program) TakenAsValues() (funcs []*ir.Func) {
	for id := range p.references {
		if fn := p.funcs[id]; fn != nil {
			funcs = append(funcs, fn)
		}
	}
	return p.Sorted(funcs)
}
