// Package delivery describes code that its caller runs at least once: what it
// changes or sends, what a repeat of each such effect does, and what guards it.
package delivery

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// Sender is who delivers. It is zero for the buyer's browser.
type Sender struct {
	// Provider is set for a webhook, and Queue for a job.
	Provider *catalog.Provider
	Queue    string
	// IsClient marks an ordinary route, whose caller may send a request twice.
	IsClient bool
}

// Stores is what the whole program says of its stores.
type Stores struct {
	*guard.Tables
	UseOf func(table string) TableUse
}

// Entry is a webhook handler, a job or a return page. It is not safe for concurrent use.
type Entry struct {
	*guard.Analysis
	Sender
	Route *server.Route
	// Signal is the operation that shows what it is, if one does.
	Signal *sym.Op
	// Received is the condition under which a request is the sender's.
	Received logic.Lit
	// HearsAnswer is the condition under which the answer is known to go to the sender, and not to another that shares its route.
	HearsAnswer logic.Lit
	Effects     []*Effect
	// isCheckedTooLate means that the signal comes from middleware which runs once the handler has answered.
	isCheckedTooLate bool
	// Once marks a job that is limited to one attempt.
	Once bool
	// takesPaymentEvent marks a job whose message is a provider's event.
	takesPaymentEvent bool
	books             bookkeeper
	// These hold the answers of failsDelivery, SiteOf, BranchOf, doesMoreThanSend, typeTests and inSomeSetup.
	loosen          func(logic.Lit) logic.Lit
	fatal           map[*sym.Op]bool
	sites, branches map[*sym.Op]sym.Place
	working         map[*ir.Func]bool
	ofType          []*eval.Test
	ofAnswer        map[*sym.Op][]*eval.Test
	hasOnlyType     map[*eval.Test]logic.Lit
}

// New describes the trace of a delivery.
func New(t *effect.Trace, from Sender, route *server.Route, stores Stores) *Entry {
	e := &Entry{Analysis: guard.New(t, stores.Tables), Sender: from, Route: route, fatal: map[*sym.Op]bool{}, sites: map[*sym.Op]sym.Place{}, branches: map[*sym.Op]sym.Place{}}
	e.books = bookkeeper{Entry: e, stores: stores, verdicts: map[*Effect]bool{}}
	for _, op := range e.OfKind(sym.Receive) {
		isFromSender := op.Provider == from.Provider && (e.IsWebhook() || op.Text == from.Queue)
		if isFromSender && !op.Place.Frame.Detached {
			e.Received, e.Signal = t.Or(e.Received, op.When), cmp.Or(e.Signal, op)
		}
	}
	if e.Signal == nil {
		e.findSignatureChecks()
	}
	isOthers := func(op *sym.Op) bool { return op.Provider != nil && op.Provider != from.Provider }
	if e.HearsAnswer = logic.True; e.IsWebhook() && slices.ContainsFunc(e.OfKind(sym.Receive), isOthers) {
		e.HearsAnswer = e.Received
	}
	e.Received = e.Loosening(logic.True, e.isSetting)(e.Received) // a request is the sender's although a missing secret skips the reading of its header
	if e.isCheckedTooLate = e.answersBeforeSignal(); e.isCheckedTooLate {
		e.Received = logic.True
	}
	if e.IsWebhook() {
		e.leaveOutOtherPaths()
		e.doubtFailureBodies()
		e.Horizon = time.Duration(from.Provider.RetryHours) * time.Hour
	}
	e.findEffects()
	e.takesPaymentEvent = e.Queue != "" && slices.ContainsFunc(e.Effects, func(effect *Effect) bool { return usesPaymentEvent(effect.Op) })
	return e
}

func (e *Entry) answersBeforeSignal() bool {
	if !e.IsWebhook() || e.Signal == nil || !e.Signal.Place.Frame.Middleware {
		return false
	}
	return slices.ContainsFunc(e.OfKind(sym.Answer), func(answer *sym.Op) bool {
		return !answer.Place.Frame.Middleware && answer.Precedes(e.Signal) && e.Normally(answer.When, e.Signal.When)
	})
}

// findSignatureChecks takes a request for the sender's wherever it is checked. With no check, every request is.
func (e *Entry) findSignatureChecks() {
	for _, check := range e.OfKind(sym.Verify) {
		if e.IsWebhook() && server.ChecksRequest(check) {
			e.Received, e.Signal = e.Or(e.Received, check.When), cmp.Or(e.Signal, check)
		}
	}
	if e.Signal == nil {
		e.Received = logic.True
	}
}

// TriesSeveral recognises a check in a loop over signatures or secrets, whose failure may refuse the request or lead to the next.
func (e *Entry) TriesSeveral(check *sym.Op) bool {
	return check.Loop != nil && e.LeavesOn(check.Loop, check) && e.IfFails(check, check.When, e.Refused)
}

// inSomeSetup weakens a condition to hold if it does under some settings and wiring.
func (e *Entry) inSomeSetup(condition logic.Lit) logic.Lit {
	if e.loosen == nil {
		e.loosen = e.Loosening(logic.True, func(atom logic.Lit) bool { return e.isSetting(atom) || e.Describe(atom).Kind == eval.Chosen })
	}
	return e.loosen(condition)
}

func (e *Entry) isSetting(atom logic.Lit) bool {
	described := e.Describe(atom)
	return described.Kind == eval.Empty && described.Value.OnlyFrom(sym.FromParam|sym.FromGlobal|sym.FromUnknown)
}

// IsWebhook reports whether a provider delivers.
func (s Sender) IsWebhook() bool { return s.Provider != nil }

// SenderName is who redelivers, in messages.
func (s Sender) SenderName() string {
	if s.IsWebhook() {
		return s.Provider.Name
	}
	return s.Queue
}

// Name is the handler's name in messages.
func (e *Entry) Name() string { return link.Short(e.Root.ID) }

// Path is the route's path, if it was seen.
func (e *Entry) Path() string {
	if e.Route == nil {
		return ""
	}
	return strings.ReplaceAll(e.Route.Path(), sqltext.Hole, "…")
}

// Verification returns the entry's first signature check, or nil.
func (e *Entry) Verification() *sym.Op {
	if checks := e.OfKind(sym.Verify); len(checks) > 0 {
		return checks[0]
	}
	return nil
}

// Settled reports whether no importer can still change what the trace shows.
func (e *Entry) Settled() bool {
	if !e.Program.Open {
		return true
	}
	needsNoMiddleware := e.Route != nil || e.Verification() != nil && len(e.Root.Results) <= 1
	return !e.Guessed && e.IsWebhook() && e.Program.TakesRequest(e.Root) && needsNoMiddleware
}

// IsWork leaves out what routers and other middleware do around the delivery.
func (e *Entry) IsWork(op *sym.Op) bool {
	if e.Signal == nil {
		return !e.IsClient || !op.Place.Frame.Middleware
	}
	if e.isCheckedTooLate {
		return !op.Place.Frame.Middleware
	}
	// An insert that comes before the event is looked at may only log the request. An update is work already.
	isEarlyWork := e.isPaymentWebhook() && op.IsUpdate() && !op.InMemory && !op.Place.Frame.Middleware
	return (op.Index >= e.Signal.Index || isEarlyWork) && (!op.Place.Frame.Middleware || e.serverOf(op) == e.serverOf(e.Signal))
}

// serverOf is the innermost frame around an operation that serves the request with no result but an error.
func (e *Entry) serverOf(op *sym.Op) *sym.Frame {
	for frame := op.Place.Frame; frame != nil; frame = frame.Caller.Frame {
		if e.Program.TakesRequest(frame.Func) && !frame.Func.ReturnsData() {
			return frame
		}
	}
	return nil
}
