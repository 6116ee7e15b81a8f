package engine

import (
	"strings"

	"github.com/idemlint/idemlint/internal/ir"
)

// usage finds the functions that a program may run. A method counts once it is
// called by name, or once its type is put in an interface and something can call
// the method through it.
type usage struct {
	funcs      map[string]*ir.Func
	methods    map[string][]ir.Method // by type
	interfaces map[string]bool        // those that the program declares

	used    map[string]bool
	queue   []*ir.Func
	invoked map[string]bool     // the names of the methods called through interfaces
	waiting map[string][]string // for any other name, the methods that such a call would reach
}

// unusedShared returns the IDs of the functions in shared packages
// that no other package, and no initialiser, leads to.
func unusedShared(pkgs []*ir.Package, shared func(importPath string) bool) map[string]bool {
	u := newUsage(pkgs)
	for _, pkg := range pkgs {
		for _, fn := range pkg.Funcs {
			if name, _, _ := strings.Cut(fn.ID, "#"); !shared(pkg.Path) || name == pkg.Path+".init" {
				u.use(fn.ID)
			}
		}
	}
	for i := 0; i < len(u.queue); i++ {
		u.scan(u.queue[i])
	}

	unused := map[string]bool{}
	for id := range u.funcs {
		unused[id] = !u.used[id]
	}
	return unused
}

func newUsage(pkgs []*ir.Package) *usage {
	u := &usage{
		funcs: map[string]*ir.Func{}, methods: map[string][]ir.Method{}, interfaces: map[string]bool{},
		used: map[string]bool{}, invoked: map[string]bool{}, waiting: map[string][]string{},
	}
	for _, pkg := range pkgs {
		for _, fn := range pkg.Funcs {
			u.funcs[fn.ID] = fn
		}
		for _, t := range pkg.Types {
			name := string(t.Name)
			u.methods[name] = t.Methods
			if t.Interface && strings.HasPrefix(name, pkg.Path+".") {
				u.interfaces[name] = true
			}
		}
	}
	return u
}

func (u *usage) use(id string) {
	if fn := u.funcs[id]; fn != nil && !u.used[id] {
		u.used[id] = true
		u.queue = append(u.queue, fn)
	}
}

func (u *usage) scan(fn *ir.Func) {
	for _, c := range fn.Consts {
		if c.Kind == ir.FuncRef {
			u.takeAsValue(fn.Text(c.Text))
		}
	}
	for _, in := range fn.Code {
		switch {
		case in.Op == ir.Invoke, in.Op == ir.Bind && in.Owner != 0:
			u.invoke(fn.Text(in.Name))
		case in.Op == ir.Call, in.Op == ir.Bind, in.Op == ir.Closure:
			u.use(fn.Text(in.Name))
		case in.Op == ir.Box:
			u.box(fn.Text(in.Owner), !u.interfaces[fn.Text(in.Type)])
		}
	}
}

// takeAsValue also counts the function's results as boxed: a container may call
// it by reflection, and hand them to whoever asks for an interface.
func (u *usage) takeAsValue(id string) {
	u.use(id)
	if fn := u.funcs[id]; fn != nil {
		for _, result := range fn.Results {
			u.box(fn.Text(result), true)
		}
	}
}

// box puts a type in an interface. A library that is given one may call any method.
func (u *usage) box(typeName string, forLibrary bool) {
	for _, m := range u.methods[strings.TrimPrefix(typeName, "*")] {
		if forLibrary || u.invoked[m.Name] {
			u.use(m.Target)
		} else {
			u.waiting[m.Name] = append(u.waiting[m.Name], m.Target)
		}
	}
}

func (u *usage) invoke(name string) {
	u.invoked[name] = true
	for _, id := range u.waiting[name] {
		u.use(id)
	}
	delete(u.waiting, name)
}
