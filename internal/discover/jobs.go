package discover

import (
	"cmp"
	"maps"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/sym"
)

// Job is a function that a queue calls, or that takes messages from one. Its
// trace is not kept, since a program may have hundreds.
type Job struct {
	root  *ir.Func
	queue string
	// names holds all by which a publish may ask for it.
	names []string
	// isAskedByName means that it is registered under a name, as one of many on its queue.
	isAskedByName bool
	route         *server.Route
	// helper means that the application calls it too, so it may only build a message.
	helper bool
	// replayed marks a workflow. It is not judged, and passes the payment path on to what it starts.
	replayed bool

	// What is kept of its trace.
	entered map[*ir.Func]bool
	tasks   []task
	// payload lists the program's structs that its work takes from a message.
	payload         []ir.Type
	isPayment, once bool
	// onlySends means that it sends a message, and does nothing else that a repeat would harm.
	onlySends bool
	// Exposed means that it runs only once, so that nothing in it was judged, and has an effect with no guard.
	Exposed bool
}

// Position is where the job's function stands.
func (j *Job) Position() finding.Position { return j.root.Position(j.root.Place) }

func (m *Model) findJobs(visit Visitor) []*Job {
	consumers := &consumerSearch{Model: m, visit: visit, seen: map[*ir.Func]bool{}}
	for _, fn := range m.Doing(catalog.Consume) {
		m.Contain(fn, "the search for jobs", func() { consumers.climb(fn, true) })
	}
	jobs := slices.DeleteFunc(m.candidateJobs(), func(j *Job) bool { return consumers.covers(j.root) })
	var tasks []func()
	for _, j := range jobs {
		evaluated := m.evaluate(m.deliveries, rootAt(j.root, j.route))
		tasks = append(tasks, func() { m.Contain(j.root, "the search for jobs", func() { m.judgeJob(j, m.expand(evaluated), visit) }) })
	}
	inParallel(tasks)
	return append(consumers.found, slices.DeleteFunc(jobs, func(j *Job) bool { return j.entered == nil })...)
}

// candidateJobs lists the functions that are declared or registered as jobs, or take a queue's message or request.
func (m *Model) candidateJobs() (all []*Job) {
	jobs := map[*ir.Func]*Job{}
	add := func(fn *ir.Func, queue string) *Job {
		if jobs[fn] == nil {
			jobs[fn] = &Job{root: fn, queue: queue, names: []string{fn.ID, ir.SplitMethod(fn.ID).Name}}
		}
		return jobs[fn]
	}
	for _, fn := range m.Declaring(catalog.Job) {
		add(fn, cmp.Or(m.Library(ir.Member{Name: fn.ID}).Text, "the queue"))
	}
	takesMessage := func(fn *ir.Func) bool { return m.ParamMeaning(fn, catalog.Message) != nil }
	for _, fn := range m.Taking(catalog.Message) {
		if callers := m.DirectCallers(fn); !m.isHookOfQueue(fn) && !slices.ContainsFunc(callers, takesMessage) {
			j := add(fn, m.ParamMeaning(fn, catalog.Message).Text)
			j.helper = len(callers) > 0
			for _, arg := range fn.TypeArgs {
				j.names = append(j.names, fn.Text(arg))
			}
		}
	}
	for _, header := range m.Texts(func(text string) bool { return m.Catalog.QueueSending(text) != "" }) {
		for fn, route := range m.handlersReading(header) {
			add(fn, m.Catalog.QueueSending(header)).route = route
		}
	}
	for _, setup := range m.runSetup(m.Doing(catalog.Register)) {
		for _, registered := range setup.Jobs {
			j := add(registered.Func, registered.Queue)
			j.names, j.helper, j.replayed = slices.Concat(j.names, []string{registered.Name}, registered.Aliases), false, registered.Replayed
			j.isAskedByName = registered.Name != ""
			if route := registered.Route; route != nil && len(route.Funcs) > 1 {
				j.route = route
			}
		}
	}
	for _, fn := range m.Sorted(slices.Collect(maps.Keys(jobs))) {
		all = append(all, jobs[fn])
	}
	return all
}

// handlersReading returns the handlers that read a header themselves or in their middleware, each with its route if one is in view.
func (m *Model) handlersReading(header string) map[*ir.Func]*server.Route {
	handlers := map[*ir.Func]*server.Route{}
	climb(m.Mentioning(func(text string) bool { return text == header }), m.DirectCallers, func(fn *ir.Func) (goOn bool) {
		if !m.isWholeHandler(fn) {
			return true
		}
		routes := m.routesThrough(fn)
		if len(routes) == 0 {
			handlers[fn] = nil
		}
		for _, route := range routes {
			handlers[m.handlerOf(route)] = route
		}
		return false
	})
	return handlers
}

func (m *Model) judgeJob(j *Job, t *effect.Trace, visit Visitor) {
	if t == nil || j.helper && !t.Has(sym.Answer) {
		return
	}
	if j.replayed {
		j.entered, j.once, j.tasks = t.Funcs(), true, m.tasksIn(t, func(sym.Place) []string { return nil })
		return
	}
	e := delivery.New(t, delivery.Sender{Queue: j.queue}, nil, m.stores)
	e.Once = e.HasEffects() && m.runsOnce(j) && !m.snoozes(t)
	m.keep(j, e)
	visit(m, e)
}

func (m *Model) keep(j *Job, e *delivery.Entry) {
	isExposed := func(effect *delivery.Effect) bool {
		return effect.NeedsGuard() && effect.Guard() == nil && !effect.IsBookkeeping()
	}
	j.entered, j.once, j.Exposed = e.Funcs(), e.Once, e.Once && slices.ContainsFunc(e.Effects, isExposed)
	doesMore := func(effect *delivery.Effect) bool {
		return effect.Op.Kind != sym.Mail && effect.Kind != delivery.Safe && effect.Kind != delivery.Record && effect.Stake() == delivery.Value
	}
	j.onlySends = len(e.OfKind(sym.Mail)) > 0 && !slices.ContainsFunc(e.Effects, doesMore)
	j.isPayment, j.tasks, j.payload = e.IsPayment(), m.tasksIn(e.Trace, e.TypesTakenOn), m.payloadOf(e)
}

// payloadOf lists the program's structs that a job's work takes from a message.
func (m *Model) payloadOf(e *delivery.Entry) []ir.Type {
	var data []*sym.Value
	for _, effect := range e.Effects {
		data = append(data, effect.Data()...)
	}
	payload := m.structsIn(sym.Derive(data...), sym.FromEvent)
	if len(payload) == 0 {
		return nil
	}
	// A trace does not keep what a mail holds, so its handler is asked.
	for _, mail := range e.OfKind(sym.Mail) {
		for _, typ := range e.TypesTakenOn(mail.Place) {
			payload = append(payload, ir.Type(typ))
		}
	}
	return payload
}

// consumerSearch climbs from a queue's client to the loop that works on its messages.
type consumerSearch struct {
	*Model
	visit Visitor
	seen  map[*ir.Func]bool
	found []*Job
}

func (s *consumerSearch) covers(fn *ir.Func) bool {
	return slices.ContainsFunc(s.found, func(j *Job) bool { return j.entered[fn] })
}

func (s *consumerSearch) climb(fn *ir.Func, usesClient bool) {
	if s.seen[fn] {
		return
	}
	s.seen[fn] = true
	root := rootAt(fn, nil)
	root.Mode = eval.Consumer
	t := s.trace(s.deliveries, root)
	if t == nil {
		return
	}
	receive := t.First(func(op *sym.Op) bool { return op.Kind == sym.Receive && op.Provider == nil })
	if receive == nil {
		return
	}
	e := delivery.New(t, delivery.Sender{Queue: receive.Text}, nil, s.stores)
	// It only fetches if it returns the messages, or puts them on its caller's channels.
	works := slices.ContainsFunc(e.Effects, func(effect *delivery.Effect) bool {
		usesMessage := usesClient || effect.Origins()&sym.FromDelivery != 0 || effect.Loop != nil && receive.MayPrecede(effect.Op)
		return !effect.InMemory && usesMessage && effect.IsReachable()
	})
	if !works {
		for _, caller := range s.Callers(fn) {
			s.climb(caller, false)
		}
	}
	if works || usesClient && !s.covers(fn) {
		j := &Job{root: fn, queue: e.Queue}
		s.keep(j, e)
		s.found = append(s.found, j)
		s.resume(t, func() { s.visit(s.Model, e) })
	}
}

// Redelivering lists the webhooks and jobs that run a function, and may run again.
func (m *Model) Redelivering(fn *ir.Func) (roots []*ir.Func) {
	for _, e := range m.Webhooks() {
		if e.Entered(fn) {
			roots = append(roots, e.Root)
		}
	}
	for _, j := range m.Jobs() {
		if j.entered[fn] && !j.once {
			roots = append(roots, j.root)
		}
	}
	return m.Sorted(roots)
}

// isHookOfQueue recognises a function that a queue tells of a message's failure, or asks for a time, such as that of
// the next try. One that does work of its own is repeated like a job, and so counts as one.
func (m *Model) isHookOfQueue(fn *ir.Func) bool {
	isError := func(param ir.Text) bool { return fn.Type(param) == ir.ErrorType }
	givesTime := fn.ResultType() == ir.TimeType || fn.ResultType() == ir.DurationType
	return (givesTime || slices.ContainsFunc(fn.Params, isError)) && !m.ReachOf(fn).Acts
}
