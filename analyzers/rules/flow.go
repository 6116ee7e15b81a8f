package rules

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/model"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/trace"
)

// This file places findings and tells their way from cause to harm.

func position(p trace.Place) finding.Position { return p.Site().Position() }

func at(p trace.Place, subject string, flow []finding.Step) finding.Finding {
	return finding.Finding{Position: position(p), Function: link.Declared(p.Frame.Func.ID), Subject: subject, Flow: flow}
}

func step(p trace.Place, format string, args ...any) finding.Step {
	return finding.Step{Position: position(p), Text: fmt.Sprintf(format, args...)}
}

// towards lists the calls that lead to an operation from a depth on, then the operation itself.
func towards(op *trace.Op, from int, harm string) (flow []finding.Step) {
	path := op.Place.Path()
	for i := min(from, len(path)-1); i < len(path)-1; i++ {
		caller, callee := path[i].Frame.Func.ID, path[i+1].Frame.Func.ID
		if link.Declared(caller) != link.Declared(callee) {
			flow = append(flow, step(path[i], "calls %s", link.Short(callee)))
		}
	}
	if op.Call != nil && op.Call.Made.Frame != nil {
		flow = append(flow, step(op.Call.Made, "the request is built"))
	}
	return append(flow, step(op.Place, "%s", harm))
}

// onCall starts a finding about a call. Causes come first in its flow.
func onCall(c *model.Call, harm string, causes ...finding.Step) finding.Finding {
	from := 0
	if i := slices.IndexFunc(c.Place.Path(), func(p trace.Place) bool { return p.Frame == c.At.Frame }); i >= 0 {
		from = i
	}
	return at(c.At, subjectOf(c.Op), append(causes, towards(c.Op, from, harm)...))
}

// onEntry starts a finding about an operation of a webhook or job.
func onEntry(e *model.Entry, op *trace.Op, harm string, causes ...finding.Step) finding.Finding {
	blamed := model.Blamed(op)
	return at(blamed, subjectOf(op), slices.Concat([]finding.Step{arrival(e)}, causes, towards(op, blamed.Frame.Depth, harm)))
}

func arrival(e *model.Entry) finding.Step {
	text := e.Sender() + " delivers to " + e.Name() + " at least once"
	if e.Sender() == "" {
		text = "the buyer's browser returns to " + e.Name()
	}
	return finding.Step{Position: e.Root.Position(e.Root.Place), Text: text}
}

var verbs = map[sqltext.Verb]string{sqltext.Select: "read", sqltext.Insert: "insert", sqltext.Update: "update", sqltext.Delete: "delete"}

// subjectOf identifies an operation in baselines, so it must not be reworded.
func subjectOf(op *trace.Op) string {
	switch {
	case op.Kind == trace.StoreAccess:
		return verbs[op.Access.Verb] + " " + op.Access.Table
	case op.Call != nil:
		return op.Call.Call
	case op.Kind == trace.Publish:
		return "publish"
	case op.Kind == trace.Mail || op.Kind == trace.Post:
		return "send"
	case op.Kind == trace.CardData:
		return "card"
	}
	return "call"
}

// named is an operation as a noun phrase.
func named(op *trace.Op) string {
	switch op.Kind {
	case trace.StoreAccess:
		return "the " + verbs[op.Access.Verb] + map[sqltext.Verb]string{sqltext.Select: " of ", sqltext.Insert: " into ", sqltext.Update: " of ", sqltext.Delete: " from "}[op.Access.Verb] + op.Access.Table
	case trace.ProviderCall:
		return op.Provider.Name + "'s " + op.Call.Call
	case trace.Publish:
		return "the hand-off to " + op.Text
	case trace.Begin:
		return "the start of the transaction"
	case trace.Opaque:
		return "the call to " + op.Text
	case trace.Unreadable:
		return op.Text
	}
	return "the " + op.Text
}

// does is an effect as a verb phrase.
func does(e *model.Effect) string {
	switch e.Kind {
	case model.Increment:
		for _, a := range slices.Concat(e.Access.Set, e.Access.ConflictSet) {
			if a.Additive && (!e.Access.Keyed || a.Column != "value") {
				return "adds to " + e.Access.Table + "." + a.Column
			}
		}
		return "adds to " + e.Access.Table
	case model.Insert, model.MaybeInsert:
		return "inserts into " + e.Access.Table
	case model.HandOff:
		return "publishes to " + e.Text
	}
	if e.Op.Kind == trace.Skipped {
		return "adds to a stored amount in " + e.Text
	}
	if e.Op.Kind == trace.Mail || e.Op.Kind == trace.Post {
		return "sends the " + e.Text
	}
	return "runs " + named(e.Op)
}

// repeat completes "a retry ..." for a provider call.
func repeat(c *trace.Call) string {
	switch {
	case c.Reduced:
		return c.Otherwise
	case c.Repeat != "":
		return c.Repeat
	case c.Class == catalog.Money:
		return "moves the money again"
	case c.Class == catalog.Harmless:
		return "runs it again"
	}
	return "creates another"
}

func levelOf(class catalog.Class) finding.Level {
	switch class {
	case catalog.Money:
		return finding.Error
	case catalog.Duplicate:
		return finding.Warning
	}
	return finding.Note
}

// span writes a duration without its zero units.
func span(d time.Duration) string {
	s := d.Round(time.Second).String()
	if strings.HasSuffix(s, "m0s") {
		s = strings.TrimSuffix(s, "0s")
	}
	if strings.HasSuffix(s, "h0m") {
		s = strings.TrimSuffix(s, "0m")
	}
	return s
}
