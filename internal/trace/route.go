package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
)

// Route is a handler as a router serves it.
type Route struct {
	Path string
	// Funcs lists the functions in its own chain, outermost first.
	Funcs []*ir.Func
	// Guessed means that it hangs on a router which the trace did not see made,
	// so that a caller may have added middleware.
	Guessed bool
	// Mounts means that its handler is another router.
	Mounts bool
	// Implied means that it is only a handler inside an SDK's verifier, on no router.
	Implied bool
	// PostOnly means that a browser which is sent there does not reach it.
	PostOnly bool
	// Verifies means that an SDK's verifying middleware is in its own chain.
	Verifies bool

	chain []*Shape // middleware, then the handler
	on    *router
	// outer is the route that mounts its router, if one does.
	outer *Route
}

// router is a mux or a group of one.
type router struct {
	prefix     string
	parent     *router
	middleware []*Shape
	// skipped holds, for ordered middleware, how many routes came before it.
	skipped map[*Shape]int
	// under holds the path prefix to which middleware is limited.
	under    map[*Shape]string
	handedIn bool
}

func newRouter(parent *router, prefix string) *router {
	return &router{prefix: prefix, parent: parent, skipped: map[*Shape]int{}, under: map[*Shape]string{}}
}

func (r *router) root() *router {
	for r.parent != nil {
		r = r.parent
	}
	return r
}

func (m *machine) routerOf(v *Value) *router {
	var key *cell // nil is the default mux
	if v != nil {
		if v = m.likeliest(v).unboxed(); v.kind == symbol && v.Source.parent != nil && v.Source.parent.cell != nil && m.routers[v.Source.parent.cell] != nil {
			v = v.Source.parent
		}
		if key = target(m.likeliest(v)); key != nil && key.parent != nil && !m.program.Own(key.field.Owner) {
			key = key.top()
		}
	}
	if m.routers == nil {
		m.routers = map[*cell]*router{}
	}
	if m.routers[key] == nil {
		m.routers[key] = newRouter(nil, "")
		m.routers[key].handedIn = v != nil && v.Origins&FromParam != 0 && v.kind == symbol
	}
	return m.routers[key]
}

func (m *machine) freezeAll(values []*Value) (shapes []*Shape) {
	for _, v := range values {
		if s := m.freeze(v); s != nil {
			shapes = append(shapes, s)
		}
	}
	return shapes
}

func (m *machine) addRoute(on *router, path string, handlers []*Value) {
	if m.Mode != Setup {
		return
	}
	route := &Route{Path: path, chain: m.freezeAll(handlers), on: on}
	if on != nil {
		route.Guessed = on.root().handedIn
	}
	m.Routes = append(m.Routes, route)
}

// registerRoutes plays the roles that build routers. It returns nil for others.
func (c *libraryCall) registerRoutes() *Value {
	f := c.f
	if f.Does != catalog.Route && f.Does != catalog.Use && f.Does != catalog.Group {
		return nil
	}
	on, args := c.routerOf(c.receiver), slices.Clone(c.flat(c.args))
	path := ""
	if f.URL != "" {
		// A pattern may start with a method and a host.
		path = c.spell(c.at(f.URL))
		path = path[max(strings.IndexByte(path, '/'), 0):]
	}
	group := newRouter(on, path)
	switch f.Does {
	case catalog.Use:
		under := ""
		if len(args) > 1 {
			if pattern, ok := args[0].unboxed().Constant(); ok && strings.HasPrefix(pattern, "/") {
				under, args = on.prefix+pattern[:strings.IndexAny(pattern+"*", "*:")], args[1:]
			}
		}
		for _, s := range c.freezeAll(args) {
			on.under[s] = under
			if on.middleware = append(on.middleware, s); f.Has(catalog.Ordered) {
				on.skipped[s] = len(c.Routes)
			}
		}
	case catalog.Route:
		if f.Has(catalog.Reversed) && len(args) > 1 {
			args = append(args[2:], args[1])
		}
		if c.receiver == nil && f.URL == "" {
			on = nil // a server, which mounts its handler
		}
		c.addRoute(on, path, args)
		if c.Mode == Setup {
			c.Routes[len(c.Routes)-1].PostOnly = strings.EqualFold(c.id[strings.LastIndexByte(c.id, '.')+1:], "post") || strings.HasPrefix(c.spell(c.at(f.URL)), "POST ")
		}
	}
	handle := c.derive(c.results, nil)
	c.routers[target(handle)] = group
	if f.Does == catalog.Group {
		for _, arg := range args {
			if fill := c.likeliest(arg); fill.kind == function && c.signatureOf(fill).results == "" && c.program.Func(fill.member.ID()) != nil &&
				c.program.ParamMeaning(c.program.Func(fill.member.ID()), catalog.Request) == nil {
				c.callValue(fill, []*Value{handle}, signature{})
			} else {
				group.middleware = append(group.middleware, c.freezeAll([]*Value{arg})...)
			}
		}
	}
	return c.make(func(string) *Value { return handle })
}

// joinRoutes gives each route its routers' prefixes and middleware, and the route that mounts it.
func (m *machine) joinRoutes() {
	mounts := map[*router]*Route{}
	for i, route := range m.Routes {
		for r := route.on; r != nil; r = r.parent {
			applied := slices.DeleteFunc(slices.Clone(r.middleware), func(s *Shape) bool { return i < r.skipped[s] || !strings.HasPrefix(r.prefix+route.Path, r.under[s]) })
			route.Path, route.chain = r.prefix+route.Path, slices.Concat(applied, route.chain)
		}
		seen := map[*Shape]bool{}
		for _, s := range route.chain {
			s.visit(seen, func(s *Shape) {
				id := s.member.ID()
				if method := m.program.HandlerMethod(s.typ); s.kind == box && method != nil {
					id = method.Target
				}
				if fn := m.program.Func(id); fn != nil {
					route.Funcs = append(route.Funcs, fn)
				}
				f := cmp.Or(s.lib, m.program.Library(s.member))
				route.Verifies = route.Verifies || f != nil && f.Does == catalog.Verifier
				if s.bound && s.member.Owner != "" {
					route.Funcs = append(route.Funcs, m.implementing(s)...)
				}
				if s.router != nil && (route.on == nil || s.router.root() != route.on.root()) {
					mounts[s.router.root()], route.Mounts = route, true
				}
			})
		}
	}
	for _, route := range m.Routes {
		if route.on != nil {
			route.outer = mounts[route.on.root()]
		}
	}
}

// implementing lists the methods behind a handler that was taken from an interface.
func (m *machine) implementing(s *Shape) (funcs []*ir.Func) {
	types, _ := m.program.Behind(link.Node{}, s.member.Owner)
	if receiver := s.parts[0]; receiver != nil && receiver.kind == box {
		types = []string{receiver.typ}
	}
	for _, typ := range types {
		if method := m.program.Method(typ, s.member.Name); method != nil && m.program.Func(method.Target) != nil {
			funcs = append(funcs, m.program.Func(method.Target))
		}
	}
	return funcs
}

// Nested lists the route after those that mount it, outermost first.
func (r *Route) Nested() (routes []*Route) {
	for ; r != nil && !slices.Contains(routes, r); r = r.outer {
		routes = append(routes, r)
	}
	slices.Reverse(routes)
	return routes
}
