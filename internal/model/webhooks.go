package model

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/trace"
)

// webhookSearch climbs from the code that verifies or decodes an event to the
// handlers that reach it.
type webhookSearch struct {
	*Model
	seen   map[*ir.Func]bool
	served map[*trace.Route]bool
}

func (m *Model) findWebhooks() {
	s := &webhookSearch{m, map[*ir.Func]bool{}, map[*trace.Route]bool{}}
	for _, fn := range m.Declaring(catalog.Webhook) {
		s.seen[fn] = true
		if t := m.run(fn, trace.Options{Mode: trace.Delivery}); t != nil {
			e := m.newEntry(t, m.Catalog.Provider(m.Library(link.Member{Name: fn.ID}).Provider), "")
			m.Webhooks = append(m.Webhooks, e)
		}
	}
	for _, fn := range m.webhookSeeds() {
		m.Contain(fn, "the search for webhooks", func() { s.climb(fn) })
	}
	if len(m.Doing(catalog.Verifier)) > 0 {
		for _, route := range m.routes().routes {
			if !route.Mounts && m.handlerOf(route) != nil && slices.ContainsFunc(route.Nested(), func(r *trace.Route) bool { return r.Verifies }) {
				s.serve(route)
			}
		}
	}
	// A function that a handler calls is part of that handler, however it was found.
	all := slices.Clone(m.Webhooks)
	m.Webhooks = slices.DeleteFunc(m.Webhooks, func(e *Entry) bool {
		return e.Route == nil && slices.ContainsFunc(all, func(outer *Entry) bool {
			return outer.Root != e.Root && outer.Provider == e.Provider && outer.Entered(e.Root) && !e.Entered(outer.Root)
		})
	})
}

func (m *Model) webhookSeeds() []*ir.Func {
	seeds := m.Users(func(f *catalog.Function) bool {
		return f.Does == catalog.Verify || f.Does == catalog.Decode && f.Provider != ""
	})
	seeds = append(seeds, m.Mentioning(func(s string) bool { return m.Catalog.ProviderSigning(s) != nil })...)
	isEvent := map[string]bool{}
	for _, fn := range m.Doing(catalog.Decode) {
		for i := range fn.Code {
			if in := &fn.Code[i]; in.Op == ir.Box && strings.HasPrefix(fn.Text(in.Owner), "*") {
				typ := strings.TrimLeft(fn.Text(in.Owner), "*")
				if _, ok := isEvent[typ]; !ok {
					isEvent[typ] = m.EventProvider(typ) != nil
				}
				if isEvent[typ] {
					seeds = append(seeds, fn)
				}
			}
		}
	}
	return m.Sorted(seeds)
}

func (s *webhookSearch) climb(fn *ir.Func) {
	if s.seen[fn] {
		return
	}
	s.seen[fn] = true
	if routes := s.routesThrough(fn); len(routes) > 0 && s.takesRequest(fn) {
		found := false
		for _, route := range routes {
			found = s.serve(route) || found
		}
		if found || s.handlerOf(routes[0]) == fn {
			return
		}
	}
	callers := s.DirectCallers(fn)
	if returnsData(fn) && !s.servesRequests(fn) || strings.Contains(fn.ID, "$") && !s.takesRequest(fn) && !s.verifies(fn) {
		callers = s.Callers(fn)
	}
	if len(callers) > 0 && s.takesRequest(fn) && len(fn.Results) == 0 && s.verifies(fn) {
		callers = nil // it is the handler, and a hand-written router calls it
	}
	callers = slices.DeleteFunc(slices.Clone(callers), func(caller *ir.Func) bool { return caller.Generated() && s.servesRequests(fn) })
	before := len(s.Webhooks)
	for _, caller := range callers {
		s.climb(caller)
	}
	covered := slices.ContainsFunc(s.Webhooks, func(e *Entry) bool { return e.Entered(fn) })
	if !covered && len(s.Webhooks) == before && (len(s.DirectCallers(fn)) == 0 || len(callers) == 0 || s.takesRequest(fn)) {
		s.consider(fn, nil)
	}
}

// verifies reports whether a function, or a helper near it, checks a signature.
func (s *webhookSearch) verifies(fn *ir.Func) bool {
	t := s.runNearby(fn)
	return t != nil && has(t, trace.Verify)
}

func (s *webhookSearch) serve(route *trace.Route) bool {
	if _, ok := s.served[route]; !ok {
		s.served[route] = s.consider(s.handlerOf(route), route)
	}
	return s.served[route]
}

// consider adds a function as a handler, if its trace shows it to be one.
func (s *webhookSearch) consider(fn *ir.Func, route *trace.Route) (found bool) {
	t := s.run(fn, trace.Options{Mode: trace.Delivery, Route: route})
	if t != nil && route != nil && !route.Verifies && !reachesHandler(t) {
		// Middleware that cannot be followed to its end must not hide the handler.
		if alone := s.run(fn, trace.Options{Mode: trace.Delivery}); alone != nil && len(providersIn(alone)) > 0 {
			t = alone
		}
	}
	if t == nil {
		return false
	}
	for _, provider := range providersIn(t) {
		e := s.newEntry(t, provider, "")
		e.Route = route
		// A wrapper that nothing in view calls, or middleware on no route in view, is no handler.
		isWrapper := route == nil && len(e.Effects) == 0 && !s.answers(t) || slices.ContainsFunc(t.Ops, (*trace.Op).PassesOn) && (route == nil || e.Verification() == nil)
		// Nor is a proxy, which reads the signature header and nothing else.
		isProxy := len(e.Effects) == 0 && e.Verification() == nil && !slices.ContainsFunc(t.Ops, func(op *trace.Op) bool { return op.Kind == trace.Receive && op.Value != nil })
		if !isWrapper && !isProxy {
			s.Webhooks, found = append(s.Webhooks, e), true
		}
	}
	return found
}

// answers reports whether a trace's root answers the request, and does not return the event to a caller.
func (s *webhookSearch) answers(t *trace.Trace) bool {
	fn := t.Root
	return s.servesRequests(fn) && (!returnsData(fn) || has(t, trace.Answer) || !s.takesRequest(fn) || s.Means(fn.Text(fn.Results[0]), catalog.Response))
}

// reachesHandler reports whether a run in which nothing goes wrong gets past the middleware.
func reachesHandler(t *trace.Trace) bool {
	return slices.ContainsFunc(t.Ops, func(op *trace.Op) bool {
		return !op.Place.Frame.Middleware && !op.Place.Frame.Detached && t.Possible(op.When, t.Smooth(nil))
	})
}
