// Package outbound judges the calls that one trace makes to other services:
// where the idempotency key comes from, or what guards a call that takes none.
package outbound

import (
	"cmp"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Defect is what is wrong with a call.
type Defect int

// The defects.
const (
	Sound       Defect = iota
	Keyless            // no key on some path
	MayLackKey         // the key is a request header that may be absent
	Fresh              // the key holds a fresh value; see Call.Mint
	Constant           // the key is constant and the params are not
	LoopWide           // the key is the same across a loop whose params change
	Shared             // the key was already sent with Call.Other
	TooLong            // the key's constant parts pass the provider's limit
	Nameless           // the key varies only with what many operations share
	PartyWide          // the key names only the payment or the customer, and the amount is chosen elsewhere
	UserWide           // the key names the signed-in user, and leaves out the payment or amount that their request chooses
	FreshParams        // the key is stable and the params are not; see Call.Mint
	Unguarded          // the provider takes no key, and nothing guards the call
	RawCard            // card data that is not constant
)

func (d Defect) String() string {
	return [...]string{"sound", "keyless", "may-lack-key", "fresh", "constant", "loop-wide", "shared", "too-long", "nameless", "party-wide", "user-wide", "fresh-params", "unguarded", "raw-card"}[d]
}

// Call is an outbound write, as reached from Root.
type Call struct {
	// Op is only an outline once the call is judged, as are Other, Lookup and Guard's.
	*sym.Op
	Root   *ir.Func
	Defect Defect
	// At is the line at fault.
	At sym.Place
	// Sometimes means that some paths do send a key.
	Sometimes bool
	// HasPrefix means that a key is sent even without the header in Mint.
	HasPrefix bool
	// Mint is the fresh value in the key, or the header that it is.
	Mint Mint
	// Cover says how far the fresh key protects; Reach what runs the call again.
	Cover Cover
	Reach Reach
	// Params names the params that are set.
	Params []string
	// InRetry means that a retry loop around the call repeats it.
	InRetry bool
	Other   *sym.Op
	// Lookup is the provider's list that is asked before a create. LookupFailsOpen
	// means that the create is also made when that list fails.
	Lookup          *sym.Op
	LookupFailsOpen bool
	// Creates and RefersTo are set where the catalog has a Target. CreatesHarmless
	// means that the object is one for which a repeat changes nothing.
	Creates, RefersTo Object
	CreatesHarmless   bool
	// RecordID names the ID of a record in scope, from which a key can be made.
	RecordID string
	Guard    *guard.Guard
	// Fallen is the record of a guard that a failed call does not leave standing.
	Fallen *sym.Op
	// SelectsAgain means that only a write after the call keeps a later run from it.
	SelectsAgain bool
	// RecordKey spells a key that is made from a record's fields; see Judge.recordKey.
	RecordKey string
	// AssumesKey means that Guard holds only if a table has a unique key that no schema shows.
	AssumesKey bool
	// SendsHeader means that the program sets a key header that this provider ignores.
	SendsHeader bool
	// KeySource says in a few words where the key comes from, and KeyIsUnseen
	// that this is code which is not in view.
	KeySource   string
	KeyIsUnseen bool
	// MetadataKey names the metadata entry that calls itself the idempotency key.
	MetadataKey string
	Repair      *finding.Repair
	// MayUseEventID means that an event's ID would mend it, if it is a webhook's only write to the provider.
	MayUseEventID bool
	// ReturnURLs are where the buyer's browser is sent afterwards.
	ReturnURLs []string

	// Open means that callers may change the verdict, and Provisional that they supply the endpoint itself.
	Open, Provisional bool
	// NeedsWholeTrace means that a partial trace could not settle the verdict.
	NeedsWholeTrace bool
	// FailsOnRepeat means that a partial trace shows Root to return an error when a claim finds its key.
	FailsOnRepeat bool
	// HidesOutcome means that Root's callers cannot tell whether the claim found its key.
	HidesOutcome bool
	// ReturnsByParam means that a caller supplies a return URL.
	ReturnsByParam bool
	// NeedsMiddleware means that a route's middleware may change the verdict.
	NeedsMiddleware bool
}

// Mint is where a value in a key is made.
type Mint struct {
	sym.Place
	Name string
}

func mintOf(v *sym.Value) Mint {
	return Mint{v.Source.Place, cmp.Or(v.Source.Text, "the retry counter")}
}

// Cover is what a fresh key still protects against.
type Cover int

// The covers.
const (
	Nothing Cover = iota
	OneRun        // it is minted before a retry loop, or stored first
	OneDay        // it is the clock cut to a day or more
)

// Reach is the most insistent caller of a function.
type Reach int

// The reaches.
const (
	Unprompted  Reach = iota
	ByRequest         // an HTTP or RPC handler
	ByClock           // a ticker, a timer loop or a cron library
	Redelivered       // a webhook or a job
)

func (c *Call) keySource() string {
	if c.NoKey == logic.True {
		return "none"
	}
	var sources []string
	if c.Defect == Fresh {
		sources = append(sources, c.Mint.Name)
	}
	for _, origin := range []struct {
		sym.Origin
		name string
	}{
		{sym.FromEvent | sym.FromPayload, "the event"},
		{sym.FromHeader, "a request header"},
		{sym.FromRequest, "the request"},
		{sym.FromStore, "a stored row"},
		{sym.FromProvider, "the provider's answer"},
		{sym.FromParam, "the arguments of " + link.Short(c.Root.ID)},
		{sym.FromContext, "the context"},
		{sym.FromOpaque, "code that is not in view"},
	} {
		if c.Key.From(origin.Origin) {
			sources = append(sources, origin.name)
		}
	}
	switch {
	case len(sources) > 0:
		return strings.Join(sources, " and ")
	case c.Key.Origins != 0:
		return "a library or a package-level variable"
	}
	return "a constant"
}

func (c *Call) keyIsUnseen() bool {
	if c.Kind != sym.ProviderCall || c.Defect != Sound || c.Request.Class == catalog.Harmless {
		return false
	}
	isBareParameter := c.Key.Origins&^sym.FromUnknown == sym.FromParam && c.Key.ConstantLength() == 0
	return isBareParameter || c.Key.From(sym.FromOpaque|sym.FromContext)
}
