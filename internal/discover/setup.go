package discover

import (
	"cmp"
	"maps"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// runSetup evaluates the outermost functions that lead to a registration.
func (m *Model) runSetup(registrars []*ir.Func) (setups []*server.Setup) {
	leading := m.Reaching(registrars)
	analyser := &effect.Analyser{Code: m.code, Library: m.models, Mode: eval.Setup, Treat: func(fn *ir.Func) effect.Treatment {
		switch {
		case leading[fn]:
			return effect.Inline
		case m.mayBuildWiring(fn):
			return effect.Summarise
		}
		return effect.Skip
	}}
	l := newLane(analyser)
	covered := map[*ir.Func]bool{}
	for _, fn := range slices.Backward(m.CalleesFirst(registrars)) {
		isOutermost := !m.TakesRequest(fn) && len(m.Callers(fn)) == 0
		if covered[fn] || !isOutermost && !slices.Contains(registrars, fn) {
			continue
		}
		setup := &server.Setup{}
		root := effect.Root{Func: fn, Library: m.models.For(setup), Run: func(machine *eval.Machine) *sym.Value {
			results := rootAt(fn, nil).Run(machine)
			setup.Finish(machine)
			return results
		}}
		if evaluated := m.evaluate(l, root); evaluated != nil {
			maps.Copy(covered, evaluated.Funcs())
			setups = append(setups, setup)
		}
	}
	return setups
}

// mayBuildWiring reports whether start-up code can get a handler, a service or
// a path from a function. What the others return is known by the wiring alone.
func (m *Model) mayBuildWiring(fn *ir.Func) bool {
	if m.TakesRequest(fn) {
		return false
	}
	holdsWiring := func(result ir.Text) bool {
		typ := m.Underlying(fn.Type(result))
		return typ != ir.ErrorType && typ != ir.BoolType && !typ.IsNumeric()
	}
	isSetter := func(in ir.Instr) bool {
		if in.Op != ir.Store {
			return false
		}
		address := fn.Args(&in)[0]
		target := fn.Def(address)
		if isCaptured := target == nil && int(address) >= len(fn.Params); isCaptured {
			return true // as in the body of a range over a function
		}
		return target != nil && target.Op == ir.FieldAddr && fn.Def(fn.Args(target)[0]) == nil
	}
	return slices.ContainsFunc(fn.Results, holdsWiring) || slices.ContainsFunc(fn.Code, isSetter)
}

// routeTable is what the program registers with its routers.
type routeTable struct {
	// served lists the routes that end in a handler.
	served []*server.Route
	// middleware lists the paths that have middleware of their own.
	middleware []*server.Route
	// through holds those on which each function is the handler or middleware.
	through map[*ir.Func][]*server.Route
}

func (m *Model) findRoutes() *routeTable {
	var all []*server.Route
	table, isRouted := &routeTable{through: map[*ir.Func][]*server.Route{}}, map[*ir.Func]bool{}
	for _, setup := range m.runSetup(m.Doing(catalog.Route, catalog.Use, catalog.Verifier)) {
		for _, route := range setup.Routes {
			if route.AsMiddleware {
				table.middleware = append(table.middleware, route)
				continue
			}
			all = append(all, route)
			for _, fn := range route.Funcs {
				isRouted[fn] = isRouted[fn] || !route.Implied
			}
		}
	}
	for _, route := range all {
		handler := m.handlerOf(route)
		if route.Mounts || handler == nil || route.Implied && (m.Open || isRouted[handler]) {
			continue
		}
		table.served = append(table.served, route)
		for _, outer := range route.Nested() {
			for _, fn := range outer.Funcs {
				if known := table.through[fn]; len(known) == 0 || known[len(known)-1] != route {
					table.through[fn] = append(known, route)
				}
			}
		}
	}
	return table
}

// routesThrough lists the routes on which a function is the handler or middleware.
func (m *Model) routesThrough(fn *ir.Func) []*server.Route {
	// A router holds middleware as the function that makes the handler.
	for ; fn != nil; fn = m.Func(ir.Enclosing(fn.ID)) {
		if routes := m.routes().through[fn]; len(routes) > 0 {
			return routes
		}
	}
	return nil
}

// handlerOf is the innermost function of a route that takes the request, or nil.
func (m *Model) handlerOf(route *server.Route) *ir.Func {
	var last *ir.Func
	for _, fn := range slices.Backward(route.Funcs) {
		if !m.TakesRequest(fn) {
			continue
		}
		if last = cmp.Or(last, fn); route.AsMiddleware || route.Mounts || !m.goesOnInChain(fn) {
			return fn
		}
	}
	return last
}

// goesOnInChain recognises middleware that has its router run the next of the chain. It may be registered behind the handler.
func (m *Model) goesOnInChain(fn *ir.Func) bool {
	return slices.ContainsFunc(fn.Code, func(in ir.Instr) bool {
		if in.Op != ir.Call && in.Op != ir.Invoke {
			return false
		}
		f := m.Library(link.Site{Func: fn, Instr: &in}.Member())
		return f != nil && f.Does == catalog.Next && f.Value == ""
	})
}
