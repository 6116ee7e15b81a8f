package model

import (
	"cmp"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/trace"
)

// Defect is what is wrong with a call.
type Defect int

// The defects.
const (
	Sound      Defect = iota
	Keyless           // no key on some path
	MayLackKey        // the key is a request header that may be absent
	Fresh             // the key holds a fresh value; see Call.Mint
	Constant          // the key is constant and the params are not
	LoopWide          // the key is the same across a loop whose params change
	Shared            // the key was already sent with Call.Other
	TooLong           // the key's constant parts pass the provider's limit
	Unguarded         // the provider takes no key, and nothing guards the call
	RawCard           // card data that is not constant
)

// Call is an outbound write, as reached from Root.
type Call struct {
	// Op is only an outline once the call is judged, as are Other and Guard's.
	*trace.Op
	Root   *ir.Func
	Defect Defect
	// At is the line at fault.
	At trace.Place
	// Sometimes means that some paths do send a key.
	Sometimes bool
	// Mint is the fresh value in the key, or the header that it is.
	Mint Mint
	// Cover says how far the fresh key protects; Reach what runs the call again.
	Cover Cover
	Reach Reach
	Other *trace.Op
	Guard *Guard
	// SendsHeader means that the program sets a key header that this provider ignores.
	SendsHeader bool
	// KeySource says in a few words where the key comes from, and KeyIsUnseen
	// that this is code which is not in view.
	KeySource   string
	KeyIsUnseen bool
	// MetadataKey names the metadata entry that calls itself the idempotency key.
	MetadataKey string
	Repair      *finding.Repair

	// open means that callers may change the verdict, and provisional that they
	// supply the endpoint itself.
	open, provisional bool
	needsMiddleware   bool
	way               *way
	inner             *Call
}

// Mint is where a value in a key is made.
type Mint struct {
	trace.Place
	Name string
}

func mintOf(v *trace.Value) Mint {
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
	Redelivered       // a webhook or a job
)

func (c *Call) keySource() string {
	if c.NoKey == logic.True {
		return "none"
	}
	var sources []string
	for _, origin := range []struct {
		trace.Origin
		name string
	}{
		{trace.FromEvent | trace.FromPayload, "the event"},
		{trace.FromHeader, "a request header"},
		{trace.FromRequest, "the request"},
		{trace.FromStore, "a stored row"},
		{trace.FromProvider, "the provider's answer"},
		{trace.FromParam, "the arguments of " + link.Short(c.Root.ID)},
		{trace.FromContext, "the context"},
		{trace.FromOpaque, "code that is not in view"},
	} {
		if c.Key.Origins&origin.Origin != 0 {
			sources = append(sources, origin.name)
		}
	}
	if c.Defect == Fresh {
		sources = append([]string{c.Mint.Name}, sources...)
	}
	if len(sources) == 0 && c.Key.Origins != 0 {
		return "a library or a package-level variable"
	} else if len(sources) == 0 {
		return "a constant"
	}
	return strings.Join(sources, " and ")
}

func (c *Call) keyIsUnseen() bool {
	if c.Kind != trace.ProviderCall || c.Defect != Sound || c.Call.Class == catalog.Harmless {
		return false
	}
	return c.Key.Origins&(trace.FromOpaque|trace.FromContext) != 0 || c.Key.Origins == trace.FromParam && c.Key.ConstantLength() == 0
}
