package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/memo"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the ordinary routes whose repeats are judged: those that confirm a
// payment, and those that dedupe on their caller's key.

func (m *Model) visitRequests(visit Visitor) {
	if m.Open {
		return
	}
	var tasks []func()
	readKey := m.handlersOfKeyHeader()
	for _, fn := range m.Sorted(slices.Concat(m.confirmingHandlers(), m.checkoutHandlers(), readKey, m.handlersOfKeyField())) {
		route, isOrdinary := m.ordinaryRouteOf(fn)
		if route != nil {
			fn = m.handlerOf(route)
		}
		if !isOrdinary && slices.Contains(readKey, fn) {
			route = m.routeOfMiddleware(fn)
		}
		if !isOrdinary && route == nil {
			continue
		}
		evaluated := m.evaluate(m.deliveries, rootAt(fn, route))
		tasks = append(tasks, func() {
			if t := m.expand(evaluated); t != nil {
				m.resume(t, func() { visit(m, delivery.New(t, delivery.Sender{IsClient: true}, route, m.stores)) })
			}
		})
	}
	inParallel(tasks)
}

// ordinaryRouteOf returns a handler's route, if one is in view. A webhook is not ordinary, nor is middleware.
func (m *Model) ordinaryRouteOf(fn *ir.Func) (route *server.Route, isOrdinary bool) {
	if slices.ContainsFunc(m.Webhooks(), func(e *delivery.Entry) bool { return e.Entered(fn) }) {
		return nil, false
	}
	if adapted := m.routeAdapting(fn); adapted != nil {
		return adapted, true
	}
	routes := m.routesThrough(fn)
	if i := slices.IndexFunc(routes, func(r *server.Route) bool { return m.handlerOf(r) == fn }); i >= 0 {
		return routes[i], true
	}
	return nil, len(routes) == 0 && !slices.Contains(m.Doing(catalog.Next), fn)
}

// routeAdapting returns a route whose handler only adapts the request for a function that it was handed, or nil.
func (m *Model) routeAdapting(fn *ir.Func) *server.Route {
	if m.TakesRequest(fn) || len(m.Takers(fn)) == 0 {
		return nil
	}
	for _, route := range m.routes().through[fn] {
		if handler := m.handlerOf(route); handler != nil && route.Funcs[len(route.Funcs)-1] == fn {
			return route
		}
	}
	return nil
}

// routeOfMiddleware returns a route that ends after some middleware, or nil.
// A guard there is the same for every handler behind it, and so is judged once.
func (m *Model) routeOfMiddleware(fn *ir.Func) *server.Route {
	for _, route := range m.routesThrough(fn) {
		if handler := m.handlerOf(route); !route.GetOnly && !route.Mounts && handler != nil && handler != fn {
			return route.Without(handler)
		}
	}
	return nil
}

// isWholeHandler leaves out a helper that only a handler calls.
func (m *Model) isWholeHandler(fn *ir.Func) bool {
	if !m.servesRequests(fn) {
		return m.routeAdapting(fn) != nil
	}
	return len(m.routesThrough(fn)) > 0 || !slices.ContainsFunc(m.DirectCallers(fn), m.servesRequests)
}

// confirmingHandlers climbs from the reads of a payment, for as long as callers name it.
func (m *Model) confirmingHandlers() (handlers []*ir.Func) {
	mayBeCallersPayment := func(op *sym.Op) bool {
		if op.ReadsPayment() {
			isOneOfMany := op.Loop != nil && op.Value.VariesIn(op.Loop)
			return !isOneOfMany && op.Value.IsPickedBy(isCallers)
		}
		return op.Request != nil && !op.Request.SDK && op.Request.Target.From(sym.FromParam) && op.Request.Target.IsPickedBy(isCallers)
	}
	readsPayment := func(t *effect.Trace) bool { return t.First((*sym.Op).ReadsPayment) != nil }
	return m.handlersThat(handlerSearch{wanted: mayBeCallersPayment, test: readsPayment, followsFactories: true}, m.paymentReaders())
}

// checkoutHandlers lists the handlers that may check the signature which a provider gave the buyer's browser.
func (m *Model) checkoutHandlers() (handlers []*ir.Func) {
	checkers := m.Users(func(f *catalog.Function) bool { return f.Has(catalog.Checkout) })
	if m.NamesCheckoutField() {
		checkers = append(checkers, m.DigestCheckers()...)
	}
	climb(checkers, m.Callers, func(fn *ir.Func) (goOn bool) {
		if m.isWholeHandler(fn) {
			handlers = append(handlers, fn)
		}
		return !m.isWholeHandler(fn)
	})
	return handlers
}

// isFactory recognises a function that picks what stands behind one of the program's interfaces.
func (m *Model) isFactory(fn *ir.Func) bool {
	return slices.ContainsFunc(fn.Results, func(result ir.Text) bool { return m.Own(fn.Type(result)) && m.IsInterface(fn.Type(result)) })
}

// isCallers recognises what a request or a function's caller supplies, as against a service's own fields.
func isCallers(v *sym.Value) bool {
	return v.From(sym.FromDelivery) || v.From(sym.FromParam) && !v.From(sym.FromContext) && !v.Source.Lasting
}

// handlerSearch asks for the handlers whose partial trace, of the wanted operations, passes a test.
type handlerSearch struct {
	wanted func(*sym.Op) bool
	test   func(*effect.Trace) bool
	// followsFactories means that an operation may lie behind an interface value that is made on the way.
	followsFactories bool
}

// handlersThat follows operations from some groups of functions up to the ordinary handlers that reach each group.
func (m *Model) handlersThat(search handlerSearch, groups ...[]*ir.Func) (handlers []*ir.Func) {
	serving := m.servingFuncs(groups)
	onlyServing := func(funcs []*ir.Func) []*ir.Func {
		return slices.DeleteFunc(slices.Clone(funcs), func(fn *ir.Func) bool { return !serving[fn] })
	}
	callers := func(fn *ir.Func) []*ir.Func { return onlyServing(m.takersOfResults(fn)) }
	// The other work of those functions cannot change what they pass down.
	l := newLane(&effect.Analyser{Code: m.code, Library: m.models, Mode: eval.Caller, Treat: func(fn *ir.Func) effect.Treatment {
		if serving[fn] || fn.IsLiteral() || m.TakesFunc(fn) || m.mayMakeKey(fn) || search.followsFactories && m.isFactory(fn) {
			return effect.Summarise
		}
		return effect.Outline
	}})
	var seeds [][]*ir.Func
	for _, group := range groups {
		seeds = append(seeds, onlyServing(m.Sorted(group)))
	}
	m.climbAlong(l, callers, search.wanted, func(t *effect.Trace) (isLeftToCallers bool) {
		if m.isWholeHandler(t.Root) && search.test(t) {
			handlers = append(handlers, t.Root)
		}
		return len(t.Ops) > 0 && !m.isWholeHandler(t.Root)
	}, seeds...)
	return handlers
}

// paymentReaders lists the functions that read a payment through an SDK, and those that may do so by hand.
func (m *Model) paymentReaders() []*ir.Func {
	readers := m.Users(func(f *catalog.Function) bool {
		return f.Does == catalog.Calls && slices.Contains(m.Catalog.Provider(f.Provider).Payments, f.Call)
	})
	var byPackage memo.Map[*ir.Package, bool]
	for _, fn := range m.Doing(catalog.Send) {
		mayRead := func() bool {
			return slices.ContainsFunc(fn.Package.Strings, m.AddressesProvider) && slices.ContainsFunc(fn.Package.Strings, m.spellsPayment)
		}
		if byPackage.Get(fn.Package, mayRead) {
			readers = append(readers, fn)
		}
	}
	return m.Sorted(readers)
}

// spellsPayment reports whether a text holds the last named segment of a path that reads a payment.
func (m *Model) spellsPayment(text string) bool {
	return slices.ContainsFunc(m.Catalog.Providers(), func(p *catalog.Provider) bool {
		return slices.ContainsFunc(p.Payments, func(call string) bool {
			return strings.Contains(text, path.Base(strings.TrimSuffix(call, "/*"))+"/")
		})
	})
}

// servingFuncs finds the functions on the ways from those handlers down to the groups.
func (m *Model) servingFuncs(groups [][]*ir.Func) map[*ir.Func]bool {
	var handlers []*ir.Func
	callees, groupsReached := map[*ir.Func][]*ir.Func{}, map[*ir.Func]int{}
	for _, group := range groups {
		climb(group, m.takersOfResults, func(fn *ir.Func) (goOn bool) {
			if m.isWholeHandler(fn) {
				if groupsReached[fn]++; groupsReached[fn] == len(groups) {
					handlers = append(handlers, fn)
				}
				return false
			}
			for _, caller := range m.takersOfResults(fn) {
				callees[caller] = append(callees[caller], fn)
			}
			return true
		})
	}
	handlers = slices.DeleteFunc(handlers, func(fn *ir.Func) bool {
		_, isOrdinary := m.ordinaryRouteOf(fn)
		return !isOrdinary
	})
	serving := map[*ir.Func]bool{}
	climb(handlers, func(fn *ir.Func) []*ir.Func { return callees[fn] }, func(fn *ir.Func) bool {
		serving[fn] = true
		return true
	})
	return serving
}
