package trace

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
)

const (
	responseWriter = "net/http.ResponseWriter"
	statusFailed   = 500
	statusOK       = 200
)

// serving is the state of the request that a trace serves, or of the routers that it builds.
type serving struct {
	request *Value
	headers map[string]*Value
	stash   *Value
	// answered is the condition under which a status has been sent, and aborted
	// that under which the rest of the chain is skipped.
	answered, aborted logic.Lit
	// rest runs what follows the current middleware; mounted, the routes still to enter.
	rest    func(args []*Value) *Value
	mounted []*Route
	routers map[*cell]*router
}

func (m *machine) theRequest(typ string) *Value {
	if m.request == nil {
		m.request = input(FromRequest, typ, link.Node{})
		m.request.nonEmpty = true
	}
	return m.request
}

func (m *machine) isRequest(v *Value) bool {
	return m.program.Means(m.typeOf(v.unboxed()), catalog.Request)
}

// locals is the map in which a framework's middleware leaves values for the handler.
func (m *machine) locals() *Value {
	if m.stash == nil {
		m.stash = input(FromContext, "map]any", link.Node{})
	}
	return m.stash
}

func (c *libraryCall) serveHTTP() *Value {
	switch f := c.f; f.Does {
	case catalog.Respond:
		if f.Value != "" {
			c.answer(c.at(f.Value))
		}
		if f.Has(catalog.Aborts) {
			c.aborted = c.Or(c.aborted, c.pc)
		}
		return c.make(func(typ string) *Value {
			if typ == errorType || c.receiver == nil {
				return zero
			}
			return c.receiver
		})
	case catalog.Next:
		if f.Value != "" {
			return c.serve(c.at(f.Value), c.args, c.signature)
		}
		if c.rest == nil {
			return c.unresolved(nextHandler, nil, c.signature)
		}
		return c.rest([]*Value{c.receiver})
	case catalog.Verifier:
		wrapped := c.derive(c.results, c.args)
		if c.addRoute(nil, "", []*Value{wrapped}); c.Mode == Setup {
			c.Routes[len(c.Routes)-1].Implied = true
		}
		return wrapped
	}
	return c.registerRoutes()
}

// nextHandler names the call by which middleware passes the request on.
const nextHandler = "the next handler"

// PassesOn reports whether an operation hands the request to a handler that is not in view.
func (op *Op) PassesOn() bool { return op.Kind == Opaque && op.Text == nextHandler }

// answer sends a status. Only the first counts.
func (m *machine) answer(status *Value) {
	m.emit(&Op{Kind: Answer, Value: status})
	if m.goroutine != nil && m.request != nil {
		return
	}
	first := m.And(m.pc, m.answered.Not())
	m.Accepted = m.Or(m.Accepted, m.And(first, m.statusIs(status, true)))
	m.Refused = m.Or(m.Refused, m.And(first, m.statusIs(status, false)))
	m.answered = m.Or(m.answered, m.pc)
}

func (m *machine) statusIs(status *Value, success bool) logic.Lit {
	return m.decide(status, func(v *Value) logic.Lit {
		n, known := v.integer()
		return logic.Of(known && (n == 0 || n/100 == 2) == success)
	})
}

// judgeAnswer adds what the root's return says where no status was sent.
func (m *machine) judgeAnswer() {
	if !m.Mode.delivers() {
		return
	}
	fn := m.Root
	sent := slices.ContainsFunc(m.Ops, func(op *Op) bool { return op.Kind == Answer })
	isMessage := m.request == nil
	accepted, refused := logic.True, logic.False
	if m.Mode == Consumer {
		accepted = logic.False // only an acknowledgement counts
	} else if len(m.Results) > 0 && (m.Route != nil || len(fn.Results) > 0 && fn.Text(fn.Results[len(fn.Results)-1]) == errorType) {
		refused = m.truth(m.Results[len(m.Results)-1])
		if accepted = refused.Not(); isMessage {
			refused = m.And(refused, m.hasMeaning(m.Results[len(m.Results)-1], catalog.FinalError).Not())
		}
	} else if isMessage && len(fn.Results) == 0 && (sent || m.program.ParamMeaning(fn, catalog.Message) == nil) || len(fn.Results) > 0 && !m.program.Means(fn.Text(fn.Results[0]), catalog.Response) {
		accepted = logic.False // it acknowledges by a call, or answers in a way that we cannot read
	}
	if len(fn.Results) > 0 && len(m.Results) > 0 {
		if t := m.program.Meaning(fn.Text(fn.Results[0])); t != nil && t.Is == catalog.Response {
			status := m.fieldPath(m.Results[0], t.Text)
			if isMessage {
				status = choose(m.empty(status), number(statusOK), number(statusFailed)) // a list of the messages that failed
			}
			accepted, refused = m.And(accepted, m.statusIs(status, true)), m.Or(refused, m.statusIs(status, false))
		}
	}
	silent := m.And(m.Returns, m.answered.Not())
	m.Accepted, m.Refused = m.Or(m.Accepted, m.And(silent, accepted)), m.Or(m.Refused, m.And(silent, refused))
}

func (m *machine) serveRoute(route *Route) *Value {
	m.mounted = route.Nested()
	return m.serveMounted(nil)
}

func (m *machine) serveMounted(args []*Value) *Value {
	if len(m.mounted) == 0 {
		return zero
	}
	route, inner := m.mounted[0], m.mounted[1:]
	m.mounted = inner
	m.Guessed = m.Guessed || route.Guessed
	defer func() { m.mounted = append([]*Route{route}, inner...) }()
	return m.serveChain(route.chain, args)
}

// serveChain runs middleware and then a handler. Args is the request so far, if any.
func (m *machine) serveChain(chain []*Shape, args []*Value) *Value {
	if len(chain) == 0 {
		return zero
	}
	first, rest := m.thaw(chain[0], "", link.Node{}), m.rest
	defer func() { m.rest = rest }()
	if m.rest = nil; len(chain) == 1 {
		return m.serve(first, args, signature{results: errorType})
	}
	passed := logic.False
	next := func(args []*Value) *Value {
		if passed = m.Or(passed, m.pc); m.isDetour() {
			m.answered = m.Or(m.answered, m.pc)
			return zero
		}
		// A library that runs the rest of the chain as a callback does so for this request.
		defer func(detached bool) { m.detached = detached }(m.detached)
		m.detached = false
		return m.serveChain(chain[1:], args)
	}
	fn := m.program.Func(m.likeliest(first).unboxed().member.ID())
	if fn != nil && m.program.ParamMeaning(fn, catalog.Request) != nil {
		m.rest = next
		result := m.serve(first, args, signature{results: errorType})
		if len(fn.Results) == 0 {
			m.under(m.Or(passed, m.aborted).Not(), func() { result = next(args) })
		}
		return result
	}
	return m.serve(m.wrapHandler(first, &Value{kind: function, native: next}), args, signature{results: errorType})
}

// isDetour reports whether middleware passes the request on by a path that is
// not worth another run of the handler: one that needs a mishap, or a second one
// through a large handler. After a signature check, every path counts.
func (m *machine) isDetour() bool {
	return !slices.ContainsFunc(m.Ops, func(op *Op) bool { return op.Kind == Verify && op.Place.Frame.Middleware }) &&
		(m.Entered(m.Root) && m.steps > exactSteps/2 || !m.Possible(m.pc, m.Smooth(nil)))
}

// wrapHandler applies middleware that takes the next handler and returns one.
// A library's passes the request on, after whatever it was itself handed.
func (m *machine) wrapHandler(middleware, next *Value) *Value {
	switch middleware = m.likeliest(middleware).unboxed(); middleware.kind {
	case function:
		if f := m.program.Library(middleware.member); f != nil && f.Does == catalog.Verifier || m.program.Func(middleware.member.ID()) != nil {
			return m.callValue(middleware, []*Value{next}, signature{results: "func"})
		}
	case derived:
		for _, arg := range middleware.args {
			if fn := m.program.Func(arg.unboxed().member.ID()); fn == nil || len(fn.Results) == 1 && m.program.ParamMeaning(fn, catalog.Request) == nil && fn.Text(fn.Results[0]) != "bool" {
				next = m.wrapHandler(arg, next)
			}
		}
	}
	return next
}

// serve hands the request to a handler of any kind.
func (m *machine) serve(handler *Value, args []*Value, sig signature) *Value {
	return m.forEach(m.callable(handler), func(h *Value) *Value {
		switch inner := h.unboxed(); {
		case h.kind == box && m.program.HandlerMethod(h.typ) != nil:
			method := m.program.HandlerMethod(h.typ)
			return m.callMethod(h, method, m.requestArgs(m.program.Func(method.Target), 1, args), sig)
		case inner != h:
			return m.serve(inner, args, sig)
		case h.native != nil:
			return h.native(args)
		case h.kind == function:
			skip := 0
			if h.bound {
				skip = 1
			}
			fn := m.program.Func(h.member.ID())
			if methods := m.implementing(&Shape{member: h.member, parts: []*Shape{nil}}); fn == nil && len(methods) > 0 {
				fn = methods[0]
			}
			return m.callValue(h, m.requestArgs(fn, skip, args), sig)
		case h.kind == derived:
			return m.serveWrapped(h, args, sig)
		case h.kind == symbol && h.Source.shape != nil && h.Source.shape.router != nil:
			return m.serveMounted(args)
		}
		return m.unresolved(nextHandler, nil, sig)
	})
}

// serveWrapped runs the handler inside a library's wrapper.
func (m *machine) serveWrapped(wrapper *Value, args []*Value, sig signature) *Value {
	passed := logic.True
	if f := wrapper.lib; f != nil && f.Does == catalog.Verifier {
		provider := m.program.Catalog.Provider(f.Provider)
		m.emit(&Op{Kind: Receive, Provider: provider})
		passed = m.attempt(&Op{Kind: Verify, Provider: provider, Text: provider.Name + "'s middleware"}).Fails.Not()
		m.under(passed.Not(), func() { m.answer(number(statusFailed)) })
	}
	result := zero
	for _, arg := range slices.Backward(wrapper.args) {
		if inner := m.likeliest(arg); inner.kind == box || inner.kind == function || inner.kind == derived || inner.kind == symbol && inner.Source.shape != nil {
			m.under(passed, func() { result = choose(passed, m.serve(arg, args, sig), zero) })
			break
		}
	}
	return result
}

// requestArgs makes a handler's arguments, from the ones passed on where they fit.
func (m *machine) requestArgs(fn *ir.Func, skip int, passed []*Value) (args []*Value) {
	if fn == nil {
		return passed
	}
	for i, param := range fn.Params[skip:] {
		typ := fn.Text(param)
		arg := input(FromParam, typ, link.Node{Func: fn, Operand: ir.Operand(i + skip)})
		if m.program.Means(typ, catalog.Request) {
			arg = m.theRequest(typ)
			if at := slices.IndexFunc(passed, m.isRequest); at >= 0 && strings.TrimPrefix(m.typeOf(passed[at].unboxed()), "*") == strings.TrimPrefix(typ, "*") {
				arg = passed[at]
			}
		} else if i < len(passed) && len(passed) == len(fn.Params)-skip && typ != responseWriter {
			arg = passed[i]
		} else if m.program.Means(typ, catalog.Message) {
			arg.Origins = FromEvent | FromPayload
		}
		args = append(args, arg)
	}
	return args
}
