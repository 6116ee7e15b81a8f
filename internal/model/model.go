// Package model reads traces and says what the payment code is: each provider
// call with its key, and each webhook or job with its effects and guards. The
// rules are short queries over it.
package model

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/trace"
)

// Model is the payment code of a program.
type Model struct {
	*link.Program
	// Calls holds each outbound write, once for each way of reaching it that
	// gives it another key.
	Calls    []*Call
	Webhooks []*Entry
	Jobs     []*Job
	// Returns holds the handlers to which a provider sends the buyer's browser.
	Returns  []*Return
	Failures []ir.Failure

	startUp    *startUp
	returnURLs []returnURL
	sweeps     *[]Sweep
	deletes    []sqltext.Statement
	expiring   map[string]time.Duration // the tables that a TTL index prunes
	declared   bool
	enqueues   []*trace.Op
}

// Build finds and judges the payment code. It hands each webhook and job to
// visit. A job's trace is dropped after that, since a program may have hundreds.
func Build(p *link.Program, visit func(*Model, *Entry)) *Model {
	m := &Model{Program: p, expiring: map[string]time.Duration{}}
	m.findJobs(visit)
	m.findWebhooks()
	for _, e := range m.Webhooks {
		visit(m, e)
	}
	m.findCalls()
	m.findReturns()
	slices.SortFunc(m.Failures, func(a, b ir.Failure) int {
		return cmp.Or(a.Position.Compare(b.Position), cmp.Compare(a.Reason, b.Reason))
	})
	m.Failures = slices.Compact(m.Failures)
	return m
}

// run traces a function. It returns nil, and keeps the failure, if it cannot.
func (m *Model) run(fn *ir.Func, o trace.Options) *trace.Trace {
	t, failure := trace.Run(m.Program, fn, o)
	if failure != nil {
		m.Failures = append(m.Failures, *failure)
	}
	return t
}

// Contain turns a fault of ours into a Failure that names the function, so
// that the other findings survive it.
func (m *Model) Contain(fn *ir.Func, doing string, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			m.Failures = append(m.Failures, ir.Failure{
				Position: fn.Position(fn.Place), Function: fn.ID, Reason: fmt.Sprintf("internal error in %s: %v", doing, cause),
			})
		}
	}()
	work()
}

// runNearby traces a function with the helpers that it calls, but no further.
func (m *Model) runNearby(fn *ir.Func) *trace.Trace {
	return m.run(fn, trace.Options{Focus: func(*ir.Func) bool { return false }, SideDepth: 4})
}

func (m *Model) takesRequest(fn *ir.Func) bool {
	return m.ParamMeaning(fn, catalog.Request) != nil
}

// servesRequests reports whether a function is an HTTP handler or an RPC method.
func (m *Model) servesRequests(fn *ir.Func) bool {
	isRPC := fn.Method && len(fn.Params) == 3 && len(fn.Results) == 2 && fn.Text(fn.Params[1]) == "context.Context" &&
		m.Method(fn.Text(fn.Params[2]), "ProtoMessage") != nil
	return isRPC || m.takesRequest(fn)
}

// Blamed is the place on the way to an operation that a finding should sit on:
// the call in the outermost hand-written function that is not middleware, or in
// a literal inside it.
func Blamed(op *trace.Op) trace.Place { return BlamedPlace(op.Place) }

// BlamedPlace is Blamed for any place.
func BlamedPlace(place trace.Place) trace.Place {
	path := place.Path()
	first := slices.IndexFunc(path, func(p trace.Place) bool { return !p.Frame.Middleware && !p.Frame.Func.Generated() })
	first = max(first, 0)
	// A literal that calls a function it was handed is a wrapper; the work is that function's.
	for first+1 < len(path) && path[first].Instr.Op == ir.CallValue && path[first].Frame.Func.ID != link.Declared(path[first].Frame.Func.ID) {
		first++
	}
	return within(path, first)
}

// within moves down a path as long as it comes back to the same declared function.
func within(path []trace.Place, i int) trace.Place {
	best := path[i]
	for _, p := range path[i:] {
		if link.Declared(p.Frame.Func.ID) == link.Declared(best.Frame.Func.ID) {
			best = p
		}
	}
	return best
}
