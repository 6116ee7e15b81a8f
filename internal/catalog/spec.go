// Package catalog holds what the analysis knows about library functions, as data:
// the built-in files under data/, and what a team adds in the same format.
// Names are matched by type identity and are blind to the major version.
package catalog

// Spec is the catalog's file format. docs/catalog.md describes it for users.
type Spec struct {
	Providers []Provider `yaml:"providers,omitempty" json:"providers,omitempty"`
	Functions []Function `yaml:"functions,omitempty" json:"functions,omitempty"`
	Types     []Type     `yaml:"types,omitempty" json:"types,omitempty"`
}

// Provider is a service that takes payments or sends webhooks.
type Provider struct {
	Name string `yaml:"name" json:"name"`
	// Modules are the import paths of its SDKs.
	Modules []string `yaml:"modules,omitempty" json:"modules,omitempty"`
	// Hosts serve its API. A leading * stands for a part that differs between merchants.
	Hosts []string `yaml:"hosts,omitempty" json:"hosts,omitempty"`
	// BasePaths may stand between a host and the path of an endpoint, with * for a variable segment.
	BasePaths []string `yaml:"base_paths,omitempty" json:"base_paths,omitempty"`
	// RequestHeader is a header that only requests to it carry, which shows it where the host is a setting.
	RequestHeader string `yaml:"request_header,omitempty" json:"request_header,omitempty"`
	// OwnPaths are parts of URLs that only its API has, which show it in the same way.
	OwnPaths []string `yaml:"own_paths,omitempty" json:"own_paths,omitempty"`
	// KeyHeader carries the idempotency key. A provider without one takes none,
	// except where an Endpoint or a Function names its own.
	KeyHeader string `yaml:"key_header,omitempty" json:"key_header,omitempty"`
	KeyLimit  int    `yaml:"key_limit,omitempty" json:"key_limit,omitempty"`
	// ComparesParams means that it refuses a known key with other params.
	ComparesParams bool `yaml:"compares_params,omitempty" json:"compares_params,omitempty"`
	// Amounts are the params that say how much, the amount first, and Parties those that name its payment or customer.
	Amounts []string `yaml:"amounts,omitempty" json:"amounts,omitempty"`
	Parties []string `yaml:"parties,omitempty" json:"parties,omitempty"`
	// Payments are the calls that read one payment.
	Payments []string `yaml:"payments,omitempty" json:"payments,omitempty"`
	// Key, Headers and Metadata are fields of its SDK's params.
	Key      string `yaml:"key,omitempty" json:"key,omitempty"`
	Headers  string `yaml:"headers,omitempty" json:"headers,omitempty"`
	Metadata string `yaml:"metadata,omitempty" json:"metadata,omitempty"`
	// Form is the field of its params that holds extra form values.
	Form string `yaml:"form,omitempty" json:"form,omitempty"`
	// ReturnURLs are the params that name where the buyer's browser returns.
	ReturnURLs []string `yaml:"return_urls,omitempty" json:"return_urls,omitempty"`
	// CardFields end the names of form values that hold a card's secrets.
	CardFields      []string `yaml:"card_fields,omitempty" json:"card_fields,omitempty"`
	SignatureHeader string   `yaml:"signature_header,omitempty" json:"signature_header,omitempty"`
	// WebhookField is a field of the body or form that marks its webhooks, beside the other names of one of EventShapes.
	WebhookField string `yaml:"webhook_field,omitempty" json:"webhook_field,omitempty"`
	// WebhookHint is such a field that counts only in a program which deals with the provider.
	WebhookHint string `yaml:"webhook_hint,omitempty" json:"webhook_hint,omitempty"`
	// FetchedBy is the field of a webhook by which a handler fetches one of Payments, and so needs no signature.
	FetchedBy string `yaml:"fetched_by,omitempty" json:"fetched_by,omitempty"`
	// CheckoutField is the field in which the buyer's browser posts its signature of a payment.
	CheckoutField string `yaml:"checkout_field,omitempty" json:"checkout_field,omitempty"`
	// Proof is how its webhooks show who sent them, if not by an HMAC or a public key.
	Proof Proof `yaml:"proof,omitempty" json:"proof,omitempty"`
	// SignsAs names the providers whose signature scheme it uses.
	SignsAs []string `yaml:"signs_as,omitempty" json:"signs_as,omitempty"`
	// Acknowledgement is the only body of an answer that stops redelivery.
	Acknowledgement string `yaml:"acknowledgement,omitempty" json:"acknowledgement,omitempty"`
	// Refusal is a field and its value, as "code=FAIL", in the body of an answer that may bring a redelivery, whatever the status.
	Refusal string `yaml:"refusal,omitempty" json:"refusal,omitempty"`
	// FlatEvents means that the payment's fields lie at the top of an event, with no object around them.
	FlatEvents bool `yaml:"flat_events,omitempty" json:"flat_events,omitempty"`
	// TakesNoPayments marks a sender of webhooks that is off the payment path.
	TakesNoPayments bool `yaml:"takes_no_payments,omitempty" json:"takes_no_payments,omitempty"`
	// RetryHours is how long it redelivers a webhook.
	RetryHours int `yaml:"retry_hours,omitempty" json:"retry_hours,omitempty"`
	// EventShapes recognise an application's own event struct: each lists JSON
	// names that must all be there. PerDelivery are the fields and headers that change on replay.
	EventShapes [][]string `yaml:"event_shapes,omitempty" json:"event_shapes,omitempty"`
	PerDelivery []string   `yaml:"per_delivery,omitempty" json:"per_delivery,omitempty"`
	// TypeHeader is a request header that repeats the event's type.
	TypeHeader string `yaml:"type_header,omitempty" json:"type_header,omitempty"`
	// Envelope lists the JSON names that even the smallest such struct has, the event's type
	// first. Other senders use them too, so that field must be compared with one of EventTypes.
	Envelope   []string `yaml:"envelope,omitempty" json:"envelope,omitempty"`
	EventTypes []string `yaml:"event_types,omitempty" json:"event_types,omitempty"`
	// Overlaps lists the event types that it sends for one payment. The first entry that has two types decides about them.
	Overlaps      []Overlap     `yaml:"overlaps,omitempty" json:"overlaps,omitempty"`
	Subscriptions Subscriptions `yaml:"subscriptions,omitempty" json:"subscriptions,omitzero"`
	Endpoints     []Endpoint    `yaml:"endpoints,omitempty" json:"endpoints,omitempty"`
}

// AnySender names the provider that stands for whoever signs a request and is not in the catalog.
const AnySender = "the sender"

// Proof is how a webhook shows who sent it.
type Proof string

// The proofs.
const (
	ByHash        Proof = "hash"        // a plain hash of the content and a secret
	ByCredentials Proof = "credentials" // a fixed password or token
)

// Overlap is a set of event types of which several come for one payment.
type Overlap struct {
	Types []string `yaml:"types" json:"types"`
	// SameObject means that they all carry one object, and so share its ID.
	SameObject bool `yaml:"same_object,omitempty" json:"same_object,omitempty"`
	// ApartBy are the object's fields by which a handler can leave a payment to another of them.
	ApartBy []string `yaml:"apart_by,omitempty" json:"apart_by,omitempty"`
	// SharedWhen gives, for some of those fields, the value that a payment has which comes as several types.
	SharedWhen map[string]string `yaml:"shared_when,omitempty" json:"shared_when,omitempty"`
}

// Subscriptions says how a provider reports the state of a subscription.
type Subscriptions struct {
	// Events start the types that carry a subscription, and BillingEvents those that tell of its invoices.
	Events        []string `yaml:"events,omitempty" json:"events,omitempty"`
	BillingEvents []string `yaml:"billing_events,omitempty" json:"billing_events,omitempty"`
	// Final are the types after which a subscription has no other state.
	Final []string `yaml:"final,omitempty" json:"final,omitempty"`
	// State lists a subscription's fields that change.
	State []string `yaml:"state,omitempty" json:"state,omitempty"`
}

// Class says what a repeat of a provider call does.
type Class string

// The classes.
const (
	Money     Class = "money"     // charges, refunds, pays out, bills or credits again
	Duplicate Class = "duplicate" // leaves a second lasting object
	Minor     Class = "minor"     // any other create
	Harmless  Class = "harmless"
	Reads     Class = "read"
)

// Endpoint classes one operation of a provider's API.
type Endpoint struct {
	// Call is the verb and path, with * for a variable segment.
	Call  string `yaml:"call" json:"call"`
	Class Class  `yaml:"class" json:"class"`
	// Repeat completes "a retry ...".
	Repeat string `yaml:"repeat,omitempty" json:"repeat,omitempty"`
	// KeyHeader carries the key of this endpoint, in place of the provider's.
	KeyHeader string `yaml:"key_header,omitempty" json:"key_header,omitempty"`
	// Verifies marks a request that asks the provider to check a webhook's signature.
	Verifies bool `yaml:"verifies,omitempty" json:"verifies,omitempty"`
	// Identifier is a param on which the provider dedupes, as on a key. "Events[].ID" is one of each item of a list.
	Identifier string `yaml:"identifier,omitempty" json:"identifier,omitempty"`
	// HarmlessIf is a param and its value, as "Action=set".
	HarmlessIf string `yaml:"harmless_if,omitempty" json:"harmless_if,omitempty"`
	// MoneyIf is a param that makes a harmless or minor call a money call when it is set, or set to a value, as "FinalCapture=false".
	MoneyIf string `yaml:"money_if,omitempty" json:"money_if,omitempty"`
	// MoneyIfRelative is a param, at any depth, that makes a harmless call a money
	// call when it is computed from the value that the provider holds now.
	MoneyIfRelative string `yaml:"money_if_relative,omitempty" json:"money_if_relative,omitempty"`
	// Unique is a param whose value the provider accepts only once, so that it refuses a repeat.
	Unique string `yaml:"unique,omitempty" json:"unique,omitempty"`
	// Common is a param whose value many objects may share, so that it makes no key.
	Common string `yaml:"common,omitempty" json:"common,omitempty"`
	// HarmlessFor names the objects for which a repeat changes nothing.
	HarmlessFor *Target `yaml:"harmless_for,omitempty" json:"harmless_for,omitempty"`
	// Advice says what to key the call on.
	Advice Advice `yaml:"advice,omitempty" json:"advice,omitzero"`
	// Starts marks a payment that the buyer completes in a browser, unless Needs is set.
	Starts bool `yaml:"starts,omitempty" json:"starts,omitempty"`
	// Without the param Needs, a retry does only what Otherwise says.
	Needs     string `yaml:"needs,omitempty" json:"needs,omitempty"`
	Otherwise string `yaml:"otherwise,omitempty" json:"otherwise,omitempty"`
}

// HasOwnKeys reports whether the provider keeps this endpoint's keys apart from those of the others.
func (e Endpoint) HasOwnKeys() bool { return e.Identifier != "" || e.KeyHeader != "" }

// Target describes an object that one call creates and another refers to.
type Target struct {
	// Call creates it, with the param and value in With, as "Formula=last".
	Call string `yaml:"call" json:"call"`
	With string `yaml:"with" json:"with"`
	// NamedBy is the param that names it in both calls.
	NamedBy string `yaml:"named_by" json:"named_by"`
}

// Advice is the remedy for a call with no stable key. Following it must leave a
// second, legitimate operation possible.
type Advice struct {
	Text string `yaml:"text,omitempty" json:"text,omitempty"`
	// WithID replaces Text where a record with an ID supplies one of the params in IDFrom.
	// IDMark in it stands for that ID.
	WithID string   `yaml:"with_id,omitempty" json:"with_id,omitempty"`
	IDFrom []string `yaml:"id_from,omitempty" json:"id_from,omitempty"`
}

// IDMark is the placeholder in Advice.WithID.
const IDMark = "{id}"

// Function says what functions, methods or fields do. Each Role reads only
// some of the other settings; role.go lists which.
type Function struct {
	// Name is "import/path.Func" or "import/path.Type.Member". Braces list
	// alternatives, and * stands for any one type or member.
	Name string `yaml:"name" json:"name"`
	Does Role   `yaml:"does" json:"does"`
	// Text names the thing in messages, or is the role's one literal setting.
	Text     string `yaml:"text,omitempty" json:"text,omitempty"`
	Provider string `yaml:"provider,omitempty" json:"provider,omitempty"`
	Call     string `yaml:"call,omitempty" json:"call,omitempty"`
	// Signature, such as "Scan([]any) error", lets the entry stand for a method of
	// an application's interface that nothing in view implements.
	Signature string `yaml:"signature,omitempty" json:"signature,omitempty"`
	Verb      Verb   `yaml:"verb,omitempty" json:"verb,omitempty"`

	Value  Ref `yaml:"value,omitempty" json:"value,omitempty"`
	Into   Ref `yaml:"into,omitempty" json:"into,omitempty"`
	Key    Ref `yaml:"key,omitempty" json:"key,omitempty"`
	Expiry Ref `yaml:"expiry,omitempty" json:"expiry,omitempty"`
	Method Ref `yaml:"method,omitempty" json:"method,omitempty"`
	URL    Ref `yaml:"url,omitempty" json:"url,omitempty"`
	SQL    Ref `yaml:"sql,omitempty" json:"sql,omitempty"`
	Table  Ref `yaml:"table,omitempty" json:"table,omitempty"`
	Model  Ref `yaml:"model,omitempty" json:"model,omitempty"`
	Column Ref `yaml:"column,omitempty" json:"column,omitempty"`
	Where  Ref `yaml:"where,omitempty" json:"where,omitempty"`
	Set    Ref `yaml:"set,omitempty" json:"set,omitempty"`
	// Operator, such as "==", compares Column with Where.
	Operator Ref `yaml:"operator,omitempty" json:"operator,omitempty"`
	// Headers is a map of a request's headers, and Body what an answer sends.
	Headers Ref `yaml:"headers,omitempty" json:"headers,omitempty"`
	Body    Ref `yaml:"body,omitempty" json:"body,omitempty"`

	Traits []Trait `yaml:"traits,omitempty" json:"traits,omitempty"`
}

// Type says what a type, or a package-level variable, means.
type Type struct {
	Name     string  `yaml:"name" json:"name"`
	Is       Meaning `yaml:"is" json:"is"`
	Provider string  `yaml:"provider,omitempty" json:"provider,omitempty"`
	Text     string  `yaml:"text,omitempty" json:"text,omitempty"`
	// Needs is the field of a library's settings without which it never returns this error.
	Needs string `yaml:"needs,omitempty" json:"needs,omitempty"`
	// Answers marks a Request that also holds the response writer.
	Answers bool `yaml:"answers,omitempty" json:"answers,omitempty"`
}

// Meaning is what a Type stands for.
type Meaning string

// The meanings.
const (
	Request           Meaning = "request"         // a parameter that makes its function an HTTP handler
	Response          Meaning = "response"        // a result that carries the status in field Text
	Event             Meaning = "event"           // a webhook payload of Provider
	Message           Meaning = "message"         // a parameter that makes its function a job of queue Text
	ConflictError     Meaning = "conflict-error"  // a unique key was violated
	MissingError      Meaning = "missing-error"   // no row was found
	FinalError        Meaning = "final-error"     // a job that returns it is not retried
	GoneError         Meaning = "gone-error"      // the caller left, and gets no answer
	DisabledError     Meaning = "disabled-error"  // the library is not set up to return it
	CallError         Meaning = "call-error"      // a result that stands for a call's error, and is nil on success
	Controller        Meaning = "controller"      // a struct that holds the request, so that the methods of one which embeds it are handlers
	Clock             Meaning = "clock"           // Name is the text of a fresh value that tells the time
	QueueHeader       Meaning = "queue-header"    // Name is a request header that makes its handler a job of queue Text
	DriverError       Meaning = "driver-error"    // its fields tell which failure it is
	ConflictText      Meaning = "conflict-text"   // Name is a code or phrase in a unique violation
	MissingText       Meaning = "missing-text"    // Name is a code or phrase in a no-rows error
	RowLock           Meaning = "row-lock"        // a clause that locks the rows read
	OnConflict        Meaning = "on-conflict"     // a clause with fields Columns, DoNothing and DoUpdates
	Negation          Meaning = "negation"        // a filter map whose entries must differ
	Isolation         Meaning = "isolation"       // Name is a field of a transaction's options; the value Text makes it serializable
	EventID           Meaning = "event-id"        // Name is the path to an ID that no event lacks
	EventTime         Meaning = "event-time"      // Name is the path to the time of an event, which its retries keep
	EventObject       Meaning = "event-object"    // Name is a field on the way from an event to its object
	StateField        Meaning = "state-field"     // Name is the field in which a provider's object has its state
	AmountField       Meaning = "amount-field"    // Name is the path to an amount, which may be a text
	CommonField       Meaning = "common-field"    // Name is the path to a value that unrelated events share
	CustomerField     Meaning = "customer-field"  // Name is the path to the customer of an event's object
	PayingKinds       Meaning = "paying-kinds"    // Name is the path to the kind of an event's object; Text lists those that bring a payment, as KIND=FIELD with the field that then names it
	Connection        Meaning = "connection"      // one connection, whose statements run in the transaction that is open on it
	Pool              Meaning = "pool"            // a database's pool of connections, without which no program runs
	ModelBase         Meaning = "model-base"      // an embedded struct that supplies a generated key
	TransactionHandle Meaning = "transaction"     // a value that stands for an open transaction
	Context           Meaning = "context"         // a context under another name
	PurePackage       Meaning = "pure-package"    // Name and the packages below it compute results from arguments alone
	TestPackage       Meaning = "test-package"    // Name and the packages below it are for writing tests
	DeliveryHeader    Meaning = "delivery-header" // Name is a request header that is new on each delivery
	StoreURL          Meaning = "store-url"       // Name is the start of the paths of a database that is queried over HTTP
	TokenURL          Meaning = "token-url"       // Name is the end of a path that issues access tokens
	StrictDriver      Meaning = "strict-driver"   // Name is a driver's package; a failed statement fails its transaction
	LenientDriver     Meaning = "lenient-driver"  // the same, where the transaction can still commit
	MessageURL        Meaning = "message-url"     // Name is part of a URL that sends a message of kind Text
)
