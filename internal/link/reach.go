package link

import (
	"slices"
	"sync"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
)

// Reach is what the call graph shows of a function, with all that it may call.
type Reach struct {
	// Acts means that it may use a store, a service, a queue or a request, or
	// call code of the program's that is not in view. The rest is then not worked out.
	Acts bool
	// Mints means that it may use a source of fresh values.
	Mints bool
	// Recurs means that it may call itself.
	Recurs bool
}

// ReachOf does not count the functions that fn is handed: they count for whoever makes them.
func (p *Program) ReachOf(fn *ir.Func) Reach {
	return p.reaches.Get(fn, func() Reach {
		s := &p.reachSearch
		s.Lock()
		defer s.Unlock()
		if _, isKnown := p.reaches.Load(fn); !isKnown {
			s.Program, s.open, s.places = p, nil, map[*ir.Func]int{}
			if _, found := s.visit(fn); found.Acts {
				s.close(0, Reach{Acts: true}) // every open function leads to the one that acts
			}
		}
		found, _ := p.reaches.Load(fn)
		return found
	})
}

// reachSearch is Tarjan's search for cycles. It stops at the first function that acts.
type reachSearch struct {
	sync.Mutex
	*Program
	// open lists the functions whose cycle is not complete, and places holds the index of each.
	open   []*ir.Func
	places map[*ir.Func]int
}

// visit returns the earliest open function that fn leads back to.
func (s *reachSearch) visit(fn *ir.Func) (earliest int, found Reach) {
	place := len(s.open)
	s.open, s.places[fn], earliest = append(s.open, fn), place, place
	callees, found := s.directReach(fn)
	for i := 0; i < len(callees) && !found.Acts; i++ {
		below, isClosed := s.reaches.Load(callees[i])
		at, isOpen := s.places[callees[i]]
		if !isClosed && !isOpen {
			at, below = s.visit(callees[i])
		}
		if !isClosed && at <= place {
			earliest, found.Recurs = min(earliest, at), true
		}
		found.Acts, found.Mints = below.Acts, found.Mints || below.Mints
	}
	if earliest == place && !found.Acts {
		s.close(place, found)
	}
	return earliest, found
}

func (s *reachSearch) close(from int, found Reach) {
	for _, fn := range s.open[from:] {
		s.reaches.Get(fn, func() Reach { return found })
	}
	s.open = s.open[:from]
}

// directReach lists the functions that fn calls or makes, and says what it does itself.
func (p *Program) directReach(fn *ir.Func) (callees []*ir.Func, own Reach) {
	own.Acts = p.TakesRequest(fn)
	note := func(entry *catalog.Function) {
		if entry != nil {
			own.Acts, own.Mints = own.Acts || entry.Acts(), own.Mints || entry.Does == catalog.Fresh
		}
	}
	add := func(member ir.Member) {
		if note(p.Library(member)); p.funcs[member.ID()] != nil {
			callees = append(callees, p.funcs[member.ID()])
		}
	}
	for _, c := range fn.Consts {
		if c.Kind == ir.FuncRef {
			add(ir.Member{Name: fn.Text(c.Text)})
		}
	}
	for i := 0; i < len(fn.Code) && !own.Acts; i++ {
		site := Site{fn, &fn.Code[i]}
		switch op := site.Instr.Op; {
		case op == ir.Invoke || op == ir.Bind && site.Member().Owner != "":
			targets := p.Targets(site)
			callees, own.Acts = append(callees, targets...), len(targets) == 0 && p.Own(site.Member().Owner)
			note(p.Library(site.Member()))
			note(p.BySignature(site.Member()))
		case op == ir.Call || op == ir.Closure || op == ir.Bind || op == ir.FieldAddr:
			add(site.Member())
		case site.Instr.Sends():
			own.Acts = true
		case op == ir.CallValue && !callsParameter(site):
			for _, f := range p.Behaviour(Node{Func: fn, Operand: site.Args()[0]}).Funcs {
				add(f.Member)
			}
		}
	}
	return callees, own
}

// callsParameter reports whether a call is of a function that the caller was handed.
func callsParameter(call Site) bool {
	source := holder(call.Func, call.Args()[0])
	return source >= 0 && int(source) < len(call.Func.Params)
}

// IsAlgorithm recognises recursion over the program's own data structures that
// does nothing else, as in a parser or an interpreter. Recursion that makes an ID,
// a handler or a verdict on an error is not one, since those results are needed.
func (p *Program) IsAlgorithm(fn *ir.Func) bool {
	return p.algorithms.Get(fn, func() bool {
		has := func(types []ir.Text, test func(ir.Type) bool) bool {
			return slices.ContainsFunc(types, func(t ir.Text) bool { return test(fn.Type(t)) })
		}
		isStructure := func(t ir.Type) bool {
			held := p.Underlying(t.Base()).Elem().Base()
			return held == ir.AnyType || p.Own(held) && p.Decl(held) != nil && !p.Underlying(held).IsBasic()
		}
		isCode := func(t ir.Type) bool { return p.Underlying(t) == ir.FuncType || p.HandlerMethod(t) != nil }
		isText := func(t ir.Type) bool { return p.Underlying(t) == ir.StringType }
		if !has(slices.Concat(fn.Params, fn.Captured, fn.Results), isStructure) || has(fn.Params, p.IsError) || has(fn.Results, isCode) {
			return false
		}
		reach := p.ReachOf(fn)
		return reach.Recurs && (!reach.Mints || !has(fn.Results, isText))
	})
}
