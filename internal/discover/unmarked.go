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

// Some webhooks have no header, field or type that names their sender. They show only in what the
// handler does: it fetches the payment that the form names, or checks a keyed digest of the request.
// Each candidate is traced as that sender's webhook, and kept if the trace bears this out.

func (s *webhookSearch) addUnmarked() {
	for _, provider := range s.FetchedProviders() {
		s.searchFor(provider, s.fetchersOf(provider))
	}
	s.searchFor(s.Catalog.Provider(catalog.AnySender), s.DigestCheckers())
}

func (s *webhookSearch) seeksAnySender() bool {
	return s.expected != nil && s.expected.FetchedBy == ""
}

// fetchersOf lists the functions that may fetch one of a provider's payments.
func (m *Model) fetchersOf(provider *catalog.Provider) []*ir.Func {
	readers := m.Users(func(f *catalog.Function) bool {
		return f.Does == catalog.Calls && f.Provider == provider.Name && slices.Contains(provider.Payments, f.Call)
	})
	byHand := slices.DeleteFunc(m.Doing(catalog.Send), func(fn *ir.Func) bool { return !m.PackageUses(fn.Package, provider) })
	return m.Sorted(append(readers, byHand...))
}

// searchFor climbs to the nearest functions that take a request, and goes on only from those that show the sender.
func (s *webhookSearch) searchFor(sender *catalog.Provider, seeds []*ir.Func) {
	search := &webhookSearch{Model: s.Model, found: s.found, seen: map[*ir.Func]bool{}, served: map[*server.Route]bool{}, expected: sender}
	helpers := map[*ir.Func]bool{}
	climb(seeds, s.DirectCallers, func(fn *ir.Func) (goOn bool) {
		helpers[fn] = s.judgesBodyOfRequest(fn)
		return helpers[fn] || !s.TakesRequest(fn) && !s.ReachOf(fn).Acts
	})
	served := s.below(seeds, func(fn *ir.Func) bool { return s.TakesRequest(fn) && !helpers[fn] })
	search.forChecks = s.laneAlong(served)
	climb(seeds, s.Callers, func(fn *ir.Func) (goOn bool) {
		if !served[fn] {
			return false
		}
		if helpers[fn] {
			return true
		}
		if !s.TakesRequest(fn) {
			return sender.FetchedBy != "" || !fn.Generated() && (fn.IsLiteral() || search.checksArguments(fn))
		}
		isFound := slices.ContainsFunc(s.found, func(e *delivery.Entry) bool { return e.Root == fn })
		if !isFound && !s.guardsAPI(fn) && search.mayShowSender(fn) {
			search.climb(fn)
		}
		return false
	})
	s.found = search.found
}

// judgesBodyOfRequest recognises a helper that is handed a request and its body, and says yes or no. It shows no sender by itself.
func (m *Model) judgesBodyOfRequest(fn *ir.Func) bool {
	isVerdict := len(fn.Results) == 1 && (fn.ReturnsError() || fn.ResultType() == ir.BoolType)
	return isVerdict && m.TakesRequest(fn) && slices.ContainsFunc(fn.Params, func(param ir.Text) bool { return fn.Type(param) == ir.BytesType })
}

// guardsAPI recognises middleware that stands before reads as well as writes. It checks the program's own clients, which
// do not redeliver. A sender's one GET, by which it tries the address out, has the path of its POST.
func (m *Model) guardsAPI(fn *ir.Func) bool {
	routes := slices.DeleteFunc(slices.Clone(m.routesThrough(fn)), func(r *server.Route) bool { return m.handlerOf(r) == fn })
	writes := slices.DeleteFunc(slices.Clone(routes), func(r *server.Route) bool { return r.GetOnly })
	return len(writes) > 0 && slices.ContainsFunc(routes, func(read *server.Route) bool {
		return read.GetOnly && !slices.ContainsFunc(writes, func(write *server.Route) bool { return write.Path() == read.Path() })
	})
}

// below finds the functions on the ways from the nearest callers of one kind down to some seeds.
func (m *Model) below(seeds []*ir.Func, isTop func(*ir.Func) bool) map[*ir.Func]bool {
	var tops []*ir.Func
	callees := map[*ir.Func][]*ir.Func{}
	climb(seeds, m.Callers, func(fn *ir.Func) (goOn bool) {
		if isTop(fn) {
			tops = append(tops, fn)
			return false
		}
		for _, caller := range m.Callers(fn) {
			callees[caller] = append(callees[caller], fn)
		}
		return true
	})
	below := map[*ir.Func]bool{}
	climb(tops, func(fn *ir.Func) []*ir.Func { return callees[fn] }, func(fn *ir.Func) bool {
		below[fn] = true
		return true
	})
	return below
}

// checksArguments reports whether a function compares one thing that it is handed with a digest of another.
// Most digests are compared with something stored, and that ends the climb long before a handler.
func (s *webhookSearch) checksArguments(fn *ir.Func) bool {
	// A function that does the work as well is costly to evaluate, so it must be handed a raw body or a form.
	isRaw := func(param ir.Text) bool {
		return fn.Type(param) == ir.BytesType || s.Underlying(fn.Type(param)).IsMap()
	}
	if !slices.ContainsFunc(fn.Params, isRaw) && s.ReachOf(fn).Acts && !slices.Contains(s.Doing(catalog.Signs, catalog.Hash), fn) {
		return false
	}
	return s.hasCheck(fn, server.ChecksContent)
}

// laneAlong leaves out the work that is done beside the way to a signature check, which may be most of a program.
func (m *Model) laneAlong(way map[*ir.Func]bool) lane {
	hashes := map[*ir.Func]bool{}
	for _, fn := range m.Doing(catalog.Signs, catalog.Hash) {
		hashes[fn] = true
	}
	return newLane(&effect.Analyser{Code: m.code, Library: m.models, Mode: eval.Delivery, Treat: func(fn *ir.Func) effect.Treatment {
		mayFeedCheck := m.IsText(fn.ResultType().First()) || m.TakesRequest(fn) && fn.ReturnsData() || hashes[fn]
		if way[fn] || mayFeedCheck || fn.IsLiteral() || m.TakesFunc(fn) || !m.ReachOf(fn).Acts {
			return effect.Summarise
		}
		return effect.Outline
	}})
}

// hasCheck reports whether a function makes a signature check that passes a test.
func (s *webhookSearch) hasCheck(fn *ir.Func, test func(*sym.Op) bool) bool {
	evaluated := s.evaluate(s.forChecks, s.rootAt(fn, nil))
	if evaluated == nil || !evaluated.AnyOp(isKind(sym.Verify)) {
		return false
	}
	t := s.expand(evaluated)
	return t != nil && t.First(test) != nil
}

func (s *webhookSearch) mayShowSender(fn *ir.Func) bool {
	if s.seeksAnySender() && !s.hasCheck(fn, server.ChecksRequest) {
		return false
	}
	evaluated := s.evaluate(s.deliveries, s.rootAt(fn, nil))
	isSign := func(op *sym.Op) bool { return op.Kind == sym.Verify || op.Kind == sym.Receive }
	return evaluated != nil && evaluated.AnyOp(isSign) && len(s.sendersIn(s.expand(evaluated), nil)) > 0
}

func (s *webhookSearch) rootAt(fn *ir.Func, route *server.Route) effect.Root {
	return expecting(s.expected, rootAt(fn, route))
}

// expecting runs a root as a sender's webhook, if there is a sender.
func expecting(sender *catalog.Provider, root effect.Root) effect.Root {
	if run := root.Run; sender != nil {
		root.Run = func(m *eval.Machine) *sym.Value {
			server.Expect(m, sender)
			return run(m)
		}
	}
	return root
}

// sendersIn lists those whose webhooks a trace receives, of the senders that the search is for.
func (s *webhookSearch) sendersIn(t *effect.Trace, route *server.Route) []*catalog.Provider {
	marked := providersIn(t)
	if s.expected == nil || t == nil {
		return marked
	}
	isFound := slices.ContainsFunc(s.found, func(e *delivery.Entry) bool { return e.Root == t.Root && e.Route == route })
	isAnothers := slices.ContainsFunc(marked, func(p *catalog.Provider) bool { return p != s.expected })
	switch {
	case isFound:
	case s.seeksAnySender() && !isAnothers && t.First(server.ChecksRequest) != nil,
		!s.seeksAnySender() && (route == nil || !route.GetOnly) && fetchesNamedPayment(t, s.expected) && !asksForLogin(t):
		return []*catalog.Provider{s.expected}
	}
	return nil
}

func fetchesNamedPayment(t *effect.Trace, provider *catalog.Provider) bool {
	isID := func(v *sym.Value) bool { return server.IsPostedField(t.Machine, v, provider.FetchedBy) }
	return t.First(func(op *sym.Op) bool {
		return op.ReadsPayment() && op.Provider == provider && op.Value.IsPickedBy(isID)
	}) != nil
}

// asksForLogin recognises a route for the program's own users. No provider that is fetched from sends credentials.
func asksForLogin(t *effect.Trace) bool {
	return slices.ContainsFunc(t.Tests, func(test *eval.Test) bool { return test.Subject.Contains(sym.FromHeader, (*sym.Value).IsCredential) })
}

// isConfirmed reports whether a handler that only checks a digest works for signed requests alone.
func (s *webhookSearch) isConfirmed(e *delivery.Entry) bool {
	if !s.seeksAnySender() {
		return true
	}
	// A route that also works for unsigned requests, such as a login with many methods, is no webhook.
	isForOthers := func(op *sym.Op) bool {
		isWork := op.IsWrite() && !op.InMemory && !op.Place.Frame.Middleware
		return isWork && e.Normally(op.When) && !e.Normally(op.When, e.Received)
	}
	// Nor is one that opens a payment. It is the program's own API, whose signed caller waits for the payment's page.
	opensPayment := func(op *sym.Op) bool {
		return op.WritesProvider() && op.Request.Starts && (op.Request.Needs == "" || !e.Normally(op.When, op.Request.Omits.Not()))
	}
	return e.First(isForOthers) == nil && e.First(opensPayment) == nil && slices.ContainsFunc(e.Effects, func(effect *delivery.Effect) bool {
		return e.Normally(effect.When, e.Signal.When) && (!e.IfFails(e.Signal, effect.When, e.Signal.When) || e.TriesSeveral(e.Signal))
	})
}
