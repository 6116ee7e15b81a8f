package trace

import (
	"strconv"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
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
	FromContext                     // a context that the trace did not see made
	FromLoop                        // a loop's counter
	FromError                       // an error
	FromMAC                         // a keyed hash
	FromOpaque                      // a call or a query that could not be followed
	FromUnknown                     // anything else

	// FromDelivery is whatever the sender of a request or message chose.
	FromDelivery = FromRequest | FromHeader | FromEvent | FromPayload
)

type kind uint8

const (
	zeroKind   kind = iota // nil, or memory that was never written
	textKind               // text
	numberKind             // text
	boolKind               // cond
	choice                 // args[0] if cond, else args[1]
	symbol                 // an input; see Source
	pointer                // cell; also a slice, map or channel
	record                 // fields over the base args[0]
	collection             // a copy of a list or map: keys and values alternate in args
	box                    // args[0], of type typ, in an interface
	function               // member, with captured args; or bound to args[0]
	concat                 // args
	sum                    // args, added or subtracted
	length                 // of args[0]
	derived                // some function of args; text names a library's
	fault                  // a non-nil error: of Source.Op, or wrapping args
	scope                  // the context args[0], with key args[1] and value args[2]
	tuple                  // args
)

// Value is a symbolic value. Those that a Trace exposes hold no pointers.
type Value struct {
	Origins Origin
	kind    kind
	// counts marks a number that comes from the length of a list.
	counts bool
	// flattened marks an error that keeps only the text of those it was made from.
	flattened bool
	bound     bool
	// nonEmpty is known of the value, though the value is not.
	nonEmpty bool
	cond     logic.Lit
	text     string
	typ      string
	args     []*Value
	// fields holds a record's fields, and remembers a symbol's.
	fields map[string]*Value
	// cell is where a pointer points. Any other value gets one when it is used
	// as a pointer, since a symbol stands both for a pointer and for its target.
	cell *cell
	// slot is where an element of a symbol is kept, and keys are the indexes seen.
	slot   *cell
	keys   []*Value
	Source *Source
	member link.Member
	lib    *catalog.Function
	// call is the builder step that made it, and later those that changed it since.
	call   *libraryCall
	later  []*libraryCall
	native func(args []*Value) *Value
	tx     *Op
	// loop is the innermost loop in which the value is made anew.
	loop *Loop

	// undecidedAt is the last path that did not plainly decide a choice.
	undecidedAt logic.Lit
	emptiness   logic.Lit
	tested      bool
	// others is the condition that it equals a constant it was already compared with.
	others logic.Lit
}

// Source says where a symbol comes from.
type Source struct {
	Place Place
	// Text names a fresh source or a header.
	Text string
	// Op is the operation that returned it, and Column the stored column.
	Op     *Op
	Column string
	// PerDelivery marks a fresh value that is fixed within one delivery.
	PerDelivery bool
	// Coarse marks the clock cut to a day or more.
	Coarse bool
	// Step is when in the trace it was made, as a count of operations.
	Step int

	parent *Value
	depth  int // fields below a decoded event
	node   link.Node
	shape  *Shape
	// result marks the handle that a query returns, from which rows are read.
	result   bool
	provider *catalog.Provider
}

var zero = &Value{}

func text(s string) *Value { return &Value{kind: textKind, text: s} }

func number(n int64) *Value { return &Value{kind: numberKind, text: strconv.FormatInt(n, 10)} }

func boolean(cond logic.Lit, from ...*Value) *Value {
	v := compose(boolKind, from...)
	v.cond = cond
	return v
}

func compose(k kind, args ...*Value) *Value {
	v := &Value{kind: k, args: args}
	for _, arg := range args {
		v.Origins |= arg.Origins
	}
	return v
}

func boxed(typ string, v *Value) *Value {
	b := compose(box, v)
	b.typ, b.tx = typ, v.tx
	return b
}

// unboxed looks through interfaces.
func (v *Value) unboxed() *Value {
	for v.kind == box {
		v = v.args[0]
	}
	return v
}

// spread lists a call's results.
func spread(v *Value) []*Value {
	if v.kind == tuple {
		return v.args
	}
	return []*Value{v}
}

func gather(results []*Value) *Value {
	switch len(results) {
	case 0:
		return zero
	case 1:
		return results[0]
	}
	return &Value{kind: tuple, args: results}
}

// Constant returns the text of a constant; a boolean is "true" or "false".
func (v *Value) Constant() (string, bool) {
	switch v = v.unboxed(); v.kind {
	case zeroKind, textKind, numberKind:
		return v.text, true
	case boolKind:
		return strconv.FormatBool(v.cond == logic.True), v.cond == logic.True || v.cond == logic.False
	}
	return "", false
}

// IsEmpty reports whether the value is a constant nil, "", 0 or false.
func (v *Value) IsEmpty() bool {
	s, ok := v.Constant()
	return ok && (s == "" || v.unboxed().kind != textKind && (s == "0" || s == "false"))
}

// IsNull reports whether a store is given no value: NULL, nil, or a field that was never set.
func (v *Value) IsNull() bool {
	v = v.unboxed()
	return v.kind == zeroKind || v.kind == textKind && v.text == null
}

func (v *Value) integer() (int64, bool) {
	if v = v.unboxed(); v.kind == zeroKind {
		return 0, true
	}
	if v.kind != numberKind {
		return 0, false
	}
	n, err := strconv.ParseInt(v.text, 10, 64)
	return n, err == nil
}

func concatenate(parts ...*Value) *Value {
	var flat []*Value
	for _, part := range parts {
		part = part.unboxed()
		pieces := []*Value{part}
		if part.kind == concat && len(part.args) < maxAlternatives {
			pieces = part.args
		}
		for _, piece := range pieces {
			last := len(flat) - 1
			switch {
			case piece.kind == textKind && piece.text == "":
			case piece.kind == textKind && last >= 0 && flat[last].kind == textKind && len(flat[last].text) < maxText:
				flat[last] = text(flat[last].text + piece.text)
			default:
				flat = append(flat, piece)
			}
		}
	}
	switch {
	case len(flat) == 0:
		return text("")
	case len(flat) == 1 && flat[0].kind != numberKind:
		return flat[0]
	}
	return compose(concat, flat...)
}

// False is the constant false.
var False = boolean(logic.False)

// IsFlag reports whether the value is a boolean or a number.
func (v *Value) IsFlag() bool { return v.typ == "bool" || isInteger(v.typ) }

// IsError reports whether the value is an error.
func (v *Value) IsError() bool { return v.typ == errorType }

// IsBytes reports whether the value is raw or encoded data.
func (v *Value) IsBytes() bool {
	return v.typ == "[]byte" || strings.HasSuffix(v.typ, "json.RawMessage") || v.kind == derived && v.Origins&FromEvent != 0
}

// IsAmount reports whether the value is a number.
func (v *Value) IsAmount() bool {
	return v.kind == numberKind || v.kind == sum || isInteger(v.typ) || v.typ == "float64"
}
