package sym

import (
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
)

// Origin is a set of places that a value comes from. A constant has none.
type Origin uint16

// The origins.
const (
	FromParam    Origin = 1 << iota // the root's parameters, receiver or captured variables
	FromGlobal                      // a package-level variable
	FromRequest                     // the HTTP request
	FromHeader                      // one of its headers
	FromEvent                       // the envelope of an event or a message
	FromPayload                     // the object inside it
	FromStore                       // a store
	FromProvider                    // a provider's answer
	FromFresh                       // a source that is new on each run or delivery
	FromContext                     // a context whose making is not in view
	FromLoop                        // a loop's counter
	FromError                       // an error
	FromMAC                         // a keyed hash
	FromOpaque                      // a call or a query that could not be followed
	FromUnknown                     // anything else

	// FromDelivery is whatever the sender of a request or message chose.
	FromDelivery = FromRequest | FromHeader | FromEvent | FromPayload
)

// OriginsOf joins the origins of values.
func OriginsOf(values ...*Value) (origins Origin) {
	for _, v := range values {
		origins |= v.Origins
	}
	return origins
}

// From reports whether a value has one of the origins.
func (v *Value) From(origins Origin) bool { return v.Origins&origins != 0 }

// OnlyFrom reports whether a value has no other origins than these.
func (v *Value) OnlyFrom(origins Origin) bool { return v.Origins&^origins == 0 }

// Source says where a symbol comes from.
type Source struct {
	Place Place
	// Text names a fresh source or a header.
	Text string
	// Shared names a value that is the same in every function: a package-level
	// variable, the request or one of its headers.
	Shared string
	// Op is the operation that returned it, and Column the stored column.
	Op     *Op
	Column string
	// Handle marks what a query returns for its rows and counts to be read from.
	Handle bool
	// PerDelivery marks a fresh value that is fixed within one delivery.
	PerDelivery bool
	// Coarse marks the clock cut to a day or more.
	Coarse bool
	// Counter marks the counter of a loop, and RowCount the number of rows found.
	Counter, RowCount bool
	// Lasting marks the root's receiver, package-level variables and their parts, which outlive a call.
	Lasting bool
	// LeftToCallers marks a parameter of a root whose callers are evaluated in turn.
	LeftToCallers bool
	// Level says where in a decoded event it lies.
	Level Level

	// Parent is the value that it was selected from, by Member or else by Key.
	// The Member of an element has no Owner.
	Parent *Value
	Member ir.Member
	Key    *Value
	// Provider is the one whose event it lies in.
	Provider *catalog.Provider

	// Node is where the wiring knows it, and Shape what start-up code put in it.
	Node  link.Node
	Shape *Shape
	// Entry describes the library function that made a Derived value which holds code.
	Entry *catalog.Function
	// Foreign is set if it stands for a value of another function.
	Foreign *Foreign
}

// Level is a depth in a decoded event.
type Level uint8

// The levels. An envelope field, such as the event's ID, type or time, says
// nothing of the payment.
const (
	WholeEvent Level = iota
	EnvelopeField
	Payload
)

// Below is the level of a part.
func (l Level) Below() Level { return min(l+1, Payload) }

// Foreign ties a placeholder to the value that it stands for: one that the
// caller passed, or one that a callee returned.
type Foreign struct {
	// Call is 0 for an input, and otherwise numbers the call that returned it.
	Call int32
	Slot int32
	// Object means that the caller must be asked for its fields, and Whole that it
	// stands for a snapshot.
	Object, Whole bool
	// Derived means that a library made it.
	Derived bool
	// Spelling is its text as far as the wiring shows, once Opened.
	Opened   bool
	Spelling string
}

// Foreign returns the tie of a placeholder, and nil for any other value.
func (v *Value) Foreign() *Foreign {
	if v.Kind != Symbol {
		return nil
	}
	return v.Source.Foreign
}

// IsInput reports whether a value is a placeholder for one that the caller passed.
func (v *Value) IsInput() bool { return v.Foreign() != nil && v.Source.Foreign.Call == 0 }

// Owner is the value that a symbol is a part of at any depth, or else the value itself.
func (v *Value) Owner() *Value {
	for v.Kind == Symbol && v.Source.Parent != nil {
		v = v.Source.Parent
	}
	return v
}

// IsDerived reports whether a library made a value, in this function or another.
func (v *Value) IsDerived() bool {
	return v.Kind == Derived || v.Foreign() != nil && v.Source.Foreign.Derived
}

// IsSentinel reports whether a value is a package-level variable, as a sentinel error is.
func (v *Value) IsSentinel() bool {
	return v.Kind == Symbol && v.Origins == FromGlobal && v.Source.Shared != ""
}

// IsCredential reports whether a value is the header that says who makes the request, or a claim of the token in it.
func (v *Value) IsCredential() bool {
	v = v.Owner()
	return v.Kind == Symbol && v.From(FromHeader) && strings.EqualFold(v.Source.Text, catalog.CredentialHeader)
}

// IsHandle reports whether rows or counts are read from a value.
func (v *Value) IsHandle() bool { return v.Kind == Symbol && v.Source.Handle }

// Shape returns what start-up code put in a symbol, or nil.
func (v *Value) Shape() *Shape {
	if v.Kind != Symbol {
		return nil
	}
	return v.Source.Shape
}

// Shape is the wiring of a value: which functions and concrete types it holds,
// and where. It carries a handler from the start-up code that built it into the
// evaluation of a request. Data is left out, since start-up may not have shown it all.
// Only a constant duration in a field is kept, because options often replace its default.
//
// A Shape of kind Tuple is a chain: middleware, and then a handler.
type Shape struct {
	Kind   Kind
	Type   ir.Type
	Member ir.Member
	Bound  bool
	// Text spells a Number.
	Text string
	// Entry describes the library function that made a Derived value.
	Entry  *catalog.Function
	Parts  []*Shape
	Fields map[string]*Shape
	// Router numbers the router that it is, from 1.
	Router int
}
