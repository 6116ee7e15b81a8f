package server

import (
	"slices"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// Route is a handler as a router serves it.
type Route struct {
	// Funcs lists the functions in its own chain, outermost first.
	Funcs []*ir.Func
	// Guessed means that it hangs on a router whose making was not seen,
	// so that a caller may have added middleware.
	Guessed bool
	// Mounts means that its handler is another router.
	Mounts bool
	// Implied means that it is only a handler inside an SDK's verifier, on no router.
	Implied bool
	// AsMiddleware means that its handler is middleware under a path, which may be all that serves it.
	AsMiddleware bool
	// PostOnly means that a browser which is sent there does not reach it.
	PostOnly bool
	// GetOnly means that nothing can be posted to it.
	GetOnly bool
	// HasUnseenMiddleware means that a library's middleware, which may turn a request away, is in its own chain.
	HasUnseenMiddleware bool
	// Verifies means that an SDK's verifying middleware is in its own chain.
	Verifies bool

	path     string
	handlers []*sym.Value // as they were registered
	chain    []*sym.Shape // middleware, then the handler
	on       *router
	// outer is the route that mounts its router, if one does.
	outer *Route
	// joined holds the answer of whole, so that each run of the route can share summaries.
	joined struct {
		sync.Once
		chain *sym.Shape
	}
}

// Nested lists the route after those that mount it, outermost first.
func (r *Route) Nested() (routes []*Route) {
	for ; r != nil && !slices.Contains(routes, r); r = r.outer {
		routes = append(routes, r)
	}
	slices.Reverse(routes)
	return routes
}

// Path is the route's pattern, after the prefixes that it is mounted under.
func (r *Route) Path() (path string) {
	for _, outer := range r.Nested() {
		if outer == r || len(outer.path) > 1 && !strings.HasPrefix(r.path, outer.path) {
			path += outer.path
		}
	}
	return strings.ReplaceAll(path, "//", "/")
}

// Without returns the route's middleware alone, with one that is not in view in the place of its handler.
func (r *Route) Without(handler *ir.Func) *Route {
	isHandler := func(s *sym.Shape) bool {
		return s.Kind == sym.Function && s.Member.ID() == handler.ID || s.Kind == sym.Box && s.Type.Deref() == ir.SplitMethod(handler.ID).Owner.Deref()
	}
	chain, last := slices.Clone(r.chain), len(r.chain)-1
	unseen := &sym.Shape{Kind: sym.Tuple, Parts: []*sym.Shape{nil}} // unlike nil, it is not looked up in the wiring
	chain[last] = substitute(chain[last], isHandler, unseen, map[*sym.Shape]*sym.Shape{})
	return &Route{Funcs: r.Funcs, Guessed: r.Guessed, path: r.path, chain: chain, on: r.on, outer: r.outer}
}

// whole is the chain that a request for the route passes, from the server in.
func (r *Route) whole() *sym.Shape {
	r.joined.Do(func() { r.joined.chain = r.joinChains() })
	return r.joined.chain
}

func (r *Route) joinChains() *sym.Shape {
	var whole *sym.Shape
	var inner *Route
	for _, route := range slices.Backward(r.Nested()) {
		chain := &sym.Shape{Kind: sym.Tuple}
		for i, handler := range slices.Backward(route.chain) {
			if inner != nil {
				isInner := func(s *sym.Shape) bool { return s.Router == inner.on.root().number }
				handler = substitute(handler, isInner, whole, map[*sym.Shape]*sym.Shape{})
			}
			if i == len(route.chain)-1 {
				chain.Parts = []*sym.Shape{handler}
			} else {
				chain = &sym.Shape{Kind: sym.Tuple, Parts: []*sym.Shape{handler, chain}}
			}
		}
		whole, inner = chain, route
	}
	return whole
}

// router is a mux or a group of one.
type router struct {
	number     int
	prefix     string
	parent     *router
	middleware []middleware
	handedIn   bool
}

type middleware struct {
	value *sym.Value
	// firstRoute counts the routes that came before it, if it applies only to later ones.
	firstRoute int
	// under is the path prefix to which it is limited.
	under string
}

func (r *router) root() *router {
	for r.parent != nil {
		r = r.parent
	}
	return r
}

// implementing lists the methods behind a handler that was taken from an interface.
func implementing(p *link.Program, method ir.Member, receiver *sym.Shape) (funcs []*ir.Func) {
	if method.Owner == "" {
		return nil
	}
	types, _ := p.Behind(link.Node{}, method.Owner)
	if receiver != nil && receiver.Kind == sym.Box {
		types = []ir.Type{receiver.Type}
	}
	for _, typ := range types {
		if found := p.Method(typ, method.Name); found != nil && p.Func(found.Target) != nil {
			funcs = append(funcs, p.Func(found.Target))
		}
	}
	return funcs
}
