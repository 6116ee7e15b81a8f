package discover

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// The payment path is the providers' webhooks, the routes and jobs that call a
// provider, and the jobs that any of those enqueue, at any remove.

// task is what a publish asks for.
type task struct {
	queue, name string
	// payload lists the program's structs that it carries.
	payload []ir.Type
	// isUnknown means that a route only may ask for it, and that neither its name nor its payload is in view.
	isUnknown bool
	// handled lists the structs taken by the handler that asks for it, if that is one of several in a job.
	handled []string
}

func (m *Model) taskOf(publish *sym.Op) task {
	return task{queue: publish.Text, name: publish.Job, payload: m.structsIn(publish.Value, 0)}
}

func (m *Model) tasksIn(t *effect.Trace, typesTakenOn func(sym.Place) []string) (tasks []task) {
	for _, op := range t.Ops {
		if op.Kind == sym.Publish && !op.InMemory {
			asked := m.taskOf(op)
			asked.handled = typesTakenOn(op.Place)
			tasks = append(tasks, asked)
		}
	}
	return tasks
}

// structsIn lists the program's struct types among the parts of a value that have one of the origins, or among all.
func (m *Model) structsIn(v *sym.Value, origins sym.Origin) (types []ir.Type) {
	for part := range v.Walk(origins) {
		isService := part.Kind == sym.Symbol && part.Source.Lasting
		if typ := part.Type.Deref(); !isService && m.Own(typ) && m.Fields(typ) != nil && !slices.Contains(types, typ) {
			types = append(types, typ)
		}
	}
	return types
}

// takes reports whether a job works on a task. Where the queue names no job, the payload tells.
func (j *Job) takes(t task) bool {
	if t.queue != j.queue || t.isUnknown && j.isAskedByName {
		return false
	}
	if t.name != "" && len(j.names) > 0 {
		return slices.Contains(j.names, t.name)
	}
	isDecoded := func(typ ir.Type) bool { return slices.Contains(j.payload, typ) }
	return len(t.payload) == 0 || len(j.payload) == 0 || slices.ContainsFunc(t.payload, isDecoded)
}

// Consumers lists the jobs in view that a publish can start.
func (m *Model) Consumers(publish *sym.Op) []*Job {
	task := m.taskOf(publish)
	return slices.DeleteFunc(slices.Clone(m.Jobs()), func(j *Job) bool { return !j.takes(task) })
}

// OnlySendsMessages reports whether a task's jobs are in view, and none of them does more than send messages.
func (m *Model) OnlySendsMessages(asked finding.Task) bool {
	jobs := slices.DeleteFunc(slices.Clone(m.Jobs()), func(j *Job) bool { return !j.takes(task{queue: asked.Queue, name: asked.Name}) })
	return len(jobs) > 0 && !slices.ContainsFunc(jobs, func(j *Job) bool { return !j.onlySends })
}

func (m *Model) namesJobsOn(queue string) bool {
	return slices.ContainsFunc(m.Jobs(), func(j *Job) bool { return j.queue == queue && j.isAskedByName })
}

// Tasks are those that one job is asked for.
type Tasks []task

// Reach reports whether any of the tasks may go to a handler that takes one of some types. With none, it takes them all.
func (tasks Tasks) Reach(taken []string) bool {
	isTaken := func(typ ir.Type) bool { return slices.Contains(taken, string(typ)) }
	return slices.ContainsFunc(tasks, func(t task) bool {
		return len(taken) == 0 || t.name != "" || len(t.payload) == 0 || slices.ContainsFunc(t.payload, isTaken)
	})
}

// EnqueuedByPayment lists what the payment path asks of the job with a function.
func (m *Model) EnqueuedByPayment(root *ir.Func) Tasks { return m.enqueued()[root] }

func (m *Model) findEnqueued() map[*ir.Func]Tasks {
	tasks, enqueued := m.tasksOfPaymentRoutes(), map[*ir.Func]Tasks{}
	for _, e := range m.Webhooks() {
		if e.IsPayment() {
			tasks = append(tasks, m.tasksIn(e.Trace, e.TypesTakenOn)...)
		}
	}
	for _, j := range m.Jobs() {
		if j.isPayment {
			tasks = append(tasks, j.tasks...)
		}
	}
	isPassedOn := map[*task]bool{}
	for ; len(tasks) > 0; tasks = tasks[1:] {
		for _, j := range m.Jobs() {
			if !j.takes(tasks[0]) {
				continue
			}
			enqueued[j.root] = append(enqueued[j.root], tasks[0])
			for i := range j.tasks {
				if next := &j.tasks[i]; !isPassedOn[next] && Tasks(tasks[:1]).Reach(next.handled) {
					tasks, isPassedOn[next] = append(tasks, *next), true
				}
			}
		}
	}
	return enqueued
}

// tasksOfPaymentRoutes lists what the handlers that call a provider enqueue. The
// call graph decides, since tracing all of them would mean tracing most of a program.
func (m *Model) tasksOfPaymentRoutes() (tasks []task) {
	callers := m.Doing(catalog.Calls)
	for _, c := range m.Calls {
		if c.Kind == sym.ProviderCall {
			callers = append(callers, c.Root) // a request by hand is not in the catalog
		}
	}
	isPaymentRoute := map[*ir.Func]bool{}
	climb(callers, m.WaitingCallers, func(fn *ir.Func) (goOn bool) {
		isPaymentRoute[fn] = m.isHandler(fn)
		return !isPaymentRoute[fn] || len(m.DirectCallers(fn)) > 0
	})
	servesPayment := func(fn *ir.Func) (found bool) {
		climb([]*ir.Func{fn}, m.Callers, func(caller *ir.Func) (goOn bool) {
			found = found || isPaymentRoute[caller]
			return !found && (!m.isHandler(caller) || len(m.DirectCallers(caller)) > 0)
		})
		return found
	}
	m.climbWith(isKind(sym.Publish), m.Doing(catalog.Publish), func(t *effect.Trace) (isLeftToCallers bool) {
		if !servesPayment(t.Root) {
			return false
		}
		for _, op := range t.Ops {
			asked := m.taskOf(op)
			isNamed := asked.name != "" && !m.IsInterface(ir.Type(asked.name)) || asked.name == "" && len(asked.payload) > 0
			if !isNamed && op.Value.Contains(sym.FromParam, isCallersJob) && !isPaymentRoute[t.Root] {
				isLeftToCallers = true
			} else if !op.InMemory {
				if asked.isUnknown = !isNamed; asked.isUnknown && m.namesJobsOn(asked.queue) {
					m.UnreadTasks = append(m.UnreadTasks, op.Outline())
				}
				tasks = append(tasks, asked)
			}
		}
		return isLeftToCallers
	})
	return tasks
}

// isHandler also recognises a handler of the program's own framework, which wraps the request in a struct.
// The adapter above it serves every route, and would put them all on the path.
func (m *Model) isHandler(fn *ir.Func) bool {
	holdsRequest := func(param ir.Text) bool {
		typ := fn.Type(param).Deref()
		return m.Own(typ) && slices.ContainsFunc(m.Fields(typ), func(f ir.Field) bool { return m.Means(f.Type, catalog.Request) })
	}
	return m.servesRequests(fn) || slices.ContainsFunc(fn.Params, holdsRequest)
}
