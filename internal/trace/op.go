package trace

import (
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// Frame is one activation of a function.
type Frame struct {
	Func *ir.Func
	// Caller is where it was called. Its Frame is nil for the outermost function.
	Caller Place
	Depth  int
	// Detached means that a library holds the function and may call it at any time.
	Detached bool
	// Middleware means that a router runs it, or a caller, on the way to a handler.
	Middleware bool

	side int // calls since the last function in focus
}

// Place is an instruction in a frame.
type Place struct {
	Frame *Frame
	Instr *ir.Instr
}

// Site forgets which activation it was.
func (p Place) Site() link.Site { return link.Site{Func: p.Frame.Func, Instr: p.Instr} }

// Path lists the calls from the outermost function down to the place itself.
func (p Place) Path() (path []Place) {
	for ; p.Frame != nil; p = p.Frame.Caller {
		path = append(path, p)
	}
	slices.Reverse(path)
	return path
}

// Loop is one run of a loop, or of a retry helper.
type Loop struct {
	Outer *Loop
	// Helper marks a library's retry helper.
	Helper bool
	// Continues is the condition under which there is another iteration.
	Continues logic.Lit
	// Carries means that it changes text or memory from one iteration to the
	// next, which a single pass does not show.
	Carries bool
	// Unrolled means that it ran once for each element of a known list. Filled
	// is the loop that appended them, if one did.
	Unrolled bool
	Filled   *Loop

	started, round int
}

// Within reports whether the loop is outer, or nested in it.
func (l *Loop) Within(outer *Loop) bool {
	for ; l != nil; l = l.Outer {
		if l == outer {
			return true
		}
	}
	return false
}

// Kind is what an operation does.
type Kind int

// The kinds of operation.
const (
	ProviderCall Kind = iota // see Op.Call
	StoreAccess              // see Op.Access
	Mail                     // an email or SMS, with an optional Key
	Post                     // any other outbound write, with an optional Key
	Publish                  // a message for queue Text, with an optional Key
	Opaque                   // a call that could not be followed
	Unreadable               // a store operation that could not be read
	Skipped                  // a repeated call that a very large trace does not follow again
	Receive                  // a sign that this is a webhook of Provider, or a consumer of queue Text
	Verify                   // a signature check, passed unless Fails
	Answer                   // a status or an acknowledgement
	Begin                    // a transaction starts
	Commit                   // transaction Tx commits
	Lock                     // a lock is taken
	Unlock                   // a lock is released
	Wait                     // goroutines are waited for
	CardData                 // Value is put in a provider's card params
	Register                 // function Job becomes a job of queue Text, under the name Key
	Limit                    // a job's runs are limited to Attempts
	Declare                  // Access.Table has a unique key on Access.ConflictColumns
)

// Op is one thing that the traced code does.
type Op struct {
	Kind  Kind
	Place Place
	// Index is its place in Trace.Ops, which is program order.
	Index int
	When  logic.Lit
	// Fails is the atom for its failure; False if it cannot fail.
	Fails logic.Lit
	// Exists is the atom for finding the row, key or entity already there. For
	// an update or a delete, it means that a row matched.
	Exists logic.Lit
	Loop   *Loop
	// Async means that it runs in a goroutine.
	Async bool
	Tx    *Op
	Text  string

	Provider *catalog.Provider
	Call     *Call
	Access   *Access
	// Key is an idempotency key. Where it is empty, none is sent.
	Key *Value
	// NoKey is the condition under which Key is empty.
	NoKey logic.Lit
	// Value is what is sent.
	Value *Value
	// Lifetime is how long the record or the key is kept; zero if not known to end.
	Lifetime time.Duration
	// InMemory marks a store or lock that only this process sees.
	InMemory bool
	// Serializable marks a transaction that the database runs as if alone.
	Serializable bool
	// Adds means that it adds a computed amount to a stored one or, if Skipped, did so where it was followed.
	Adds bool
	// ConflictTested means that the code tells a unique violation from other errors.
	ConflictTested bool
	// Job names what a Publish enqueues or a Register registers.
	Job string
	// Route is the chain of middleware that a registered job runs behind, if its queue has any.
	Route *Route
	// Attempts limits a job's runs; zero if it is not limited.
	Attempts int

	one      bool      // returning no row is an error
	returned logic.Lit // a row is returned or changed
}

// Call is a request to a provider.
type Call struct {
	catalog.Endpoint
	// Target is the verb and URL. While it depends on a parameter, Endpoint is provisional.
	Target *Value
	// Unneeded is the condition under which the params make the call harmless.
	Unneeded logic.Lit
	// Reduced means that the param in Endpoint.Needs is never set.
	Reduced bool
	// Header is an Idempotency-Key sent to a provider that ignores it.
	Header *Value
	// Metadata holds the params' metadata entries with constant names.
	Metadata map[string]*Value
	// ReturnURLs are where the buyer's browser is sent afterwards.
	ReturnURLs []string
	// ReturnsByParam means that a caller supplies one.
	ReturnsByParam bool
	// SDK is false for hand-written HTTP.
	SDK bool
	// Made is where a hand-written request was made, if that was seen.
	Made Place
	// TakesKey is false where the provider has no idempotency keys.
	TakesKey bool

	known bool // the provider's API is known to have the endpoint
}

// BuyerFinishes reports whether the call only starts a payment, which the buyer completes in a browser.
func (c *Call) BuyerFinishes() bool { return c.Starts && (c.Needs == "" || c.Reduced) }

// Access is a read or write of a store.
type Access struct {
	Verb  sqltext.Verb
	Table string
	Set   []Assignment
	// SetsMore means that it writes columns that could not be listed.
	SetsMore bool
	Where    []Condition
	// Conflict is what an insert does about an existing row.
	Conflict        sqltext.Action
	ConflictColumns []string
	ConflictSet     []Assignment
	ConflictWhere   []Condition
	// Keyed means that the store itself keeps keys unique, as a map does.
	Keyed bool
	// KeyValue marks a key-value store, which may be only a cache.
	KeyValue bool
	// Locks marks a read that locks its rows; FakeLock one that only seems to.
	Locks, FakeLock bool

	outputs []sqltext.Output
}

// Counts reports whether a read asks only whether, or how many, rows match.
func (a *Access) Counts() bool {
	return len(a.outputs) == 1 && a.outputs[0].Kind >= sqltext.Count && a.outputs[0].Kind != sqltext.Aggregate
}

// Assignment gives a column a value.
type Assignment struct {
	Column   string
	Value    *Value
	Additive bool
}

// Condition compares a column.
type Condition struct {
	Column   string
	Operator sqltext.Operator
	Values   []*Value
	// Loose means that rows may match without it.
	Loose bool
	// Inclusive makes Less and Greater hold for equal values too.
	Inclusive bool
}

// Test is a comparison whose outcome the trace could not decide.
type Test struct {
	Holds   logic.Lit
	Subject *Value
	// Against is nil in a test for emptiness.
	Against *Value
	Ordered bool
	Place   Place
}

func (m *machine) here() Place { return Place{m.frame, m.instr} }

func (m *machine) emit(op *Op) *Op {
	if a := op.Access; a != nil && !a.Keyed {
		op.Adds = slices.ContainsFunc(a.Set, func(set Assignment) bool { return set.Additive && set.Value.Origins != 0 })
	}
	if op.Adds {
		m.lastSum = len(m.Ops) + 1
	}
	op.Place, op.Index, op.When, op.Loop, op.Async = m.here(), len(m.Ops), m.pc, m.loop, m.goroutine != nil
	if m.frame == nil {
		op.Place = Place{&Frame{Func: m.Root}, &ir.Instr{}} // a library's middleware stands at the handler
	}
	m.Ops = append(m.Ops, op)
	return op
}

// attempt emits an operation that can fail.
func (m *machine) attempt(op *Op) *Op {
	op.Fails, op.returned = m.atom(Atom{Kind: Failure, Op: op}), logic.True
	return m.emit(op)
}

func (m *machine) setKey(op *Op, key *Value) {
	op.Key = m.snapshot(key)
	op.NoKey = m.empty(op.Key)
}

// Outline returns a copy that says what the operation is and where, without
// the values that would keep its whole trace in memory.
func (op *Op) Outline() *Op {
	if op == nil {
		return nil
	}
	out := &Op{Kind: op.Kind, Place: op.Place, Text: op.Text, Provider: op.Provider, Job: op.Job, Attempts: op.Attempts}
	if op.Access != nil {
		out.Access = &Access{Verb: op.Access.Verb, Table: op.Access.Table}
	}
	if c := op.Call; c != nil {
		out.Call = &Call{Endpoint: c.Endpoint, Reduced: c.Reduced, SDK: c.SDK, Made: c.Made, TakesKey: c.TakesKey}
	}
	return out
}
