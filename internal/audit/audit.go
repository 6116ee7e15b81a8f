// Package audit describes what the analysis understood of the payment path,
// safe code included.
package audit

import (
	"slices"

	"github.com/idemlint/idemlint/internal/finding"
)

// Report is the whole audit. Every list is sorted by position.
type Report struct {
	Calls   []Call
	Entries []Entry
	// Unresolved lists calls and SQL that the analysis could not see into.
	Unresolved []finding.Step
	// Gaps lists all that was not checked on the payment path.
	Gaps []finding.Gap
	// SchemaFiles are the files whose DDL was read. AssumedKeys are the inserts
	// whose unique key neither those nor the code shows for certain.
	SchemaFiles []string
	AssumedKeys []finding.Step
	Answers     []Answer
}

// Only returns the report without what it lists in other files. The
// schema's files and the answers stay: they are about the whole program.
func (r Report) Only(keep func(file string) bool) Report {
	r.Calls = slices.DeleteFunc(slices.Clone(r.Calls), func(c Call) bool { return !keep(c.File) })
	r.Entries = slices.DeleteFunc(slices.Clone(r.Entries), func(e Entry) bool { return !keep(e.File) })
	r.Unresolved = slices.DeleteFunc(slices.Clone(r.Unresolved), func(s finding.Step) bool { return !keep(s.File) })
	r.Gaps = slices.DeleteFunc(slices.Clone(r.Gaps), func(g finding.Gap) bool { return !keep(g.File) })
	r.AssumedKeys = slices.DeleteFunc(slices.Clone(r.AssumedKeys), func(s finding.Step) bool { return !keep(s.File) })
	return r
}

// Call is one provider write.
type Call struct {
	finding.Position
	Function  string
	Provider  string // "Stripe"
	Operation string // "POST /v1/refunds"
	Class     string // "money", "duplicate", "minor" or "harmless"
	Key       string // where the key comes from, in a few words
	// Rules lists the errors and warnings reported on this call.
	Rules []string
}

// Entry is one webhook handler or job.
type Entry struct {
	finding.Position
	Function string
	Kind     string // "webhook" or "job"
	Source   string // the provider or queue
	Route    string // empty when not seen
	// Verification is empty for a job; its position is zero when there is none.
	Verification finding.Step
	Effects      []Effect
	Rules        []string
}

// Effect is something that an entry changes or sends.
type Effect struct {
	finding.Step
	Repeatable bool
	// Uncertain means that the code does not show what a repeat does.
	Uncertain bool
	// Guard is what stops a second run from reaching it, if anything does.
	Guard *Guard
}

// Guard is a test of stored state.
type Guard struct {
	finding.Step
	Strength string // "atomic", "racy", "forgetful" or "unreadable"
}

// Verdict answers a question.
type Verdict string

// The verdicts.
const (
	Yes        Verdict = "yes"
	No         Verdict = "no"
	CannotTell Verdict = "cannot tell"
)

// The IDs of the questions.
const (
	ChargesTwice       = "charges-twice"
	PaidAfterTabClosed = "paid-after-tab-closed"
	Reconciles         = "reconciles"
)

// Answer is one of the audit's closing questions.
type Answer struct {
	ID       string
	Question string
	Verdict  Verdict
	// Safe says whether Verdict is the answer that a team hopes for.
	Safe     bool
	Reason   string
	Evidence []finding.Step
}
