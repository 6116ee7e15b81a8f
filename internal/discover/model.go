// Package discover finds the payment code of a program: each call to a provider,
// each webhook and job, and the pages that a buyer returns to. It decides which
// functions to trace, so that most of a program is never evaluated.
package discover

import (
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/idemlint/idemlint/internal/budget"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/memo"
	"github.com/idemlint/idemlint/internal/outbound"
	"github.com/idemlint/idemlint/internal/sym"
)

// Model is the payment code of a program.
type Model struct {
	*link.Program
	// Calls holds each outbound write, once for each way of reaching it that
	// gives it another key.
	Calls []*outbound.Call
	// Webhooks and Jobs wait for their search. The entries are for one goroutine at a time.
	Webhooks func() []*delivery.Entry
	Jobs     func() []*Job
	// Returns holds the handlers to which a provider sends the buyer's browser.
	Returns []*Return
	// UnreadTasks holds the publishes of payment routes whose job is not known, once EnqueuedByPayment was asked.
	UnreadTasks []*sym.Op
	// Sweeps finds the code outside any handler that reads both a provider and the store.
	Sweeps func() []Sweep

	*tracer
	// deliveries serves the jobs, then the webhooks, and then the return pages.
	deliveries lane
	stores     delivery.Stores
	routes     func() *routeTable
	enqueued   func() map[*ir.Func]Tasks
	enqueues   memo.Map[string, []*sym.Op]
	drivers    memo.Map[catalog.Meaning, bool]
	timers     memo.Map[*ir.Func, []*ir.Func]
	decisions  decisions
	// ormReaders and ormInserters are as ormUsers gives them.
	ormReaders, ormInserters func() map[string][]*ir.Func
}

// Visitor is shown each webhook, job and ordinary route while its trace is there. It is called from several goroutines.
type Visitor func(*Model, *delivery.Entry)

// Build finds and judges the payment code.
func Build(p *link.Program, limits budget.Limits, visit Visitor) *Model {
	m := &Model{Program: p, tracer: newTracer(p, limits)}
	m.deliveries = newLane(m.forDeliveries)
	m.decisions.lane, m.decisions.byTable = newLane(m.forCallers), map[string]delivery.TableUse{}
	tables := &guard.Tables{Declared: sync.OnceValues(m.declaredKeys), Deletes: sync.OnceValue(m.findDeletes), Imports: m.importsDriver}
	m.stores = delivery.Stores{Tables: tables, UseOf: m.useOf}
	m.routes, m.Sweeps = sync.OnceValue(m.findRoutes), sync.OnceValue(m.findSweeps)
	m.Webhooks, m.enqueued = sync.OnceValue(m.findWebhooks), sync.OnceValue(m.findEnqueued)
	m.ormReaders = sync.OnceValue(func() map[string][]*ir.Func { return m.ormUsers(mayReadRows) })
	m.ormInserters = sync.OnceValue(func() map[string][]*ir.Func { return m.ormUsers(insertsRow) })
	m.Jobs = sync.OnceValue(func() []*Job { return m.findJobs(visit) })
	calls := newCallSearch(m)
	visitEntries := func() {
		m.visitWebhooks(visit)
		m.visitRequests(visit)
	}
	inParallel([]func(){visitEntries, calls.run})
	calls.finish()
	m.findReturns(calls.returnURLs)
	return m
}

func (m *Model) visitWebhooks(visit Visitor) {
	var visits []func()
	for _, sharing := range byTrace(m.Webhooks()) {
		visits = append(visits, func() {
			for _, e := range sharing {
				m.resume(e.Trace, func() { visit(m, e) })
				e.Rest()
			}
		})
	}
	inParallel(visits)
}

// byTrace groups the entries that share a trace, as those of a handler for two providers do.
func byTrace(entries []*delivery.Entry) map[*effect.Trace][]*delivery.Entry {
	groups := map[*effect.Trace][]*delivery.Entry{}
	for _, e := range entries {
		groups[e.Trace] = append(groups[e.Trace], e)
	}
	return groups
}

// inParallel runs tasks on all processors. A panic in one is raised again in the caller, who can report it.
func inParallel(tasks []func()) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, task := range tasks {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("%v", cause)
				}
			}()
			task()
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		panic(err)
	}
}

// servesRequests reports whether a function is an HTTP handler or an RPC method.
func (m *Model) servesRequests(fn *ir.Func) bool {
	return m.TakesRequest(fn) || server.IsRPCMethod(m.Program, fn)
}

// climb calls visit once for each seed and, where it returns true, for that
// function's callers in turn.
func climb(seeds []*ir.Func, callers func(*ir.Func) []*ir.Func, visit func(*ir.Func) (goOn bool)) {
	seen := map[*ir.Func]bool{}
	for queue := slices.Clone(seeds); len(queue) > 0; queue = queue[1:] {
		if fn := queue[0]; !seen[fn] {
			if seen[fn] = true; visit(fn) {
				queue = append(queue, callers(fn)...)
			}
		}
	}
}
