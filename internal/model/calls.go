package model

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/trace"
)

// Calls are judged from the inside out. The function that makes a call is
// traced alone. If the verdict rests on its parameters, each caller is traced in
// turn, and so on up, so that most of a program is never traced at all.

// Helpers beside the way to a call are followed in full for callSteps
// instructions, and after that callDepth calls deep.
const (
	callSteps = 10_000
	callDepth = 6
)

// way is a chain of call sites that ends in an operation.
type way struct {
	site *ir.Instr
	rest *way
}

type callSearch struct {
	*Model
	ways   map[way]*way
	judged map[*way][]*Call
	// pending holds the functions to trace, and undecided those that left a verdict to their callers.
	pending, undecided map[*ir.Func]bool
	// extended holds the ways that some caller's trace went on from.
	extended map[*way]bool
	open     []*Call
	// byHand means that the program writes requests of its own that may matter.
	byHand bool
	// keyHeader means that the program names the Idempotency-Key header.
	keyHeader bool
}

func (m *Model) findCalls() {
	s := &callSearch{
		Model: m, ways: map[way]*way{}, judged: map[*way][]*Call{},
		pending: map[*ir.Func]bool{}, undecided: map[*ir.Func]bool{}, extended: map[*way]bool{},
	}
	seeds := s.seeds()
	for _, fn := range seeds {
		s.pending[fn] = true
	}
	for _, fn := range m.CalleesFirst(seeds) {
		if s.pending[fn] {
			m.Contain(fn, "the search for calls", func() { s.visit(fn) })
		}
	}
	for _, call := range s.open {
		if !s.extended[call.way] && !m.Open {
			s.settle(call)
		}
	}
}

func (s *callSearch) seeds() []*ir.Func {
	seeds := s.Users(func(f *catalog.Function) bool {
		return f.Does == catalog.Calls && !strings.HasPrefix(f.Call, "GET ") || f.Does == catalog.CardData ||
			(f.Does == catalog.Mail || f.Does == catalog.Effect) && f.Key != ""
	})
	s.keyHeader = len(s.Mentioning(func(text string) bool { return strings.EqualFold(text, "Idempotency-Key") })) > 0
	s.byHand = s.keyHeader || len(s.Mentioning(func(text string) bool {
		return slices.ContainsFunc(s.Catalog.Providers(), func(p *catalog.Provider) bool { return link.NamesHost(text, p) })
	})) > 0
	if s.byHand {
		seeds = append(seeds, s.Doing(catalog.Send)...)
	}
	return s.Sorted(append(seeds, s.claimSeeds()...))
}

func (s *callSearch) visit(fn *ir.Func) {
	options := trace.Options{Focus: func(fn *ir.Func) bool { return s.undecided[fn] }, SideDepth: callDepth, SideSteps: callSteps}
	t := s.run(fn, options)
	if t == nil {
		return
	}
	calls := s.judgeAll(t)
	if s.takesRequest(fn) && slices.ContainsFunc(calls, needsMiddleware) {
		if routes := s.routesThrough(fn); len(routes) > 0 {
			s.visitRoutes(fn, routes, options, calls)
			return
		}
	}
	s.record(fn, calls)
}

// visitRoutes judges a handler's calls again behind each route's middleware.
func (s *callSearch) visitRoutes(fn *ir.Func, routes []*trace.Route, options trace.Options, alone []*Call) {
	s.record(fn, slices.DeleteFunc(alone, needsMiddleware))
	for _, route := range routes {
		options.Route = route
		options.Focus = func(fn *ir.Func) bool { return s.undecided[fn] || s.takesRequest(fn) }
		if t := s.run(fn, options); t != nil && (!s.Open || !t.Guessed) {
			for _, call := range s.judgeAll(t) {
				if call.Place.Frame.Func == fn || call.inner != nil {
					s.settle(call)
				}
			}
		}
	}
}

// judgeAll judges the operations of a trace that no function further in has settled.
func (s *callSearch) judgeAll(t *trace.Trace) (calls []*Call) {
	j := &judge{Model: s.Model, Trace: t}
	for _, op := range t.Ops {
		if !j.concerns(op, s.byHand) {
			continue
		}
		call := &Call{Op: op, Root: t.Root}
		if !s.follow(call) || !t.Possible(op.When, nil) {
			continue
		}
		j.judge(call)
		s.noteReturnURLs(call)
		j.conclude(call)
		calls = append(calls, call)
	}
	return calls
}

// follow links a call to its judgement one function further in, and reports
// whether there is anything left to decide.
func (s *callSearch) follow(call *Call) bool {
	path := call.Place.Path()
	var judgedBelow bool
	for _, place := range slices.Backward(path) {
		if inner := s.judged[call.way]; len(inner) > 0 {
			i := slices.IndexFunc(inner, func(c *Call) bool { return c.open })
			if i < 0 {
				return false
			}
			s.extended[call.way], call.inner, judgedBelow = true, inner[i], true
		}
		key := way{site: place.Instr, rest: call.way}
		if s.ways[key] == nil {
			s.ways[key] = &key
		}
		call.way = s.ways[key]
	}
	// An operation in a callee that was never judged alone, such as an SDK method
	// passed as a value, is judged here; a claim in one was of no interest.
	return judgedBelow || len(path) == 1 || call.Kind != trace.StoreAccess || !s.pending[call.Place.Frame.Func]
}

func (s *callSearch) record(fn *ir.Func, calls []*Call) {
	isTop := s.servesRequests(fn) && len(s.DirectCallers(fn)) == 0
	for _, call := range calls {
		s.judged[call.way] = append(s.judged[call.way], call)
		if call.open = call.open || call.Defect != Sound && fn.Generated(); !call.open || isTop && !s.Open && !strings.Contains(fn.ID, "$") {
			call.open = false
			s.settle(call)
			continue
		}
		s.open, s.undecided[fn] = append(s.open, call), true
		if call.Kind == trace.StoreAccess && call.Place.Frame.Depth >= maxClaimClimb {
			continue
		}
		for _, caller := range s.Callers(fn) {
			s.pending[caller] = true
		}
	}
}

// settle makes a judgement final. The finding sits in the innermost
// hand-written function that already showed the defect.
func (s *callSearch) settle(call *Call) {
	first := call
	for inner := call.inner; inner != nil; inner = inner.inner {
		if inner.Defect == call.Defect && !inner.Root.Generated() && !inner.provisional {
			first = inner
		}
	}
	path := first.Place.Path()
	call.At = within(path, max(slices.IndexFunc(path, func(p trace.Place) bool { return p.Frame.Func == first.Root }), 0))
	if call.Defect == Fresh {
		call.At = meeting(call.Mint.Place, call.Place)
		s.weighMint(call)
	}
	call.Repair, call.MetadataKey = first.Repair, first.MetadataKey
	call.SendsHeader = call.SendsHeader || call.Defect == Unguarded && s.keyHeader && !slices.ContainsFunc(s.Catalog.Providers(), func(p *catalog.Provider) bool { return p.KeyHeader != "" && s.Uses(nil, p) })
	if call.Kind == trace.ProviderCall && call.Call.Class != catalog.Reads || call.Defect != Sound {
		s.Calls = append(s.Calls, call)
	}
}

// meeting is the call towards an operation in the innermost hand-written function that also holds its cause.
func meeting(cause, op trace.Place) trace.Place {
	causes, path := cause.Path(), op.Path()
	best := 0
	for i, p := range path {
		if slices.ContainsFunc(causes, func(c trace.Place) bool { return c.Frame == p.Frame }) && !p.Frame.Func.Generated() {
			best = i
		}
	}
	if path[best].Frame.Middleware {
		return BlamedPlace(op)
	}
	return within(path, best)
}

func needsMiddleware(c *Call) bool { return c.needsMiddleware }
