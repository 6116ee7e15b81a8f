// Package finding holds what the analysis reports, in a form that no driver
// or output format has shaped.
package finding

import (
	"cmp"
	"slices"
)

// Level says how sure and how serious a finding is.
type Level string

// The levels. Off appears only in configuration.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Note    Level = "note"
	Off     Level = "off"
)

// Rank orders levels from Off (0) to Error (3).
func (l Level) Rank() int {
	return slices.Index([]Level{Off, Note, Warning, Error}, l)
}

// Position is a place in a source file. File is absolute; Line and Column
// count from 1, the column in bytes.
type Position struct {
	File   string
	Line   int
	Column int
}

// Compare orders positions by file, line and column.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// Step is one stop on the way from cause to harm.
type Step struct {
	Position
	Text string
}

// Finding is one defect.
type Finding struct {
	Position
	Rule  string
	Level Level
	// LevelOnPath, if set, is its level where its entry is on the payment path.
	LevelOnPath Level
	// Takes lists the types of message that its handler takes, where a consumer picks one handler of several.
	Takes []string
	// Starts is the job whose start is lost. That matters no more than the job's work.
	Starts Task
	// Problem gives the cause and what a retry does.
	Problem string
	Remedy  string
	Flow    []Step
	// Entries lists the webhooks and jobs that reach it.
	Entries []Entry
	// Function is the declared function that holds Position, such as
	// "example.com/shop/billing.Service.Charge".
	Function string
	// Subject names the operation at fault, such as "POST /v1/refunds" or
	// "increment wallets". It holds no line number and no prose, so that with
	// Rule and Function it identifies the defect across edits and releases.
	Subject string
	Trace   Trace
	// Repair is set only when the analysis is certain of the right key.
	Repair *Repair
	// OnlyDropsError means that returning the error of a call in Flow is the whole remedy.
	OnlyDropsError bool
	// SharesKey means that another call sends its key, which may lie in any package.
	SharesKey bool
}

// Trace is what follows a defect from one function to another.
type Trace struct {
	// IsOfLine means that the defect is the line itself, such as a go statement, and Subject only an example of its harm.
	IsOfLine bool
	// Shape is a digest of the columns that it writes, or of the params that it sends.
	Shape string
	// Peers counts the program's calls to the same endpoint, sound ones too.
	Peers int
	// Callers lists the functions that lead to a call.
	Callers []string
	// Retried means that a retry loop repeats a call.
	Retried bool
}

// Message is the finding's one line, without its position.
func (f Finding) Message() string {
	return f.Rule + ": " + f.Explanation() + "; " + f.Remedy
}

// Compare gives findings the order in which they are reported.
func Compare(a, b Finding) int {
	return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Subject, b.Subject))
}

// RepairKind names a mechanical fix.
type RepairKind int

// The repairs. Both apply to a Stripe SDK call at the finding's position.
const (
	// KeyFromMetadata: the params carry a stable value under the metadata entry
	// named Repair.Entry, set in the function that makes the call.
	KeyFromMetadata RepairKind = iota + 1
	// KeyFromEvent: the call runs at most once for each webhook event, is the
	// only unkeyed one, and nothing else reaches it. The event is the value that
	// the verifier call at Repair.Source returns.
	KeyFromEvent
)

// Repair tells package fix which edit the data flow justifies.
type Repair struct {
	Kind   RepairKind
	Entry  string
	Source Position
}

// Task names a job of a queue.
type Task struct{ Queue, Name string }
