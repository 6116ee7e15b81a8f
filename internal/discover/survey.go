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
	direct   []*ir.Func
	reaching map[*ir.Func]bool
	// above holds the answers of standAbove.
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
		s.listers[create] = s.newListers(s.mayCall(func(read string) bool { return outbound.Lists(read, create) }, create))
	}
	return s.listers[create]
}

func (s *survey) newListers(direct []*ir.Func) *listers {
	return &listers{direct: direct, reaching: s.Reaching(direct), above: map[*ir.Func]bool{}}
}

func (s *survey) MayList(fn *ir.Func, create string) bool { return s.listersOf(create).reaching[fn] }

func (s *survey) CallersMayList(fn *ir.Func, create string, searched map[*ir.Func]bool) bool {
	l := s.listersOf(create)
	// A create that is written by hand spells the path of its list, and so looks like one itself.
	if l.reaching[fn] {
		l = s.newListers(slices.DeleteFunc(slices.Clone(l.direct), func(lister *ir.Func) bool { return lister == fn || searched[lister] }))
	}
	return s.standAbove(l, fn)
}

// standAbove reports whether a function that may list lies on every way to another.
func (s *survey) standAbove(l *listers, fn *ir.Func) bool {
	if answer, ok := l.above[fn]; ok || len(l.reaching) == 0 {
		return answer
	}
	l.above[fn] = false // a cycle of calls adds no lookup
	lacksList := func(caller *ir.Func) bool { return !l.reaching[caller] && !s.standAbove(l, caller) }
	l.above[fn] = len(s.Callers(fn)) > 0 && !slices.ContainsFunc(s.Callers(fn), lacksList)
	return l.above[fn]
}
