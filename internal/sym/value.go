// Package sym holds the symbolic values and the operations that the analysis
// works with, and the questions that can be asked of a finished value.
//
// A value is a node of a graph whose parts are shared, so every walk here visits
// each node once. Conditions belong to the circuit of whatever made the value.
package sym

import (
	"strconv"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
)

// Kind says which fields of a Value are set.
type Kind uint8

// The kinds of value.
const (
	Zero       Kind = iota // nil, or memory that was never written
	Text                   // Text
	Number                 // Text
	Bool                   // Cond
	Choice                 // Args[0] if Cond, else Args[1]
	Symbol                 // known only by where it comes from; see Source
	Pointer                // Cell; also a slice, map or channel
	Record                 // Fields over the base Args[0]
	Collection             // a copy of a list or map: keys and values alternate in Args
	Box                    // Args[0], of type Type, in an interface
	Function               // Source.Member, with captured Args; or, if Bound, with the receiver Args[0]
	Concat                 // Args, joined as text
	Sum                    // Args, added or subtracted
	Length                 // of Args[0]
	Derived                // some function of Args; Text names a library's
	Fault                  // a non-nil error of Source.Op, or one that wraps Args; Text is its meaning
	Scope                  // the context Args[0], with key Args[1] and value Args[2]
	Tuple                  // Args
)

// Value is a symbolic value. Those in a finished trace hold no pointers.
type Value struct {
	Kind    Kind
	Origins Origin
	// NonEmpty is known of the value, though the value is not.
	NonEmpty bool
	Bound    bool
	// FromLength marks a number that comes from the length of a list.
	FromLength bool
	// Flattened marks an error that keeps only the text of those it was made from.
	Flattened bool
	// Wraps marks a library's result that holds a function or a handler.
	Wraps bool
	// MayBeComputed marks a choice with an alternative that IsComputed.
	MayBeComputed bool
	// Tested means that Emptiness is set, and Touched that one of its Parts, at any depth, was written.
	Tested, Touched bool
	Cond            logic.Lit
	Text            string
	Type            ir.Type
	Args            []*Value
	// Fields holds the written fields of a record.
	Fields map[string]*Value
	// Cell is where a pointer points. Any other value gets one when it is used
	// as a pointer, since a symbol stands both for a pointer and for its target.
	Cell   *Cell
	Source *Source
	// Builder is set on the result of a library call that later calls read.
	Builder *Builder
	// Tx is the transaction that a handle or a context belongs to.
	Tx *Op
	// Loop is the innermost loop in which the value is made anew.
	Loop *Loop

	Memo
}

// Memo is what the evaluation that owns a value has worked out about it.
type Memo struct {
	// Parts holds the fields and elements that were selected from it.
	Parts map[string]*Value
	// UndecidedAt is the last path that did not plainly decide a choice.
	UndecidedAt logic.Lit
	// Emptiness is the condition that it is empty, once Tested.
	Emptiness logic.Lit
	// Matched is the condition that it equals a constant that it was already compared with.
	Matched logic.Lit
	// Number tells it from the other values that its summary keeps. It counts from 1.
	Number int32
}

// Step is a call to a library.
type Step struct {
	ID       string
	Entry    *catalog.Function // nil if the catalog does not know it
	Receiver *Value            // nil for a function
	Args     []*Value
	Signature
}

// Signature is what a call site says about its callee.
type Signature struct {
	Results  ir.Type
	Variadic bool
}

// Builder is the step that made a value, and those that changed it since.
type Builder struct {
	*Step
	Later []*Step
}

// Nil is the zero value of any type.
var Nil = &Value{}

// NewText returns a constant string.
func NewText(s string) *Value { return &Value{Kind: Text, Text: s} }

// NewNumber returns a constant integer.
func NewNumber(n int64) *Value { return &Value{Kind: Number, Text: strconv.FormatInt(n, 10)} }

// NewBool returns a boolean that is true under a condition, and was computed from other values.
func NewBool(cond logic.Lit, from ...*Value) *Value {
	v := Compose(Bool, from...)
	v.Cond = cond
	return v
}

// Compose returns a value that is made of others, and has their origins.
func Compose(kind Kind, args ...*Value) *Value {
	return &Value{Kind: kind, Args: args, Origins: OriginsOf(args...)}
}

// Derive returns some function of other values.
func Derive(from ...*Value) *Value { return Compose(Derived, from...) }

// NewFunction returns a function with its captured variables or, if it is bound, with its receiver.
func NewFunction(member ir.Member, bound bool, args ...*Value) *Value {
	return &Value{Kind: Function, Bound: bound, Args: args, Source: &Source{Member: member}}
}

// Member names a function, and is zero for any other value.
func (v *Value) Member() ir.Member {
	if v.Kind != Function {
		return ir.Member{}
	}
	return v.Source.Member
}

// NewBox puts a value of a concrete type in an interface.
func NewBox(typ ir.Type, v *Value) *Value {
	box := Compose(Box, v)
	box.Type, box.Tx = typ, v.Tx
	return box
}

// NewScope returns a context that adds a value to its parent.
func NewScope(parent, key, value *Value) *Value {
	return &Value{Kind: Scope, Args: []*Value{parent, key, value}, Tx: parent.Tx}
}

// NewFault returns an error that is not nil. Op, if set, is the operation that returned it.
func NewFault(meaning catalog.Meaning, op *Op, wrapped ...*Value) *Value {
	return &Value{Kind: Fault, Args: wrapped, Origins: FromError, Text: string(meaning), Type: ir.ErrorType, Source: &Source{Op: op}}
}

// Choose returns "if cond then a else b".
func Choose(cond logic.Lit, a, b *Value) *Value {
	switch {
	case cond == logic.True || a == b:
		return a
	case cond == logic.False:
		return b
	case a.Kind == b.Kind && (a.Kind == Text || a.Kind == Number) && a.Text == b.Text:
		return a
	case a.Kind == Tuple && b.Kind == Tuple && len(a.Args) == len(b.Args):
		results := make([]*Value, len(a.Args))
		for i := range results {
			results[i] = Choose(cond, a.Args[i], b.Args[i])
		}
		return Gather(results...)
	}
	v := Compose(Choice, a, b)
	v.MayBeComputed = a.IsComputed() || b.IsComputed()
	if v.Cond, v.Tx = cond, a.Tx; v.Tx == nil {
		v.Tx = b.Tx
	}
	return v
}

// Alternative is a value under a condition.
type Alternative struct {
	When  logic.Lit
	Value *Value
}

// Gather makes one value of a call's results.
func Gather(results ...*Value) *Value {
	switch len(results) {
	case 0:
		return Nil
	case 1:
		return results[0]
	}
	return &Value{Kind: Tuple, Args: results}
}

// Spread lists a call's results.
func (v *Value) Spread() []*Value {
	if v.Kind == Tuple {
		return v.Args
	}
	return []*Value{v}
}

// Result returns one of a call's results.
func (v *Value) Result(i int) *Value {
	switch {
	case v.Kind != Tuple:
		return v
	case i < len(v.Args):
		return v.Args[i]
	}
	return Nil
}

// Make makes a call's results, one for each type.
func (sig Signature) Make(value func(typ ir.Type) *Value) *Value {
	if sig.Results == sig.Results.First() {
		if sig.Results == "" {
			return Nil
		}
		return value(sig.Results)
	}
	var results []*Value
	for _, typ := range sig.Results.Members() {
		results = append(results, value(typ))
	}
	return Gather(results...)
}

// Unboxed looks through interfaces.
func (v *Value) Unboxed() *Value {
	for v.Kind == Box {
		v = v.Args[0]
	}
	return v
}

// Step returns the library call that made a builder, or nil.
func (v *Value) Step() *Step {
	if v.Builder == nil {
		return nil
	}
	return v.Builder.Step
}

// MadeBy reports whether a value is a builder whose step has a role.
func (v *Value) MadeBy(role catalog.Role) bool {
	return v.Builder != nil && v.Builder.Entry.Does == role
}
