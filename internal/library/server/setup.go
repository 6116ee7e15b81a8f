package server

import (
	"cmp"
	"go/token"
	"net/http"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// Setup collects what start-up code registers.
type Setup struct {
	Routes []*Route
	Jobs   []Job
	// routers holds each router by its memory; nil stands for the default mux.
	routers map[*sym.Cell]*router
	count   int
}

// Job is a function that was registered with a queue.
type Job struct {
	Func        *ir.Func
	Queue, Name string
	// Aliases are the names that its options give it.
	Aliases []string
	// Replayed means that it only starts other jobs, and starts each once however often it runs.
	Replayed bool
	// Route is the chain of middleware that it runs behind, if its queue has any.
	Route *Route
}

// Registers reports whether a library function adds to a Setup.
func Registers(f *catalog.Function) bool {
	return slices.Contains([]catalog.Role{catalog.Route, catalog.Use, catalog.Group, catalog.Verifier, catalog.Register}, f.Does)
}

// Register plays such a function.
func (s *Setup) Register(c *eval.Call) *sym.Value {
	switch c.Entry.Does {
	case catalog.Verifier:
		wrapped := wrapInVerifier(c)
		s.add(nil, "", wrapped).Implied = true
		return wrapped
	case catalog.Register:
		s.addJob(c)
		return c.AnyResults()
	}
	on, args := s.routerOf(c.Machine, c.Receiver), c.AllArgs()
	// A pattern may start with a method and a host.
	pattern := c.Spell(c.At(c.Entry.URL))
	path := pattern[max(strings.IndexByte(pattern, '/'), 0):]
	handle, group := c.Derive(c.Results.First(), nil), s.newRouter(on, path)
	s.routers[c.Target(handle)] = group
	switch c.Entry.Does {
	case catalog.Use:
		s.use(c, on, args)
	case catalog.Group:
		fillGroup(c, group, handle, args)
	case catalog.Route:
		if c.Entry.Has(catalog.Reversed) && len(args) > 1 {
			args = append(args[2:], args[1])
		}
		if c.Receiver == nil && c.Entry.URL == "" {
			on = nil // a server, which mounts its handler
		}
		isFor := func(method string) bool {
			return strings.EqualFold(ir.SplitMethod(c.ID).Name, method) || strings.HasPrefix(pattern, method+" ")
		}
		route := s.add(on, path, args...)
		route.PostOnly, route.GetOnly = isFor(http.MethodPost), isFor(http.MethodGet)
	}
	return c.Make(func(typ ir.Type) *sym.Value {
		if typ == ir.ErrorType {
			return c.UnknownError()
		}
		return handle
	})
}

// Mount records the handler of a server.
func (s *Setup) Mount(handler *sym.Value) { s.add(nil, "", handler) }

func (s *Setup) add(on *router, path string, handlers ...*sym.Value) *Route {
	route := &Route{path: path, handlers: handlers, on: on, Guessed: on != nil && on.root().handedIn}
	s.Routes = append(s.Routes, route)
	return route
}

func (s *Setup) newRouter(parent *router, prefix string) *router {
	s.count++
	return &router{number: s.count, parent: parent, prefix: prefix}
}

func (s *Setup) routerOf(m *eval.Machine, v *sym.Value) *router {
	var memory *sym.Cell
	if v != nil {
		// A router may be reached through a part that it embeds.
		if v = m.Concrete(v); v.Kind == sym.Symbol && v.Source.Parent != nil && v.Source.Parent.Cell != nil && s.routers[v.Source.Parent.Cell] != nil {
			v = v.Source.Parent
		}
		for memory = m.Target(v); memory != nil && memory.Parent != nil && !m.Program.Own(memory.Field.Owner); {
			memory = memory.Parent
		}
	}
	if s.routers == nil {
		s.routers = map[*sym.Cell]*router{}
	}
	if s.routers[memory] == nil {
		s.routers[memory] = s.newRouter(nil, "")
		s.routers[memory].handedIn = v != nil && v.Kind == sym.Symbol && v.From(sym.FromParam)
	}
	return s.routers[memory]
}

func (s *Setup) use(c *eval.Call, on *router, args []*sym.Value) {
	var like middleware
	if pattern, ok := c.Concrete(sym.Gather(args...).Result(0)).Constant(); ok && len(args) > 1 && strings.HasPrefix(pattern, "/") {
		like.under, args = on.prefix+pattern[:strings.IndexAny(pattern+"*", "*:")], args[1:]
		s.add(on, pattern, args...).AsMiddleware = true
	}
	if c.Entry.Has(catalog.Ordered) {
		like.firstRoute = len(s.Routes)
	}
	for _, like.value = range args {
		on.middleware = append(on.middleware, like)
	}
}

// fillGroup takes each argument for a function that adds the group's routes, or else for its middleware.
func fillGroup(c *eval.Call, group *router, handle *sym.Value, args []*sym.Value) {
	for _, arg := range args {
		fill := c.Representative(arg)
		if fn := c.Program.Func(fill.Member().ID()); fn != nil && len(fn.Results) == 0 && !c.Program.TakesRequest(fn) {
			c.CallValue(fill, []*sym.Value{handle}, sym.Signature{})
		} else {
			group.middleware = append(group.middleware, middleware{value: arg})
		}
	}
}

func (s *Setup) addJob(c *eval.Call) {
	if method, ok := c.Entry.Method.Literal(); ok {
		s.addMethods(c, method)
		return
	}
	f, job := c.Entry, c.At(c.Entry.Value)
	if f.Value == "" {
		if job = c.Callback(); job == nil {
			return
		}
	}
	var route *Route
	if f.Key != "" {
		route = s.add(s.routerOf(c.Machine, c.Receiver), "", job)
	}
	for _, fn := range entryPoints(c.Machine, job, f.Key == "") {
		var aliases []string
		// The option names a function, and is the prefix of the methods of a struct.
		if alias := c.Spell(c.At(f.Table)); alias != "" {
			aliases = []string{alias, alias + ir.SplitMethod(fn.ID).Name}
		}
		s.Jobs = append(s.Jobs, Job{fn, f.Text, nameOnMux(c), aliases, f.Has(catalog.Replayed), route})
	}
}

// addMethods makes a job of one method of each handler that is registered.
func (s *Setup) addMethods(c *eval.Call, method string) {
	for _, handler := range c.From(c.Entry.Value) {
		for _, fn := range entryPoints(c.Machine, handler, true) {
			if ir.SplitMethod(fn.ID).Name == method {
				s.Jobs = append(s.Jobs, Job{Func: fn, Queue: c.Entry.Text})
			}
		}
	}
}

// entryPoints lists the functions behind a registered value: itself, or its type's exported methods.
func entryPoints(m *eval.Machine, v *sym.Value, allMethods bool) (funcs []*ir.Func) {
	for _, alt := range m.Callable(v) {
		types, inner := m.Behaviour(alt.Value).Types, m.Concrete(alt.Value)
		if alt.Value.Kind == sym.Box {
			types = []ir.Type{alt.Value.Type}
		}
		if fn := m.Program.Func(inner.Member().ID()); fn != nil {
			funcs = append(funcs, fn)
			continue
		}
		if inner != alt.Value && inner.Kind == sym.Symbol && m.Program.Decl(alt.Value.Type) == nil {
			funcs = append(funcs, entryPoints(m, inner, allMethods)...)
		}
		for _, typ := range types {
			if decl := m.Program.Decl(typ); decl != nil {
				for _, method := range decl.Methods {
					fn := m.Program.Func(method.Target)
					if fn != nil && token.IsExported(method.Name) && (allMethods || m.Program.ParamMeaning(fn, catalog.Message) != nil) {
						funcs = append(funcs, fn)
					}
				}
			}
		}
	}
	return funcs
}

// Finish gives each route its routers' prefixes and middleware, and the route
// that mounts it. It is called when the start-up code has run.
func (s *Setup) Finish(m *eval.Machine) {
	m.Path = logic.True
	f := freezer{m, s.routers, map[*sym.Value]*sym.Shape{}}
	mounts := map[int]*Route{}
	for i, route := range s.Routes {
		for _, handler := range route.withMiddleware(i) {
			if shape := f.freeze(handler); shape != nil {
				route.chain = append(route.chain, shape)
			}
			route.HasUnseenMiddleware = route.HasUnseenMiddleware || m.Concrete(handler).Kind == sym.Derived
		}
		seen := map[*sym.Shape]bool{}
		for _, shape := range route.chain {
			visitHandlers(shape, seen, func(shape *sym.Shape) {
				route.note(m, shape)
				if shape.Router != 0 && (route.on == nil || shape.Router != route.on.root().number) {
					mounts[shape.Router], route.Mounts = route, true
				}
			})
		}
	}
	for _, route := range s.Routes {
		if route.handlers = nil; route.on != nil {
			route.outer = mounts[route.on.root().number]
		}
	}
	for _, r := range s.routers {
		r.middleware = nil // they would keep all of start-up in memory
	}
	s.routers = nil
}

// withMiddleware puts the prefixes of the route's routers before its path, and
// returns their middleware and then its own handlers.
func (r *Route) withMiddleware(index int) []*sym.Value {
	handlers := r.handlers
	for on := r.on; on != nil; on = on.parent {
		r.path = on.prefix + r.path
		for _, m := range slices.Backward(on.middleware) {
			if index >= m.firstRoute && strings.HasPrefix(r.path, m.under) {
				handlers = append([]*sym.Value{m.value}, handlers...)
			}
		}
	}
	return handlers
}

// note adds what one shape in its chain says about a route.
func (r *Route) note(m *eval.Machine, s *sym.Shape) {
	id := s.Member.ID()
	if method := m.Program.HandlerMethod(s.Type); s.Kind == sym.Box && method != nil {
		id = method.Target
	}
	if fn := m.Program.Func(id); fn != nil {
		r.Funcs = append(r.Funcs, fn)
	}
	if s.Bound {
		r.Funcs = append(r.Funcs, implementing(m.Program.Program, s.Member, s.Parts[0])...)
	}
	r.Verifies = r.Verifies || isVerifier(cmp.Or(s.Entry, m.Program.Library(s.Member)))
}

// nameOnMux is the name under which a job is registered, also where a package-level value holds it.
func nameOnMux(c *eval.Call) string {
	name := c.At(c.Entry.Key)
	if text := c.WiredText(name); name.Kind == sym.Symbol && text != sqltext.Hole {
		return text
	}
	return name.Pattern()
}
