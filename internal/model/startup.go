package model

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/trace"
)

// startUp is what the program registers with its routers.
type startUp struct {
	routes []*trace.Route
	byFunc map[*ir.Func][]*trace.Route
}

// setupDepth is how far constructors are followed for the wiring that they return.
const setupDepth = 4

// runSetup traces the outermost functions that lead to a registration.
func (m *Model) runSetup(registrars []*ir.Func) (traces []*trace.Trace) {
	order := m.CalleesFirst(registrars)
	leading := m.Reaching(registrars)
	options := trace.Options{Mode: trace.Setup, Focus: func(fn *ir.Func) bool { return leading[fn] }, SideDepth: setupDepth}
	covered := func(fn *ir.Func) bool {
		return slices.ContainsFunc(traces, func(t *trace.Trace) bool { return t.Entered(fn) })
	}
	for _, fn := range slices.Backward(order) {
		if covered(fn) || !slices.Contains(registrars, fn) && (m.takesRequest(fn) || len(m.Callers(fn)) > 0) {
			continue
		}
		if t := m.run(fn, options); t != nil {
			traces = append(traces, t)
		}
	}
	return traces
}

func (m *Model) routes() *startUp {
	if m.startUp != nil {
		return m.startUp
	}
	m.startUp = &startUp{byFunc: map[*ir.Func][]*trace.Route{}}
	for _, t := range m.runSetup(m.Doing(catalog.Route, catalog.Use, catalog.Verifier)) {
		for _, route := range t.Routes {
			m.startUp.routes = append(m.startUp.routes, route)
			for _, fn := range route.Funcs {
				m.startUp.byFunc[fn] = append(m.startUp.byFunc[fn], route)
			}
		}
	}
	m.startUp.routes = slices.DeleteFunc(m.startUp.routes, func(route *trace.Route) bool {
		return route.Implied && (m.Open || slices.ContainsFunc(m.startUp.byFunc[m.handlerOf(route)], func(other *trace.Route) bool { return !other.Implied }))
	})
	return m.startUp
}

// routesThrough lists the routes with a handler, on which a function is the handler or middleware.
func (m *Model) routesThrough(fn *ir.Func) (routes []*trace.Route) {
	// A router holds middleware as the function that makes the handler.
	for len(m.routes().byFunc[fn]) == 0 {
		literal := strings.LastIndexByte(fn.ID, '$')
		if literal < 0 {
			return nil
		}
		if fn = m.Func(fn.ID[:literal]); fn == nil {
			return nil
		}
	}
	for _, route := range m.routes().routes {
		if !route.Mounts && m.handlerOf(route) != nil && slices.ContainsFunc(route.Nested(), func(r *trace.Route) bool { return slices.Contains(r.Funcs, fn) }) {
			routes = append(routes, route)
		}
	}
	return routes
}

// handlerOf is the innermost function of a route that takes the request, or nil.
func (m *Model) handlerOf(route *trace.Route) *ir.Func {
	for _, fn := range slices.Backward(route.Funcs) {
		if m.takesRequest(fn) {
			return fn
		}
	}
	return nil
}

func fullPath(route *trace.Route) (path string) {
	for _, r := range route.Nested() {
		if r == route || len(r.Path) > 1 && !strings.HasPrefix(route.Path, r.Path) {
			path += r.Path
		}
	}
	return strings.ReplaceAll(path, "//", "/")
}

// declareKeys adds the unique keys of ent schemas and Mongo indexes to the schema.
func (m *Model) declareKeys() {
	if m.declared {
		return
	}
	m.declared = true
	declaring := m.Doing(catalog.Unique)
	for _, fn := range m.Users(func(f *catalog.Function) bool {
		return f.Does == catalog.Query && f.Column != "" && f.Table == "" && f.Verb == ""
	}) {
		if fn.Method && m.inEntSchema(fn) {
			m.Tables().Declare(m.ModelTable(link.PackageOf(fn.ID)))
		}
	}
	for i := 0; i < len(declaring); i++ {
		fn := declaring[i]
		t := m.runNearby(fn)
		if t == nil {
			continue
		}
		for _, op := range t.Ops {
			if op.Kind != trace.Declare {
				continue
			}
			table := op.Access.Table
			if m.inEntSchema(fn) {
				table = m.ModelTable(link.PackageOf(fn.ID))
			}
			if op.Lifetime > 0 {
				m.expiring[table] = op.Lifetime
			}
			if m.Tables().Declare(table); len(op.Access.ConflictColumns) > 0 {
				m.Tables().AddUnique(table, op.Access.ConflictColumns)
			} else if op.Place.Frame.Depth == 0 && len(declaring) < 200 {
				declaring = append(declaring, m.DirectCallers(fn)...) // the indexes may be a helper's argument
			}
		}
	}
}

// inEntSchema reports whether a function is a method of a type that describes an ent table.
func (m *Model) inEntSchema(fn *ir.Func) bool {
	return m.Method(link.PackageOf(fn.ID), "Edges") != nil
}
