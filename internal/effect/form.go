package effect

import (
	"hash/maphash"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// form is a value as it crosses a call, in either direction. It spells out what
// evaluation has to see: constants, functions, concrete types, memory and query
// builders. Everything else is a placeholder that names a slot, and has no more
// than its origins. So a form is small however the value was computed.
type form struct {
	traits
	// slot holds the value itself, on the side that described it.
	slot  int32
	parts []*form
	// names are those of a record's fields or a context's keys.
	names []string
	// tx is a form whose slot holds a value of the same transaction.
	tx *form
	// handle is the operation that a result's rows are read from, and loop the one that filled a list.
	handle *sym.Op
	loop   *sym.Loop
	// printed numbers the forms that were fingerprinted, to tell an alias from a copy.
	printed int
}

type formKind uint8

// The kinds of form, with their parts.
const (
	constantForm    formKind = iota
	placeholderForm          // for a handle: whether its operation fails, finds its row, returns it, and is skipped
	globalForm
	choiceForm    // conditions and values in turn, then the value for all other paths
	compositeForm // the Args of a value of valueKind
	recordForm    // the base, then a value for each name
	contextForm   // the same
	variableForm  // the content
	listForm      // the unlisted rest, then for each item its presence and its address
	mapForm       // the unlisted rest, then for each entry its condition, key and value
	builderForm   // steps
	stepForm      // the arguments, after the receiver if it has one
	// These lead a callee's result back to what the caller passed.
	inputForm
	partForm    // the parent
	addressForm // the parent
)

// traits are all that a summary may depend on in one form.
type traits struct {
	kind      formKind
	valueKind sym.Kind
	origins   sym.Origin
	flags     flags
	level     sym.Level
	size      int
	typ       ir.Type
	text      string
	member    ir.Member
	node      link.Node
	shape     *sym.Shape
	entry     *catalog.Function
	provider  *catalog.Provider
}

type flags uint32

const (
	nonEmpty flags = 1 << iota
	bound
	fromLength
	wraps
	object // its fields are asked of the caller
	whole
	opened
	derived
	isHandle
	lasting
	leftToCallers
	pointedTo // its slot holds a pointer to it
	counted
	filled
	grows
	variadic
	hasReceiver
)

func (f flags) has(flag flags) bool { return f&flag != 0 }

func when(condition bool, flag flags) flags {
	if condition {
		return flag
	}
	return 0
}

// fingerprint stands for a form. A function has at most thousands of them, so
// two of 64 bits will not collide.
type fingerprint uint64

var seed = maphash.MakeSeed()

// printer fingerprints the forms of one call.
type printer struct {
	count int
	sum   fingerprint
	// shapes holds those that went in by their address. They must live as long as
	// the fingerprint does, or another shape could get that address and match it.
	shapes []*sym.Shape
}

func (p *printer) mix(n uint64) {
	p.sum = fingerprint(maphash.Comparable(seed, [2]uint64{uint64(p.sum), n}))
}

func (p *printer) print(f *form) {
	switch {
	case f == nil:
		p.mix(0)
		return
	case f.printed != 0:
		p.mix(uint64(f.printed))
		return
	}
	p.count++
	if f.printed = p.count; f.shape != nil {
		p.shapes = append(p.shapes, f.shape)
	}
	p.mix(maphash.Comparable(seed, f.traits) + uint64(len(f.parts)))
	for _, name := range f.names {
		p.mix(maphash.String(seed, name))
	}
	if f.tx != nil {
		p.print(f.tx)
	}
	for _, part := range f.parts {
		p.print(part)
	}
}
