package link

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
)

// index is what one pass over all the code gathers.
type index struct {
	// uses holds the calls of each function and interface method, and the
	// selections of each field that the catalog knows.
	uses map[Member][]Site
	// references holds the functions that take each function as a value.
	references map[string][]*ir.Func
	closures   map[string]Site
	// stores holds what is put in each field and variable, or in a map, slice or
	// channel that it holds.
	stores     map[Node][]Node
	receivers  map[Node][]*ir.Func // of the channel in each field and variable
	valueCalls []Site
	boxed      map[string][]string // interface to the concrete types put in it
	byMethod   map[string][]string // method name to the concrete types that have it
	invoked    map[string][]string // method name to the interfaces it is called on
	order      map[*ir.Func]int
}

func (p *Program) buildIndex() {
	p.index = index{
		uses:       map[Member][]Site{},
		references: map[string][]*ir.Func{},
		closures:   map[string]Site{},
		stores:     map[Node][]Node{},
		receivers:  map[Node][]*ir.Func{},
		boxed:      map[string][]string{},
		byMethod:   map[string][]string{},
		invoked:    map[string][]string{},
		order:      make(map[*ir.Func]int, len(p.Funcs)),
	}
	for _, pkg := range p.Packages {
		for _, t := range pkg.Types {
			for _, m := range t.Methods {
				if !t.Interface && p.types[t.Name] == t {
					p.byMethod[m.Name] = append(p.byMethod[m.Name], t.Name)
				}
			}
		}
	}
	for i, fn := range p.Funcs {
		p.order[fn] = i
		for _, c := range fn.Consts {
			if c.Kind == ir.FuncRef {
				p.references[fn.Text(c.Text)] = append(p.references[fn.Text(c.Text)], fn)
			}
		}
		for j := range fn.Code {
			p.indexSite(Site{fn, &fn.Code[j]})
		}
	}
}

func (p *Program) indexSite(s Site) {
	switch fn, in := s.Func, s.Instr; in.Op {
	case ir.Call, ir.Invoke, ir.Bind:
		p.addUse(s)
	case ir.Closure:
		p.closures[fn.Text(in.Name)] = s
		p.references[fn.Text(in.Name)] = append(p.references[fn.Text(in.Name)], fn)
	case ir.CallValue:
		p.valueCalls = append(p.valueCalls, s)
	case ir.Receive, ir.Select:
		for _, channel := range s.Args() {
			if home, ok := sharedHome(fn, channel); ok && !slices.Contains(p.receivers[home], fn) {
				p.receivers[home] = append(p.receivers[home], fn)
			}
		}
	case ir.Box:
		if to, from := fn.Text(in.Type), fn.Text(in.Owner); to != "any" && !slices.Contains(p.boxed[to], from) {
			p.boxed[to] = append(p.boxed[to], from)
		}
	case ir.Store, ir.MapUpdate, ir.Send:
		args := s.Args()
		if def := fn.Def(args[0]); def != nil && def.Op == ir.FieldAddr && p.Library(Site{fn, def}.Member()) != nil {
			p.addUse(Site{fn, def})
		}
		if home, ok := sharedHome(fn, args[0]); ok {
			p.stores[home] = append(p.stores[home], Node{Func: fn, Operand: args[len(args)-1]})
		}
	}
}

func (p *Program) addUse(s Site) {
	member := s.Member()
	sites := p.uses[member]
	if sites == nil && member.Owner != "" {
		p.invoked[member.Name] = append(p.invoked[member.Name], member.Owner)
	}
	p.uses[member] = append(sites, s)
}

// holder follows an address or container back to where it is kept.
func holder(fn *ir.Func, o ir.Operand) ir.Operand {
	for {
		def := fn.Def(o)
		if def == nil || def.Op != ir.Load && def.Op != ir.IndexAddr && def.Op != ir.Slice && def.Op != ir.Index {
			return o
		}
		o = fn.Args(def)[0]
	}
}

// sharedHome returns the field or package-level variable that keeps o.
func sharedHome(fn *ir.Func, o ir.Operand) (Node, bool) {
	if o = holder(fn, o); o < 0 {
		c := fn.Consts[^o]
		return Node{Member: Member{Name: fn.Text(c.Text)}}, c.Kind == ir.GlobalAddr
	}
	if def := fn.Def(o); def != nil && (def.Op == ir.FieldAddr || def.Op == ir.FieldOf) {
		return Node{Member: Site{fn, def}.Member()}, true
	}
	return Node{}, false
}

// Receivers lists the functions that receive from the channel in a field or variable.
func (p *Program) Receivers(home Node) []*ir.Func { return p.receivers[home] }

// Sorted puts functions in program order and drops repeats.
func (p *Program) Sorted(funcs []*ir.Func) []*ir.Func {
	slices.SortFunc(funcs, func(a, b *ir.Func) int { return cmp.Compare(p.order[a], p.order[b]) })
	return slices.Compact(funcs)
}

// Users lists the functions that use a catalogued function or field.
func (p *Program) Users(wanted func(*catalog.Function) bool) (users []*ir.Func) {
	matches := func(f *catalog.Function) bool { return f != nil && wanted(f) }
	for member, sites := range p.uses {
		if matches(p.Library(member)) || member.Owner != "" && matches(p.BySignature(member)) {
			for _, s := range sites {
				users = append(users, s.Func)
				if s.Instr.Op == ir.Bind {
					users = append(users, p.callersOfValue(member.ID())...)
				}
			}
		}
	}
	for id, referrers := range p.references {
		if matches(p.Library(Member{Name: id})) {
			users = slices.Concat(users, referrers, p.callersOfValue(id))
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

// ParamMeaning returns the first of a function's parameter types that has a meaning.
func (p *Program) ParamMeaning(fn *ir.Func, meaning catalog.Meaning) *catalog.Type {
	for _, param := range fn.Params {
		if t := p.Meaning(fn.Text(param)); t != nil && t.Is == meaning {
			return t
		}
	}
	return nil
}

// Declaring lists the functions that the catalog itself gives a role.
func (p *Program) Declaring(role catalog.Role) (funcs []*ir.Func) {
	for _, fn := range p.Funcs {
		if len(p.Catalog.OwnNames()) == 0 {
			break
		}
		if f := p.Library(Member{Name: fn.ID}); f != nil && f.Does == role {
			funcs = append(funcs, fn)
		}
	}
	return funcs
}

// Mentioning lists the functions that hold a string constant which matches.
func (p *Program) Mentioning(matches func(string) bool) (funcs []*ir.Func) {
	for _, pkg := range p.Packages {
		if !slices.ContainsFunc(pkg.Strings, matches) {
			continue
		}
		for _, fn := range pkg.Funcs {
			if slices.ContainsFunc(fn.Consts, func(c ir.Const) bool { return c.Kind == ir.String && matches(fn.Text(c.Text)) }) {
				funcs = append(funcs, fn)
			}
		}
	}
	return funcs
}
