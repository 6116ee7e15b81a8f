package link

import (
	"slices"
	"sync"

	"github.com/idemlint/idemlint/internal/ir"
)

// index is what one pass over all the code gathers.
type index struct {
	// uses holds the calls of each function and interface method, and the
	// selections of each field that the catalog knows.
	uses map[ir.Member][]Site
	// references holds the functions that take each function as a value.
	references map[string][]*ir.Func
	closures   map[string]Site
	// stores holds what is put in each field and variable, or in a map, slice or
	// channel that it holds.
	stores map[ir.Member][]Node
	// mapWrites holds the writes to the map in each field and variable, apart from those of its literal.
	mapWrites map[ir.Member][]Site
	// writesToParams lists the writes of code to a map that is a parameter, and filledByHelpers holds what they put in each local one.
	writesToParams  []Site
	filledByHelpers map[Node][]Node
	// receives lists the channels that are received from.
	receives    []Node
	valueCalls  []Site
	texts       []text
	boxed       map[ir.Type][]ir.Type // interface to the concrete types put in it
	byMethod    map[string][]ir.Type  // method name to the concrete types that have it
	invoked     map[string][]ir.Type  // method name to the interfaces it is called on
	order       map[*ir.Func]int
	typedInputs map[ir.Type]bool
	taken       func() []*ir.Func
}

// text is a string constant of a function.
type text struct {
	text string
	fn   *ir.Func
}

func (p *Program) buildIndex() {
	p.index = index{
		uses:            make(map[ir.Member][]Site, len(p.Funcs)),
		references:      map[string][]*ir.Func{},
		closures:        map[string]Site{},
		stores:          make(map[ir.Member][]Node, len(p.Funcs)),
		mapWrites:       map[ir.Member][]Site{},
		filledByHelpers: map[Node][]Node{},
		boxed:           map[ir.Type][]ir.Type{},
		byMethod:        map[string][]ir.Type{},
		invoked:         map[string][]ir.Type{},
		order:           make(map[*ir.Func]int, len(p.Funcs)),
		typedInputs:     map[ir.Type]bool{},
		taken:           sync.OnceValue(p.findTaken),
	}
	for _, pkg := range p.Packages {
		for _, t := range pkg.Types {
			if t.Interface || p.types[t.Name] != t {
				continue
			}
			for _, m := range t.Methods {
				p.byMethod[m.Name] = append(p.byMethod[m.Name], t.Name)
			}
		}
	}
	for i, fn := range p.Funcs {
		p.order[fn] = i
		for _, c := range fn.Consts {
			switch c.Kind {
			case ir.FuncRef:
				p.references[fn.Text(c.Text)] = append(p.references[fn.Text(c.Text)], fn)
			case ir.String:
				p.texts = append(p.texts, text{fn.Text(c.Text), fn})
			}
		}
		for j := range fn.Code {
			p.indexSite(Site{fn, &fn.Code[j]})
		}
	}
	for _, write := range p.writesToParams {
		p.indexForCallers(write, holder(write.Func, write.Args()[0]), write.Func, map[*ir.Func]bool{})
	}
	for member, stored := range p.stores {
		if member.Owner != "" && p.Library(member) != nil {
			for _, value := range stored {
				p.uses[member] = append(p.uses[member], Site{value.Func, &ir.Instr{Op: ir.Store}})
			}
		}
	}
}

func (p *Program) indexSite(s Site) {
	switch fn, in := s.Func, s.Instr; in.Op {
	case ir.Call, ir.Invoke, ir.Bind:
		if p.addUse(s); in.Op == ir.Call && in.Owner != 0 {
			p.noteTypedInput(s)
		}
	case ir.Closure:
		p.closures[fn.Text(in.Name)] = s
		p.references[fn.Text(in.Name)] = append(p.references[fn.Text(in.Name)], fn)
	case ir.CallValue:
		p.valueCalls = append(p.valueCalls, s)
	case ir.Receive, ir.Select:
		for _, channel := range s.Args()[:in.Receives()] {
			p.receives = append(p.receives, Node{Func: fn, Operand: channel})
		}
	case ir.Box:
		if to := fn.Type(in.Type); to != ir.AnyType {
			p.boxed[to] = appendNew(p.boxed[to], fn.Type(in.Owner))
		}
	case ir.Store, ir.MapUpdate, ir.Send:
		args := s.Args()
		if home, ok := sharedHome(fn, args[0]); ok {
			p.stores[home] = append(p.stores[home], Node{Func: fn, Operand: args[len(args)-1]})
			if in.Op == ir.MapUpdate {
				p.mapWrites[home] = append(p.mapWrites[home], s)
			}
		} else if in.Op == ir.MapUpdate && isParam(fn, holder(fn, args[0])) && p.holdsCode(fn.Type(fn.Params[holder(fn, args[0])])) {
			p.writesToParams = append(p.writesToParams, s)
		}
	}
}

func isParam(fn *ir.Func, o ir.Operand) bool { return o >= 0 && int(o) < len(fn.Params) }

func (p *Program) holdsCode(container ir.Type) bool {
	held := p.Underlying(container.Deref()).Elem()
	return p.Underlying(held) == ir.FuncType || held != ir.AnyType && p.IsInterface(held)
}

// indexForCallers counts a write to the map in one of fn's parameters as a write to each map that is passed there.
func (p *Program) indexForCallers(write Site, param ir.Operand, fn *ir.Func, seen map[*ir.Func]bool) {
	seen[fn] = true
	value := Node{Func: write.Func, Operand: write.Args()[2]}
	for _, call := range p.uses[ir.Member{Name: fn.ID}] {
		if int(param) >= len(call.Args()) {
			continue
		}
		passed := holder(call.Func, call.Args()[param])
		switch home, isShared := sharedHome(call.Func, passed); {
		case isShared:
			p.stores[home], p.mapWrites[home] = appendNew(p.stores[home], value), appendNew(p.mapWrites[home], write)
		case isParam(call.Func, passed) && !seen[call.Func]:
			p.indexForCallers(write, passed, call.Func, seen)
		default:
			local := Node{Func: call.Func, Operand: passed}
			p.filledByHelpers[local] = appendNew(p.filledByHelpers[local], value)
		}
	}
}

func appendNew[T comparable](items []T, more ...T) []T {
	for _, item := range more {
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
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
	for def := fn.Def(o); def != nil; def = fn.Def(o) {
		switch def.Op {
		case ir.Load, ir.IndexAddr, ir.Slice, ir.Index:
			o = fn.Args(def)[0]
		default:
			return o
		}
	}
	return o
}

// sharedHome returns the field or package-level variable that keeps o.
func sharedHome(fn *ir.Func, o ir.Operand) (ir.Member, bool) {
	if o = holder(fn, o); o < 0 {
		c := fn.Consts[^o]
		return ir.Member{Name: fn.Text(c.Text)}, c.Kind == ir.GlobalAddr
	}
	if def := fn.Def(o); def != nil && (def.Op == ir.FieldAddr || def.Op == ir.FieldOf) {
		return Site{fn, def}.Member(), true
	}
	return ir.Member{}, false
}
