package discover

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/outbound"
)

// survey implements outbound.Survey from the call graph alone. It is for one goroutine.
type survey struct {
	*Model
	creates map[string]bool
	listers map[string]*listers
}

// listers holds the functions that may list one kind of object.
type listers struct {
	reaching map[*ir.Func]bool
	// above remembers whether one of them lies on every way to a function.
	above map[*ir.Func]bool
}

func newSurvey(m *Model) *survey {
	return &survey{Model: m, creates: map[string]bool{}, listers: map[string]*listers{}}
}

// mayCall lists the functions that make a wanted call through an SDK, or spell the path of another call by hand.
func (s *survey) mayCall(wanted func(call string) bool, like string) []*ir.Func {
	_, path, _ := strings.Cut(like, " ")
	end := path[strings.LastIndexByte(path, '/'):]
	return slices.Concat(
		s.Users(func(f *catalog.Function) bool { return f.Does == catalog.Calls && wanted(f.Call) }),
		slices.DeleteFunc(s.Mentioning(func(text string) bool { return strings.Contains(text, end) }), func(fn *ir.Func) bool {
			return !slices.ContainsFunc(fn.Package.Strings, s.AddressesProvider)
		}),
	)
}

func (s *survey) MayCreate(call string) bool {
	if _, ok := s.creates[call]; !ok {
		s.creates[call] = len(s.mayCall(func(other string) bool { return other == call }, call)) > 0
	}
	return s.creates[call]
}

func (s *survey) listersOf(create string) *listers {
	if s.listers[create] == nil {
		direct := s.mayCall(func(read string) bool { return outbound.Lists(read, create) }, create)
		s.listers[create] = &listers{reaching: s.Reaching(direct), above: map[*ir.Func]bool{}}
	}
	return s.listers[create]
}

func (s *survey) MayList(fn *ir.Func, create string) bool { return s.listersOf(create).reaching[fn] }

func (s *survey) CallersMayList(fn *ir.Func, create string) bool {
	l := s.listersOf(create)
	if answer, ok := l.above[fn]; ok || len(l.reaching) == 0 {
		return answer
	}
	l.above[fn] = false // a cycle of calls adds no lookup
	lacksList := func(caller *ir.Func) bool { return !l.reaching[caller] && !s.CallersMayList(caller, create) }
	l.above[fn] = len(s.Callers(fn)) > 0 && !slices.ContainsFunc(s.Callers(fn), lacksList)
	return l.above[fn]
}
