package sym

import (
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
)

// OpKind is what an operation does.
type OpKind int

// The kinds of operation.
const (
	ProviderCall OpKind = iota // see Op.Request
	StoreAccess                // see Op.Access
	Mail                       // an email or SMS, with an optional Key
	Post                       // any other outbound request, with an optional Key
	Publish                    // a message for queue Text, with an optional Key
	Opaque                     // a call that could not be followed
	Unreadable                 // a store operation that could not be read
	Receive                    // a sign that this is a webhook of Provider, or a consumer of queue Text
	Verify                     // a signature check, passed unless Fails
	Answer                     // a status or an acknowledgement, in Value
	Begin                      // a transaction starts
	Commit                     // transaction Tx commits
	NoChange                   // a statement that changes no rows
	Lock                       // a lock is taken
	Unlock                     // a lock is released
	Expire                     // the keys of the family Text get a Lifetime
	Wait                       // goroutines are waited for
	CardData                   // Value is put in a provider's card params
	Limit                      // a job's runs are limited to Attempts
	Doomed                     // the function Text returns an error before it gets to its work
	SendBatch                  // the Queued statements before it are sent, in transaction Tx
	Session                    // stands as Tx for whatever transaction is open on a session
	Declare                    // Access.Table has a unique key on Access.ConflictColumns
)

// Op is one thing that the code does to the world outside it.
type Op struct {
	Kind  OpKind
	Place Place
	// Index is its place in a trace, which is program order. One that several
	// calls share has the place of the first, and in Last that of the last.
	Index, Last int
	When        logic.Lit
	// WhenFirst is When for the first of the calls that share it. They treat its failure alike.
	WhenFirst logic.Lit
	// Fails is the atom for its failure; False if it cannot fail.
	Fails logic.Lit
	// Exists is the atom for finding the row, key or entity already there. For
	// an update or a delete, it means that a row matched.
	Exists logic.Lit
	// Returned is the condition under which a row is returned or changed.
	Returned logic.Lit
	// Skipped is the condition under which a library leaves an insert out, having found the row. It cannot conflict then.
	Skipped logic.Lit
	Loop    *Loop
	Tx      *Op
	Text    string

	Provider *catalog.Provider
	Request  *Request
	Access   *Access
	// Key is an idempotency key. Where it is empty, none is sent. On an Answer it is the body, if that matters and is known.
	Key *Value
	// NoKey is the condition under which Key is empty.
	NoKey logic.Lit
	// Value is what is sent.
	Value *Value
	// Canceller, on a delete or an update, stands for what can cancel its context.
	Canceller *Value
	// Lifetime is how long the record or the key is kept; zero if not known to end.
	Lifetime time.Duration
	// Job names what a Publish enqueues.
	Job string
	// Attempts limits a job's runs; zero if it is not limited.
	Attempts int

	// Async means that it runs in a goroutine.
	Async bool
	// InMemory marks a store or lock that only this process sees.
	InMemory bool
	// Serializable marks a transaction that the database runs as if alone.
	Serializable bool
	// OnConnection marks a statement, a Begin or a Commit on one connection, as against a pool.
	OnConnection bool
	// Queued marks a statement that waits in a batch.
	Queued bool
	// RepeatsSafely marks a clock that is out of view, or a query that cannot be read but is known neither to insert nor to add.
	RepeatsSafely bool
	// ConflictTested means that the code tells a unique violation from other errors.
	ConflictTested bool
	// NeedsRow means that finding no row is an error.
	NeedsRow bool
	// NeedsTx marks a lock that ends with its statement unless it is taken in a transaction.
	NeedsTx bool
	// ConfirmsPayment marks the check of the signature that Provider gave the buyer's browser.
	ConfirmsPayment bool
	// PassesOn marks an Opaque call that hands the request to a handler which is not in view.
	PassesOn bool
	// Joins is set on a Begin that stands for the transactions of several calls.
	Joins []Join
	// Foreign is set on a stand-in for an operation of another function: the
	// transaction of the value in that slot or, if it is a handle, its operation.
	Foreign *ForeignOp
	// AddData is set while the operation lacks its values; see WithData.
	AddData func()
}

// WithData returns an operation that was reached through a value's Source, with its values. Those in a trace's Ops have them.
func (op *Op) WithData() *Op {
	if add := op.AddData; add != nil {
		op.AddData = nil
		add()
	}
	return op
}

// Join is the transaction of one call, with the condition of that call.
type Join struct {
	When logic.Lit
	Tx   *Op
}

// ForeignOp ties a stand-in to its operation.
type ForeignOp struct {
	Call, Slot int32
	OfHandle   bool
}

// Precedes reports whether an operation comes before another wherever they run.
func (op *Op) Precedes(other *Op) bool { return op.Index < other.Index && op.Last < other.Last }

// MayPrecede reports whether an operation comes before another somewhere.
func (op *Op) MayPrecede(other *Op) bool { return op.Index < other.Index || op.Last < other.Last }

// Request is a request to another service.
type Request struct {
	// HasHost means that its host is spelled out, so that callers cannot point it elsewhere.
	HasHost bool
	// HasPath means that callers can change at most the host, or single segments of the path.
	HasPath bool
	catalog.Endpoint
	// Target is the verb and URL. While it depends on a parameter, Endpoint is provisional.
	Target *Value
	// Unneeded is the condition under which the params make the call harmless.
	Unneeded logic.Lit
	// Omits is the condition under which the param in Endpoint.Needs is not set.
	Omits logic.Lit
	// Reduced means that it never is. It is worked out when the call is judged.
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
	// Made is a symbol from the place where a hand-written request was made, if that was seen.
	Made *Value
	// TakesKey is false where the provider has no idempotency keys.
	TakesKey bool
	// IsUnlisted marks a hand-written POST to a provider, whose path the catalog does not have.
	IsUnlisted bool
	// ForToken marks a request for an access token.
	ForToken bool
}

// BuyerFinishes reports whether the call only starts a payment, which the buyer completes in a browser.
func (r *Request) BuyerFinishes() bool { return r.Starts && (r.Needs == "" || r.Reduced) }

// MadeAt is where a hand-written request was made. Its Frame is nil if that was not seen.
func (r *Request) MadeAt() Place {
	if r.Made == nil || r.Made.Kind != Symbol {
		return Place{}
	}
	return r.Made.Source.Place
}

// ReadsProvider reports whether an operation only asks a provider for its records.
func (op *Op) ReadsProvider() bool {
	return op.Kind == ProviderCall && op.Request.Class == catalog.Reads
}

// ReadsPayment reports whether an operation asks a provider for one payment.
func (op *Op) ReadsPayment() bool {
	return op.ReadsProvider() && slices.Contains(op.Provider.Payments, op.Request.Call)
}

// WritesProvider reports whether an operation may change a provider's records.
func (op *Op) WritesProvider() bool {
	return op.Kind == ProviderCall && op.Request.Class != catalog.Reads
}

// Data lists the values that an operation sends.
func (op *Op) Data() (values []*Value) {
	if op.Access == nil {
		if op.Value == nil {
			return nil
		}
		return []*Value{op.Value}
	}
	for _, set := range op.Access.Set {
		values = append(values, set.Value)
	}
	for _, c := range op.Access.Where {
		values = append(values, c.Values...)
	}
	return values
}

// HidesAssignments recognises an SQL update whose list of columns cannot be read. Its Value is made of all its arguments.
func (op *Op) HidesAssignments() bool { return op.IsUpdate() && op.Access.SetsMore && op.Value != nil }

// Origins is where an operation's data comes from.
func (op *Op) Origins() Origin { return OriginsOf(op.Data()...) }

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
	if r := op.Request; r != nil {
		made := &Value{Kind: Symbol, Source: &Source{Place: r.MadeAt()}}
		out.Request = &Request{Endpoint: r.Endpoint, SDK: r.SDK, Made: made, TakesKey: r.TakesKey, IsUnlisted: r.IsUnlisted}
	}
	return out
}
