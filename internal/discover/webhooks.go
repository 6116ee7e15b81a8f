package discover

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/sym"
)

// webhookSearch climbs from the code that verifies or decodes an event to the
// handlers that reach it.
type webhookSearch struct {
	*Model
	found  []*delivery.Entry
	seen   map[*ir.Func]bool
	served map[*server.Route]bool
	// expected is set while the search looks for a sender that nothing in a request names.
	expected *catalog.Provider
	// forChecks serves the functions that may lead to that sender's check.
	forChecks lane
}

func (m *Model) findWebhooks() []*delivery.Entry {
	m.Jobs() // they use the lane first, since their traces are not kept
	s := &webhookSearch{Model: m, seen: map[*ir.Func]bool{}, served: map[*server.Route]bool{}}
	for _, fn := range m.Declaring(catalog.Webhook) {
		m.Contain(fn, "the search for webhooks", func() { s.addDeclared(fn) })
	}
	for _, fn := range m.webhookSeeds() {
		s.climb(fn)
	}
	if len(m.Doing(catalog.Verifier)) > 0 {
		for _, route := range m.routes().served {
			if slices.ContainsFunc(route.Nested(), func(r *server.Route) bool { return r.Verifies }) {
				s.serve(route)
			}
		}
	}
	s.addUnmarked()
	s.addForwarded()
	// A function that a handler calls is part of that handler, however it was found.
	return slices.DeleteFunc(slices.Clone(s.found), func(e *delivery.Entry) bool {
		return s.isSimulator(e) || (e.Route == nil || e.Route.Implied) && slices.ContainsFunc(s.found, func(outer *delivery.Entry) bool {
			return outer.Root != e.Root && outer.Provider == e.Provider && outer.Entered(e.Root) && !e.Entered(outer.Root)
		})
	})
}

// isSimulator recognises a second route to a handler, which hands it an event of the program's own making. No sender retries there.
func (s *webhookSearch) isSimulator(e *delivery.Entry) bool {
	actsOnEvent := func(e *delivery.Entry) bool {
		return slices.ContainsFunc(e.Effects, func(effect *delivery.Effect) bool { return effect.Origins()&sym.FromEvent != 0 })
	}
	return e.Route != nil && !actsOnEvent(e) && slices.ContainsFunc(s.found, func(other *delivery.Entry) bool {
		return other.Root == e.Root && other.Provider == e.Provider && actsOnEvent(other)
	})
}

// UnservedVerifiers lists the functions that have an SDK check a signature, and are part of no webhook that was found.
func (m *Model) UnservedVerifiers() []*ir.Func {
	if m.Open {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m.Doing(catalog.Verify)), func(fn *ir.Func) bool {
		return slices.ContainsFunc(m.Webhooks(), func(e *delivery.Entry) bool { return e.Entered(fn) })
	})
}

// HasWebhook reports whether the program handles a provider's webhooks.
func (m *Model) HasWebhook(provider *catalog.Provider) bool {
	return slices.ContainsFunc(m.Webhooks(), func(e *delivery.Entry) bool { return e.Provider == provider })
}

func (s *webhookSearch) addDeclared(fn *ir.Func) {
	s.seen[fn] = true
	if t := s.trace(s.deliveries, rootAt(fn, nil)); t != nil {
		provider := s.Catalog.Provider(s.Library(ir.Member{Name: fn.ID}).Provider)
		s.found = append(s.found, delivery.New(t, delivery.Sender{Provider: provider}, nil, s.stores))
	}
}

func (m *Model) webhookSeeds() []*ir.Func {
	seeds := m.Users(func(f *catalog.Function) bool {
		return f.Does == catalog.Verify || f.Does == catalog.Decode && f.Provider != ""
	})
	seeds = append(seeds, m.Mentioning(m.MarksWebhook)...)
	seeds = append(seeds, m.TakingMarkedInput()...)
	// An adapter between routers builds an SDK's middleware while it serves the request.
	seeds = append(seeds, slices.DeleteFunc(m.Doing(catalog.Verifier), func(fn *ir.Func) bool { return !m.TakesRequest(fn) })...)
	return m.Sorted(append(seeds, m.eventDecoders()...))
}

// eventDecoders lists the functions that have a provider's event decoded, by a library or by a helper that takes any target.
func (m *Model) eventDecoders() (decoders []*ir.Func) {
	climb(m.Doing(catalog.Decode), m.DirectCallers, func(fn *ir.Func) (isHelper bool) {
		namesEvent := func(in ir.Instr) bool {
			isTarget := in.Op == ir.Box && fn.Type(in.Owner).IsPointer()
			hasTypeArgument := in.Op == ir.Call && in.Owner != 0
			return (isTarget || hasTypeArgument) && m.EventProvider(fn.Type(in.Owner).Deref().Deref()) != nil
		}
		if slices.ContainsFunc(fn.Code, namesEvent) {
			decoders = append(decoders, fn)
		}
		isOpenType := func(typ ir.Text) bool { return fn.Type(typ) == ir.AnyType || fn.Type(typ).IsGeneric() }
		return slices.ContainsFunc(fn.Params, isOpenType) || slices.ContainsFunc(fn.Results, isOpenType)
	})
	return decoders
}

func (s *webhookSearch) climb(fn *ir.Func) {
	if s.seen[fn] || s.seeksAnySender() && s.guardsAPI(fn) {
		return
	}
	if s.seen[fn] = true; s.TakesRequest(fn) && s.serveRoutesOf(fn) {
		return
	}
	callers, before := s.outerCandidates(fn), len(s.found)
	for _, caller := range callers {
		s.climb(caller)
	}
	isCovered := len(s.found) > before || slices.ContainsFunc(s.found, func(e *delivery.Entry) bool { return e.Entered(fn) })
	if !isCovered && (len(s.DirectCallers(fn)) == 0 || len(callers) == 0 || s.TakesRequest(fn)) && s.mayBeHandedEvent(fn) {
		s.consider(fn, nil)
	}
}

// mayBeHandedEvent leaves out a function whose only arguments are contexts, as one that replays stored events.
func (s *webhookSearch) mayBeHandedEvent(fn *ir.Func) bool {
	params := fn.Params
	if fn.Method {
		params = params[1:]
	}
	return len(params) == 0 || slices.ContainsFunc(params, func(param ir.Text) bool { return fn.Type(param) != eval.ContextType })
}

// serveRoutesOf reports whether a function's routes leave nothing to look for above it.
func (s *webhookSearch) serveRoutesOf(fn *ir.Func) (done bool) {
	routes := s.routesThrough(fn)
	for _, route := range routes {
		done = s.serve(route) || done
	}
	return done || len(routes) > 0 && s.handlerOf(routes[0]) == fn
}

// outerCandidates lists the callers that may be the handler, of which a function is a part.
func (s *webhookSearch) outerCandidates(fn *ir.Func) []*ir.Func {
	callers := s.DirectCallers(fn)
	returnsEvent := fn.ReturnsData() && !s.servesRequests(fn)
	if returnsEvent || fn.IsLiteral() && !s.TakesRequest(fn) && !s.verifies(fn) {
		callers = s.Callers(fn)
	}
	// A handler may pass it, as its verifier or its decoder, to a wrapper that calls it.
	passers := slices.DeleteFunc(s.Takers(fn), func(taker *ir.Func) bool { return !s.TakesRequest(taker) })
	if len(passers) > 0 && len(fn.Results) > 0 && s.onlyReads(fn) {
		callers = s.Sorted(slices.Concat(callers, passers))
	}
	if len(callers) > 0 && s.TakesRequest(fn) && len(fn.Results) == 0 && s.verifies(fn) {
		return nil // it is the handler, and a hand-written router calls it
	}
	return slices.DeleteFunc(slices.Clone(callers), func(caller *ir.Func) bool { return caller.Generated() && s.servesRequests(fn) })
}

func (s *webhookSearch) verifies(fn *ir.Func) bool {
	evaluated := s.evaluate(s.deliveries, s.rootAt(fn, nil))
	return evaluated != nil && evaluated.AnyOp(isKind(sym.Verify))
}

// onlyReads reports whether a function neither works on an event nor answers it.
func (s *webhookSearch) onlyReads(fn *ir.Func) bool {
	acts := func(op *sym.Op) bool {
		return op.Kind != sym.Receive && op.Kind != sym.Verify && !op.IsRead() && !op.ReadsProvider()
	}
	evaluated := s.evaluate(s.deliveries, rootAt(fn, nil))
	return evaluated != nil && !evaluated.AnyOp(acts)
}

func (s *webhookSearch) serve(route *server.Route) bool {
	if _, ok := s.served[route]; !ok {
		s.served[route] = s.consider(s.handlerOf(route), route)
	}
	return s.served[route]
}

// consider adds a function as a handler, if its trace shows it to be one.
func (s *webhookSearch) consider(fn *ir.Func, route *server.Route) bool {
	before := len(s.found)
	s.Contain(fn, "the search for webhooks", func() {
		t := s.traceHandler(fn, route)
		for _, provider := range s.sendersIn(t, route) {
			if e := delivery.New(t, delivery.Sender{Provider: provider}, route, s.stores); !s.isWrapper(e) && !isProxy(e) && !isPage(e) && s.isConfirmed(e) {
				s.found = append(s.found, e)
			}
			t.Rest()
		}
	})
	return len(s.found) > before
}

func (s *webhookSearch) traceHandler(fn *ir.Func, route *server.Route) *effect.Trace {
	t := s.trace(s.deliveries, s.rootAt(fn, route))
	if senders := providersIn(t); s.expected == nil && len(senders) == 1 && server.IsMarkedByField(t.First(isKind(sym.Receive))) {
		// What the handler did with the request before that field, such as hashing it, was not yet seen as done to an event.
		t = s.trace(s.deliveries, expecting(senders[0], rootAt(fn, route)))
	}
	if t != nil && route != nil && !route.Verifies && !reachesHandler(t) {
		// Middleware that cannot be followed to its end must not hide the handler.
		if alone := s.trace(s.deliveries, s.rootAt(fn, nil)); len(s.sendersIn(alone, route)) > 0 {
			return alone
		}
	}
	return t
}

// providersIn lists the providers whose webhooks a trace receives.
func providersIn(t *effect.Trace) (providers []*catalog.Provider) {
	if t == nil {
		return nil
	}
	for _, op := range t.Ops {
		if op.Kind == sym.Receive && op.Provider != nil && !op.Place.Frame.Detached && !slices.Contains(providers, op.Provider) {
			providers = append(providers, op.Provider)
		}
	}
	// A signature scheme is no sender beside the provider that uses it.
	return slices.DeleteFunc(slices.Clone(providers), func(scheme *catalog.Provider) bool {
		return slices.ContainsFunc(providers, func(p *catalog.Provider) bool { return slices.Contains(p.SignsAs, scheme.Name) })
	})
}

// isWrapper recognises a helper that nothing in view calls, or middleware on no route in view.
func (s *webhookSearch) isWrapper(e *delivery.Entry) bool {
	passesOn := slices.ContainsFunc(e.OfKind(sym.Opaque), func(op *sym.Op) bool { return op.PassesOn })
	if e.Route != nil {
		return passesOn && e.Verification() == nil
	}
	return passesOn || !e.HasEffects() && !s.answers(e.Trace)
}

// isProxy recognises code that reads the signature header and nothing else.
func isProxy(e *delivery.Entry) bool {
	decodes := slices.ContainsFunc(e.OfKind(sym.Receive), func(op *sym.Op) bool { return op.Value != nil })
	return !e.HasEffects() && e.Verification() == nil && !decodes
}

// isPage recognises where a browser lands after paying: it checks the signed address, and changes nothing.
func isPage(e *delivery.Entry) bool { return e.Route != nil && e.Route.GetOnly && !e.HasEffects() }

// answers reports whether a trace's root answers the request, and does not return the event to a caller.
func (s *webhookSearch) answers(t *effect.Trace) bool {
	fn := t.Root
	if !s.TakesRequest(fn) {
		return s.servesRequests(fn)
	}
	return !fn.ReturnsData() || t.Has(sym.Answer) || s.Means(fn.Type(fn.Results[0]), catalog.Response)
}

// reachesHandler reports whether a run in which nothing goes wrong gets past the middleware.
func reachesHandler(t *effect.Trace) bool {
	return slices.ContainsFunc(t.Ops, func(op *sym.Op) bool {
		return !op.PassesOn && !op.Place.Frame.Middleware && !op.Place.Frame.Detached && t.Possible(op.When, t.Normal)
	})
}
