package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/trace"
)

// Job is a function that a queue calls, or that takes messages from one.
type Job struct {
	root  *ir.Func
	queue string
	names []string
	route *trace.Route
	// helper means that the application calls it too, so it may only build a message.
	helper bool
	// consumes means that it runs its own loop over messages.
	consumes bool

	// What is kept of its trace.
	entered    map[*ir.Func]bool
	once, safe bool
}

// Position is where the job's function stands.
func (j *Job) Position() finding.Position { return j.root.Position(j.root.Place) }

type jobSearch struct {
	*Model
	visit func(*Model, *Entry)
}

func (m *Model) findJobs(visit func(*Model, *Entry)) {
	s := jobSearch{m, visit}
	jobs := map[*ir.Func]*Job{}
	var order []*ir.Func
	add := func(fn *ir.Func, queue string) *Job {
		if jobs[fn] == nil {
			jobs[fn], order = &Job{root: fn, queue: queue, names: []string{fn.ID, fn.ID[strings.LastIndexByte(fn.ID, '.')+1:]}}, append(order, fn)
		}
		return jobs[fn]
	}
	for _, fn := range m.Declaring(catalog.Job) {
		add(fn, cmp.Or(m.Library(link.Member{Name: fn.ID}).Text, "the queue"))
	}
	for _, fn := range m.Taking(catalog.Message) {
		callers := m.DirectCallers(fn)
		if !slices.ContainsFunc(callers, func(caller *ir.Func) bool { return m.ParamMeaning(caller, catalog.Message) != nil }) {
			j := add(fn, m.ParamMeaning(fn, catalog.Message).Text)
			j.helper = len(callers) > 0
			for _, arg := range fn.TypeArgs {
				j.names = append(j.names, fn.Text(arg))
			}
		}
	}
	for _, t := range m.runSetup(m.Doing(catalog.Register)) {
		for _, op := range t.Ops {
			if fn := m.Func(op.Job); op.Kind == trace.Register && fn != nil {
				j := add(fn, op.Text)
				j.names, j.helper = append(j.names, op.Key.Pattern()), false
				if op.Route != nil && len(op.Route.Funcs) > 1 {
					j.route = op.Route
				}
			}
		}
	}
	for _, fn := range m.Doing(catalog.Consume) {
		m.Contain(fn, "the search for jobs", func() { s.addConsumer(fn, 0) })
	}
	for _, fn := range m.Sorted(order) {
		m.Contain(fn, "the search for jobs", func() { s.addJob(jobs[fn]) })
	}
}

func (s jobSearch) addJob(j *Job) {
	if slices.ContainsFunc(s.Jobs, func(other *Job) bool { return other.consumes && other.entered[j.root] }) {
		return
	}
	t := s.run(j.root, trace.Options{Mode: trace.Delivery, Route: j.route})
	if t == nil || j.helper && !has(t, trace.Answer) {
		return
	}
	e := s.newEntry(t, nil, j.queue)
	e.Once = len(e.Effects) > 0 && s.runsOnce(j)
	s.finish(j, e)
}

func (s jobSearch) finish(j *Job, e *Entry) {
	s.visit(s.Model, e)
	j.entered, j.once = e.Funcs(), e.Once
	j.safe = len(e.Effects) > 0 && !slices.ContainsFunc(e.Effects, func(effect *Effect) bool { return effect.Kind > Provider && e.guardOf(effect.Op) == nil })
	s.Jobs = append(s.Jobs, j)
}

// maxConsumerClimb is how many wrappers may lie between a queue's client and the loop over its messages.
const maxConsumerClimb = 2

func (s jobSearch) addConsumer(fn *ir.Func, climbed int) {
	if slices.ContainsFunc(s.Jobs, func(j *Job) bool { return j.root == fn }) {
		return
	}
	t := s.run(fn, trace.Options{Mode: trace.Consumer})
	if t == nil {
		return
	}
	i := slices.IndexFunc(t.Ops, func(op *trace.Op) bool { return op.Kind == trace.Receive && op.Provider == nil })
	if i < 0 {
		return
	}
	e := s.newEntry(t, nil, t.Ops[i].Text)
	// It only fetches if it returns the messages, or puts them on its caller's channels.
	works := slices.ContainsFunc(e.Effects, func(effect *Effect) bool { return !effect.InMemory })
	if callers := s.Callers(fn); !works && climbed < maxConsumerClimb && len(callers) > 0 {
		for _, caller := range callers {
			s.addConsumer(caller, climbed+1)
		}
		if slices.ContainsFunc(s.Jobs, func(j *Job) bool { return j.consumes && j.entered[fn] }) {
			return
		}
	}
	if works || climbed == 0 {
		s.finish(&Job{root: fn, queue: e.Queue, consumes: true}, e)
	}
}

// runsOnce reports whether a job is limited to one attempt, wherever it is
// enqueued or else on its type.
func (m *Model) runsOnce(j *Job) bool {
	onType := false
	for _, arg := range j.root.TypeArgs {
		if t := m.Type(j.root.Text(arg)); t != nil {
			for _, method := range t.Methods {
				if fn := m.Func(method.Target); fn != nil && len(fn.Params) == 1 {
					run := m.runNearby(fn)
					onType = onType || run != nil && slices.ContainsFunc(run.Ops, func(op *trace.Op) bool { return op.Kind == trace.Limit && op.Attempts == 1 })
				}
			}
		}
	}
	enqueued := false
	for _, op := range m.enqueueOps() {
		if op.Text == j.queue && op.Job != "" && slices.Contains(j.names, op.Job) {
			if op.Attempts > 1 || op.Attempts == 0 && !onType {
				return false
			}
			enqueued = true
		}
	}
	return enqueued || onType
}

// enqueueOps lists the publishes whose job is known.
func (m *Model) enqueueOps() []*trace.Op {
	if m.enqueues != nil || len(m.Users(func(f *catalog.Function) bool {
		return f.Does == catalog.Attempts || f.Does == catalog.Option && f.Value != ""
	})) == 0 {
		return m.enqueues
	}
	m.enqueues = []*trace.Op{}
	funcs := m.Doing(catalog.Publish)
	for i, direct := 0, len(funcs); i < len(funcs); i++ {
		t := m.runNearby(funcs[i])
		if t == nil {
			continue
		}
		for _, op := range t.Ops {
			switch {
			case op.Kind != trace.Publish:
			case i < direct && (op.Job == "" || m.Type(op.Job) != nil && m.Type(op.Job).Interface):
				funcs = append(funcs, m.DirectCallers(funcs[i])...)
			case i >= direct || op.Place.Frame.Depth == 0 || link.Declared(op.Place.Frame.Func.ID) == funcs[i].ID:
				m.enqueues = append(m.enqueues, op.Outline())
			}
		}
	}
	return m.enqueues
}

// ConsumedSafely reports whether the jobs that a publish can start are all shown to be safe.
func (m *Model) ConsumedSafely(publish *trace.Op) bool {
	consumers := slices.DeleteFunc(slices.Clone(m.Jobs), func(j *Job) bool { return j.queue != publish.Text })
	if named := slices.DeleteFunc(slices.Clone(consumers), func(j *Job) bool { return !slices.Contains(j.names, publish.Job) }); len(named) > 0 {
		consumers = named
	}
	return len(consumers) > 0 && !slices.ContainsFunc(consumers, func(j *Job) bool { return !j.safe })
}
