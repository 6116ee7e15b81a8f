package model

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/trace"
)

// Entry is code that its caller runs at least once: a webhook handler or a job.
type Entry struct {
	*analysis
	// Provider is set for a webhook, and Queue for a job.
	Provider *catalog.Provider
	Queue    string
	Route    *trace.Route
	// Signal is the operation that shows what it is, if one does.
	Signal  *trace.Op
	Effects []*Effect
	// Once marks a job that is limited to one attempt.
	Once bool

	// received is the condition under which a request is the provider's.
	received logic.Lit
	logs     map[statement]bool
}

// Name is the handler's name in messages.
func (e *Entry) Name() string { return link.Short(e.Root.ID) }

// Sender is who redelivers.
func (e *Entry) Sender() string {
	if e.Provider != nil {
		return e.Provider.Name
	}
	return e.Queue
}

// Path is the route's path, if it was seen.
func (e *Entry) Path() string {
	if e.Route == nil {
		return ""
	}
	return fullPath(e.Route)
}

// Settled reports whether an importer can still change what the trace shows.
func (e *Entry) Settled() bool {
	return !e.model.Open || !e.Guessed && e.Provider != nil && e.model.takesRequest(e.Root) && (e.Route != nil || e.Verification() != nil && len(e.Root.Results) <= 1)
}

// newEntry judges the trace of a delivery.
func (m *Model) newEntry(t *trace.Trace, provider *catalog.Provider, queue string) *Entry {
	e := &Entry{analysis: m.analyse(t), Provider: provider, Queue: queue}
	for _, op := range t.Ops {
		if op.Kind == trace.Receive && op.Provider == provider && (provider != nil || op.Text == queue) && !op.Place.Frame.Detached {
			if e.received = t.Or(e.received, op.When); e.Signal == nil {
				e.Signal = op
			}
		}
	}
	if e.Signal == nil {
		e.received = logic.True
	}
	if provider != nil {
		e.horizon = provider.RetryHours
	}
	e.findEffects()
	return e
}

// providersIn lists the providers whose webhooks a trace receives.
func providersIn(t *trace.Trace) (providers []*catalog.Provider) {
	for _, op := range t.Ops {
		if op.Kind == trace.Receive && op.Provider != nil && !op.Place.Frame.Detached && !slices.Contains(providers, op.Provider) {
			providers = append(providers, op.Provider)
		}
	}
	return providers
}

func has(t *trace.Trace, kind trace.Kind) bool {
	return slices.ContainsFunc(t.Ops, func(op *trace.Op) bool { return op.Kind == kind })
}

func returnsData(fn *ir.Func) bool {
	return slices.ContainsFunc(fn.Results, func(r ir.Text) bool { return fn.Text(r) != "error" })
}
