package link

import (
	"sync"

	"github.com/idemlint/idemlint/internal/ir"
)

// cycleSearch is Tarjan's search over the calls that name their function. It looks at each function once, on demand.
type cycleSearch struct {
	sync.Mutex
	// cycles gives each finished function the first one of its cycle.
	cycles map[*ir.Func]*ir.Func
	// open lists the functions whose cycle is not complete, and places holds the index of each.
	open   []*ir.Func
	places map[*ir.Func]int
}

// CallsBack reports whether a function that another calls by name leads back to it by such calls.
func (p *Program) CallsBack(callee, caller *ir.Func) bool {
	s := &p.cycleSearch
	s.Lock()
	defer s.Unlock()
	if s.cycles == nil {
		s.cycles, s.places = map[*ir.Func]*ir.Func{}, map[*ir.Func]int{}
	}
	if s.cycles[caller] == nil {
		s.visit(p, caller)
	}
	return s.cycles[callee] == s.cycles[caller]
}

// visit returns the earliest open function that fn leads back to.
func (s *cycleSearch) visit(p *Program, fn *ir.Func) (earliest int) {
	place := len(s.open)
	s.open, s.places[fn], earliest = append(s.open, fn), place, place
	for i := range fn.Code {
		if fn.Code[i].Op != ir.Call {
			continue
		}
		callee := p.funcs[fn.Text(fn.Code[i].Name)]
		if callee == nil || s.cycles[callee] != nil {
			continue
		}
		at, isOpen := s.places[callee]
		if !isOpen {
			at = s.visit(p, callee)
		}
		earliest = min(earliest, at)
	}
	if earliest == place {
		for _, member := range s.open[place:] {
			s.cycles[member] = fn
			delete(s.places, member)
		}
		s.open = s.open[:place]
	}
	return earliest
}
