package catalog

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Role is what a function does. The comments name the settings that it reads.
type Role string

// Roles that a team's own catalog is likely to use.
const (
	Calls   Role = "call"    // Provider, and Call or Method and URL; Key, Value (the params), Headers
	Verify  Role = "verify"  // Provider; its boolean or error tells the outcome, or the field in Text, as "Status=OK/BAD"; Into gets the event
	Fresh   Role = "fresh"   // Text; Into, when it fills an argument
	Stable  Role = "stable"  // its result is the same on every run, whatever its body does; as a field, it is also never empty
	Claim   Role = "guard"   // Key, Expiry; an atomic claim; Trait seen inverts its boolean
	Effect  Role = "effect"  // Text; Key makes it safe
	Mail    Role = "mail"    // Text, Key
	Safe    Role = "safe"    // does nothing that matters on a repeat
	Webhook Role = "webhook" // Provider; the function is a handler
	Job     Role = "job"     // Text; the function is a job
	SetsKey Role = "key"     // Value is the key; Into is the params, else it is an option
)

// Roles that describe values.
const (
	Same       Role = "same"       // returns Value, in the letter case that Text names
	Pointer    Role = "pointer"    // returns a pointer to Value
	Deref      Role = "deref"      // returns what Value points to
	Format     Role = "format"     // Value is a format; Into is a writer
	Join       Role = "join"       // Value, separated by Key or Text; Into is a writer
	Tee        Role = "tee"        // returns the reader Value, and writes its content to Into
	FanOut     Role = "fan-out"    // returns a writer to all of its arguments
	FirstSet   Role = "first-set"  // returns the first argument that is not empty
	Sum        Role = "sum"        // adds to its receiver
	Coarsen    Role = "coarsen"    // cuts a time to Value (a layout or a duration), or else to a day
	GetField   Role = "get-field"  // returns Value, a field, or the address of Into
	SetField   Role = "set-field"  // stores Value in Into, a field; with Text, only if Key may be that header
	MapSet     Role = "map-set"    // Into[Key] = Value
	MapGet     Role = "map-get"    // Value[Key]
	Decode     Role = "decode"     // parses Value into Into
	Encode     Role = "encode"     // serialises Value, less the fields that its tags leave out; Into, when it writes there
	Each       Role = "each"       // iterates over Value
	URL        Role = "url"        // spells the URL Value
	Digest     Role = "digest"     // computes text or bytes that are never empty, unless Value is
	Hash       Role = "hash"       // a Digest that signs what it is given, if that holds a secret
	ErrorCode  Role = "error-code" // the code of the error Value; Text lists those with a Meaning, as "missing-error=5"
	Signs      Role = "mac"        // starts a keyed hash
	Compare    Role = "compare"    // its first two arguments are equal
	Contains   Role = "contains"   // its first argument holds its second, or an element for which that function is true
	IsZero     Role = "is-zero"    // Value is empty
	Background Role = "background" // an empty context
	WithValue  Role = "with-value" // context Into, plus Key and Value
	Uncancel   Role = "uncancel"   // context Value, which the end of its request no longer cancels
	ValueOf    Role = "value-of"   // what context Value holds under Key
	NewError   Role = "error"      // never nil; wraps its arguments
	Wrap       Role = "wrap"       // nil unless an argument is an error
	ErrorIs    Role = "error-is"   // errors.Is; or with Text, a test for that Meaning
	ErrorAs    Role = "error-as"   // errors.As
	CardData   Role = "card-data"  // a field that takes Text, a card's secret
	Replace    Role = "replace"    // returns the text Value, with its second argument replaced by its third
	Template   Role = "template"   // fills its receiver's text with Value, and writes it to Into
)

// Roles that describe control.
const (
	Exit    Role = "exit"    // never returns
	Retry   Role = "retry"   // calls its function until it succeeds
	Run     Role = "run"     // calls its function once and returns the results
	Apply   Role = "apply"   // passes its receiver through each of its functions
	Spawn   Role = "spawn"   // calls its function in a goroutine
	Wait    Role = "wait"    // waits for goroutines
	Reflect Role = "reflect" // calls a function that takes the types in Value
)

// Roles that describe HTTP and queues.
const (
	NewRequest Role = "request"    // Method, URL, Value (the body)
	Send       Role = "send"       // the request Value; or Method and URL; to Provider if it is an SDK's, which decodes the answer into Into
	Dispatch   Role = "dispatch"   // sends the queued provider call that its receiver was built from
	Signature  Role = "signature"  // checks a signature, whoever made it, and says so by its boolean or error; Into gets the content
	FormValue  Role = "form-value" // the request's form field Key; with Value, only if that map is the form
	Cookie     Role = "cookie"     // one of the request's cookies
	Respond    Role = "respond"    // with status Value, and Body
	Render     Role = "render"     // calls Method of Value, its last argument, with the others; then answers
	Route      Role = "route"      // registers handlers under URL
	Use        Role = "use"        // adds middleware to its router
	Group      Role = "group"      // a router under URL, with middleware or a function that fills it
	Next       Role = "next"       // runs the rest of the chain
	Verifier   Role = "verifier"   // Provider; middleware that verifies
	Publish    Role = "publish"    // to queue Text; Key dedupes for Expiry; Value is the job
	Option     Role = "option"     // of a publish: Key, Expiry, or Value attempts
	Consume    Role = "consume"    // takes messages from queue Text, unless Value is true
	Register   Role = "register"   // makes Value a job of queue Text; Key is its name on a mux, or Table one that an option gives; with Method, that method of each value from Value on
	Schedule   Role = "schedule"   // runs its function, or Method of its argument, by the clock; with Text, it gives the time, as a channel does
	Attempts   Role = "attempts"   // a field that limits a job's runs; with Text, those of a consumer of that queue
	Window     Role = "window"     // a field that sets how long queue Text remembers a key; with Expiry, one whose use shows that default
	Remote     Role = "remote"     // calls a service, named by Text, whose work is not in view
	Unreadable Role = "unreadable" // uses a store whose operations are not modelled
)

// Roles that describe stores.
const (
	Query       Role = "query"       // a step or, with Trait runs, the end of a query
	Outcome     Role = "outcome"     // reads a query's result, into Into
	Begin       Role = "begin"       // returns a transaction
	Transaction Role = "transaction" // runs its function in one
	Session     Role = "session"     // makes a context whose statements join the transaction that is open on a session
	Commit      Role = "commit"      // runs its function first, if it has one
	Expression  Role = "expression"  // SQL with arguments, used as a value
	Filter      Role = "filter"      // compares Column with Value by operator Text
	Rollback    Role = "rollback"
	Lock        Role = "lock" // a lock that other processes see, unless Trait memory
	Unlock      Role = "unlock"
	RowRef      Role = "row-ref"      // a field of a document that was read, which starts a query for that document
	Item        Role = "item"         // sends the DynamoDB request Value, which does Verb
	ItemText    Role = "item-text"    // builds a DynamoDB expression: Text with its operands for each %s, the name Column or the value Value; with Into, Value fills that field of a request
	Command     Role = "command"      // sends the words from Value on; the entry named Text and the first word describes them
	Script      Role = "script"       // runs the Lua in SQL on the keys in Key; the entries named Text describe its commands
	CommandWord Role = "command-word" // adds Text, or else its own name, and then Value to the command that is being built
	Reply       Role = "reply"        // converts a command's reply and error; a nil reply is a missing row
	Unique      Role = "unique"       // declares a unique key on Table: Column, or the index models in Value
)

var roles = []Role{
	Calls, Verify, Fresh, Stable, Claim, Effect, Mail, Safe, Webhook, Job, SetsKey,
	Same, Pointer, Deref, Format, Join, Tee, FanOut, FirstSet, Sum, Coarsen, GetField, SetField, MapSet, MapGet, Decode, Encode, Each, URL, Digest, Hash, ErrorCode, Signs,
	Compare, Contains, IsZero, Background, WithValue, Uncancel, ValueOf, NewError, Wrap, ErrorIs, ErrorAs, CardData, Replace, Template,
	Exit, Retry, Run, Apply, Spawn, Wait, Reflect,
	NewRequest, Send, Dispatch, Signature, FormValue, Cookie, Respond, Render, Route, Use, Group, Next, Verifier, Publish, Option, Consume, Register, Schedule,
	Attempts, Window, Remote, Unreadable,
	Query, Outcome, Begin, Transaction, Session, Commit, Rollback, Expression, Filter, Lock, Unlock, RowRef, Item, ItemText, Command, Script, CommandWord, Reply, Unique,
}

// Verb is what a query does.
type Verb string

// The verbs.
const (
	Read      Verb = "read"
	Count     Verb = "count" // a read whose result is a number or a boolean
	Insert    Verb = "insert"
	Save      Verb = "save" // updates a stored row, or inserts a new one
	Update    Verb = "update"
	Increment Verb = "increment"
	Delete    Verb = "delete"
)

var verbs = []Verb{"", Read, Count, Insert, Save, Update, Increment, Delete}

// Trait qualifies a Role.
type Trait string

// The traits.
const (
	Runs         Trait = "runs"           // the query is sent
	One          Trait = "one"            // finding no row is an error
	Ignores      Trait = "ignores"        // an existing row is left alone
	Overwrites   Trait = "overwrites"     // an existing row is replaced; a missing one is made
	Locks        Trait = "locks"          // the rows read are locked
	FakeLock     Trait = "fake-lock"      // looks like a row lock and is none
	Mutates      Trait = "mutates"        // the step changes its receiver
	JSONNames    Trait = "json-names"     // a struct's columns are named as in JSON
	Document     Trait = "document"       // Where and Set are documents with $ operators
	Memory       Trait = "memory"         // lives in this process
	Seen         Trait = "seen"           // its boolean is true for a key that was there
	Inserted     Trait = "inserted"       // its result is set only if an upsert made a new row
	ReturnsNew   Trait = "returns-new"    // an upsert returns the document as it leaves it
	Negates      Trait = "negates"        // rows must fail its Where
	Headers      Trait = "headers"        // keys ignore letter case
	Aborts       Trait = "aborts"         // the rest of the chain is skipped
	Exits        Trait = "exits"          // the answer ends the handler, and the call never returns
	Reversed     Trait = "reversed"       // a route's handler comes before its middleware
	Queued       Trait = "queued"         // the query or provider call is sent later
	Sends        Trait = "sends"          // the queued queries in Value are sent
	Outermost    Trait = "outermost"      // the transaction is never part of another
	Final        Trait = "final"          // a job that returns the error is not retried for it
	Ordered      Trait = "ordered"        // middleware applies only to the routes added after it
	Delivery     Trait = "delivery"       // fresh for each delivery, not for each call
	Local        Trait = "local"          // the map belongs to the request being served
	UniqueIndex  Trait = "unique"         // the step makes an index unique
	Refuses      Trait = "refuses"        // a publish returns an error for a duplicate, or a verifier one beside its false
	Snoozes      Trait = "snoozes"        // a job that returns the error runs again, whatever its attempts
	Replayed     Trait = "replayed"       // the job only starts others, and a second run does not start them again
	Keeps        Trait = "keeps"          // the option keeps a key for good, unless it has one of the values in Text
	Batch        Trait = "batch"          // Value lists queries, which are sent together
	Keyless      Trait = "keyless"        // the SDK has no way to give this one call a key
	Form         Trait = "form"           // the field holds the request's form
	TakesContext Trait = "context"        // the first argument is a context, which some versions or twins lack
	TypedInput   Trait = "typed-input"    // a route's first type argument is the request, with tagged fields
	Seconds      Trait = "seconds"        // Expiry is a number of seconds
	Serializable Trait = "serializable"   // the store runs every such transaction as if it were alone
	Cuts         Trait = "cuts"           // the result is a part of Value, and may be empty although that is not
	Checkout     Trait = "checkout"       // the signature is the one that Provider gives the buyer's browser after a payment
	KeyInContext Trait = "key-in-context" // the call's context may hold its key, under the header's name as a plain string
)

var traits = []Trait{Runs, One, Ignores, Overwrites, Locks, FakeLock, Mutates, Document, JSONNames, Memory, Seen, Inserted, ReturnsNew, Negates, Headers, Aborts, Exits, Reversed, Queued, Final, Ordered, Delivery, Local, UniqueIndex, Refuses, Snoozes, Replayed, Keeps, Batch, Keyless, Form, TakesContext, TypedInput, Seconds, Serializable, Cuts, Checkout, KeyInContext, Sends, Outermost}

// Has reports whether the function has a trait.
func (f *Function) Has(t Trait) bool { return slices.Contains(f.Traits, t) }

// Ref points at a value of a call: "recv", "arg1" (the receiver does not
// count), "last" or "result", then any fields, as in "arg2.Params.Key". "=text"
// is a literal.
type Ref string

// Places that a Ref can start from, besides an argument's number.
const (
	AtReceiver = 0
	AtLast     = -1
	AtResult   = -2
)

var refSyntax = regexp.MustCompile(`^(|=.*|(recv|last|result|arg[1-9][0-9]?)(\.\w+)*)$`)

// Literal returns the text of a literal Ref.
func (r Ref) Literal() (string, bool) { return strings.CutPrefix(string(r), "=") }

// Split returns where a Ref starts, and the fields that follow, joined by dots.
func (r Ref) Split() (start int, fields string) {
	head, fields, _ := strings.Cut(string(r), ".")
	switch head {
	case "recv":
		return AtReceiver, fields
	case "last":
		return AtLast, fields
	case "result":
		return AtResult, fields
	}
	start, _ = strconv.Atoi(strings.TrimPrefix(head, "arg")) // checked against refSyntax
	return start, fields
}
