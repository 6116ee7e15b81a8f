package sym

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/ir"
)

// This file holds the questions that are asked of a finished value.

// FieldNames lists the written fields of a record, sorted.
func (v *Value) FieldNames() []string { return slices.Sorted(maps.Keys(v.Fields)) }

// Operands yields what a value is directly made of.
func (v *Value) Operands(yield func(*Value) bool) {
	for _, arg := range v.Args {
		if !yield(arg) {
			return
		}
	}
	if v.Kind == Record {
		for _, name := range v.FieldNames() {
			if !yield(v.Fields[name]) {
				return
			}
		}
	}
	if v.Kind == Symbol && v.Source.Parent != nil {
		yield(v.Source.Parent)
	}
}

// Walk yields a value and all that it is made of, each once. With origins set,
// it keeps to the parts that have one of them.
func (v *Value) Walk(origins Origin) iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		seen := map[*Value]bool{}
		var visit func(v *Value) bool
		visit = func(v *Value) bool {
			if origins != 0 && !v.From(origins) || seen[v] {
				return true
			}
			seen[v] = true
			if !yield(v) {
				return false
			}
			for part := range v.Operands {
				if !visit(part) {
					return false
				}
			}
			return true
		}
		visit(v)
	}
}

// Contains reports whether a value, or something that it is made of, passes a
// test. Origins narrows the search as in Walk.
func (v *Value) Contains(origins Origin, test func(*Value) bool) bool {
	for part := range v.Walk(origins) {
		if test(part) {
			return true
		}
	}
	return false
}

// Holds reports whether part is among what the value is made of.
func (v *Value) Holds(part *Value) bool {
	return v.Contains(part.Origins, func(p *Value) bool { return p == part })
}

// IsComputed reports whether a value, on some path, is what arithmetic, a library
// or a lookup by a computed key gives. It may then be anything.
func (v *Value) IsComputed() bool {
	isElement := v.Kind == Symbol && v.Source.Key != nil && !v.Source.Key.IsConstant()
	return v.MayBeComputed || (v.Kind == Derived || v.Kind == Sum || isElement) && !v.From(FromError|FromMAC)
}

// IsFresh reports whether a repeat will not have the same value.
func (v *Value) IsFresh() bool { return v.From(FromFresh) }

// Stored returns the source of a value that is exactly one stored column, or nil.
func (v *Value) Stored() *Source {
	v = v.Unboxed()
	// A row that was not found leaves its variables zero.
	for v.Kind == Choice && (v.Args[0].IsEmpty() || v.Args[1].IsEmpty()) {
		if v.Args[1].IsEmpty() {
			v = v.Args[0].Unboxed()
		} else {
			v = v.Args[1].Unboxed()
		}
	}
	if v.Kind == Symbol && v.From(FromStore|FromProvider) && v.Source.Op != nil {
		return v.Source
	}
	return nil
}

// Summands finds the stored columns that values are sums of. It remembers its
// answers, since the amounts of one trace are built from each other.
type Summands map[summand][]StoredColumn

// StoredColumn is a column that was read. Its table is "" if that is not known.
type StoredColumn struct {
	Table, Name string
	KeyValue    bool
}

// SomeColumn names a value of SELECT * that was not scanned into a field, so that its column is not known.
const SomeColumn = "*"

type summand struct {
	*Value
	inSum bool
}

// Of lists the stored columns that a value is the sum of, among other things.
func (s Summands) Of(v *Value) []StoredColumn { return s.of(v, false) }

func (s Summands) of(v *Value, inSum bool) (columns []StoredColumn) {
	switch v = v.Unboxed(); {
	case !v.From(FromStore):
	case v.Kind == Symbol && inSum && v.Stored() != nil && v.Source.Column != "":
		read := cmp.Or(v.Source.Op.Access, &Access{})
		return []StoredColumn{{Table: read.Table, Name: v.Source.Column, KeyValue: read.KeyValue}}
	case v.Kind == Symbol && inSum && v.Source.Parent != nil:
		return s.of(v.Source.Parent, true) // the number in a nullable column
	case v.Kind == Symbol && inSum && v.Stored() != nil && v.Source.Op.Access.selectsAllColumns():
		return []StoredColumn{{Table: v.Source.Op.Access.Table, Name: SomeColumn}}
	case v.Kind == Sum || v.Kind == Choice || v.Kind == Derived || v.Kind == Record:
		if known, ok := s[summand{v, inSum}]; ok {
			return known
		}
		for arg := range v.Operands {
			isTimeAsNumber := v.Kind == Derived && arg.isTime()
			for _, column := range s.of(arg, v.Kind == Sum || inSum && (v.Kind == Choice || isTimeAsNumber)) {
				if !slices.Contains(columns, column) {
					columns = append(columns, column)
				}
			}
		}
		s[summand{v, inSum}] = columns
	}
	return columns
}

func (v *Value) isTime() bool {
	if v.Kind == Choice {
		return v.Args[0].isTime() || v.Args[1].Type.Deref() == ir.TimeType
	}
	return v.Type.Deref() == ir.TimeType
}

// IsFixed reports whether a value is computed from constants alone. A field that nothing has set yet is one.
func (v *Value) IsFixed() bool {
	return v.Origins == 0 && !v.Contains(0, func(part *Value) bool { return part.Kind == Choice || part.Kind == Symbol })
}

// MadeIn reports whether a value was made inside a loop.
func (v *Value) MadeIn(loop *Loop) bool { return v.Loop.Within(loop) }

// VariesIn reports whether a value is made anew, or picked anew, in each iteration of a loop.
func (v *Value) VariesIn(loop *Loop) bool {
	return v.Contains(0, func(part *Value) bool { return part.MadeIn(loop) || loop.hasPicked(part) })
}

// VariesBesides reports whether a value changes in a loop other than through one of its parts.
func (v *Value) VariesBesides(part *Value, loop *Loop) bool {
	seen := map[*Value]bool{part: true}
	var varies func(v *Value) bool
	varies = func(v *Value) bool {
		if seen[v] || Same(v, part) {
			return false
		}
		seen[v] = true
		return v.Origins != FromFresh && v.MadeIn(loop) || slices.ContainsFunc(slices.Collect(v.Operands), varies)
	}
	return varies(v)
}

// CounterOf returns the counter of a loop, if a value holds it.
func (v *Value) CounterOf(loop *Loop) *Value {
	for part := range v.Walk(FromLoop) {
		if part.Kind == Symbol && part.Loop == loop && part.Source.Counter {
			return part
		}
	}
	return nil
}

// Same reports whether two values are plainly equal on every run.
func Same(a, b *Value) bool {
	var equal map[[2]*Value]bool // a difference ends the search, so only equal pairs come up twice
	var same func(a, b *Value) bool
	same = func(a, b *Value) bool {
		if a, b = a.Unboxed(), b.Unboxed(); a == b || equal[[2]*Value{a, b}] {
			return true
		}
		hasIdentity := a.Kind == Symbol || a.Kind == Pointer
		alike := a.Kind == b.Kind && a.Loop == b.Loop && a.Text == b.Text && a.Cond == b.Cond && a.Member() == b.Member()
		if hasIdentity || !alike || !slices.EqualFunc(a.Args, b.Args, same) || !maps.EqualFunc(a.Fields, b.Fields, same) {
			return false
		}
		if len(a.Args) > 0 {
			if equal == nil {
				equal = map[[2]*Value]bool{}
			}
			equal[[2]*Value{a, b}] = true
		}
		return true
	}
	return same(a, b)
}

// MayBe reports whether one of a value's alternatives is another value.
func (v *Value) MayBe(other *Value) bool {
	if v = v.Unboxed(); v.Kind != Choice {
		return Same(v, other)
	}
	return v.Contains(0, func(part *Value) bool { return part.Kind == Text && Same(part, other) })
}

// Offset is the constant by which a value lies after the clock; zero if it is not such a value.
func (v *Value) Offset() time.Duration {
	for v = v.Unboxed(); v.Kind == Derived && len(v.Args) > 0 && v.Args[0].Origins == FromFresh; {
		v = v.Args[0] // a conversion, such as to Unix time
	}
	if v.Kind != Sum || len(v.Args) != 2 || v.Origins != FromFresh {
		return 0
	}
	n, _ := v.Args[1].Integer()
	return time.Duration(n)
}

// IsCopy reports whether a value is, or encodes, rows that a store or a provider
// returned, or a structure that was filled from them.
func (v *Value) IsCopy() bool {
	isRow := func(v *Value) bool { return v.Stored() != nil && v.Stored().Column == "" }
	return isRow(v) || v.Contains(FromStore|FromProvider, func(part *Value) bool {
		return part.Kind == Record || part.Kind == Collection || part.Kind == Derived && slices.ContainsFunc(part.Args, isRow)
	})
}

// Sources lists the symbols that a value is made of. A part of a symbol stands for itself, and not for the whole.
func (v *Value) Sources() []*Value { return v.Ends(func(*Value) bool { return false }) }

// Ends is Sources, where the values that pass a test count as symbols too.
func (v *Value) Ends(isEnd func(*Value) bool) (symbols []*Value) {
	seen := map[*Value]bool{}
	var visit func(v *Value)
	visit = func(v *Value) {
		if seen[v] {
			return
		}
		if seen[v] = true; v.Kind == Symbol || isEnd(v) {
			symbols = append(symbols, v)
			return
		}
		for part := range v.Operands {
			visit(part)
		}
	}
	visit(v)
	return symbols
}

// IsPickedBy reports whether a value is made from a symbol that passes a test, or from a row that was found by one, at any remove.
func (v *Value) IsPickedBy(test func(*Value) bool) bool {
	seen := map[*Op]bool{}
	for pending := v.Sources(); len(pending) > 0; pending = pending[1:] {
		if test(pending[0]) {
			return true
		}
		if read := pending[0].Source.Op; read != nil && read.IsRead() && !seen[read] {
			seen[read], pending = true, append(pending, Derive(read.WithData().Data()...).Sources()...)
		}
	}
	return false
}
