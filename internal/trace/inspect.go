package trace

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// This file holds the questions that are asked of a finished value.

func (v *Value) fieldNames() []string { return slices.Sorted(maps.Keys(v.fields)) }

// parts yields what a value is directly made of.
func (v *Value) parts(yield func(*Value) bool) {
	for _, arg := range v.args {
		if !yield(arg) {
			return
		}
	}
	if v.kind == record {
		for _, name := range v.fieldNames() {
			if !yield(v.fields[name]) {
				return
			}
		}
	}
	if v.kind == symbol && v.Source.parent != nil {
		yield(v.Source.parent)
	}
}

// Walk yields a value and all that it is made of, each once. With origins set,
// it keeps to the parts that have one of them.
func (v *Value) Walk(origins Origin) iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		seen := map[*Value]bool{}
		var visit func(v *Value) bool
		visit = func(v *Value) bool {
			if seen[v] || origins != 0 && v.Origins&origins == 0 {
				return true
			}
			seen[v] = true
			if !yield(v) {
				return false
			}
			for part := range v.parts {
				if !visit(part) {
					return false
				}
			}
			return true
		}
		visit(v)
	}
}

// Inputs lists the symbols of an origin in a value, each with the condition
// under which it is there.
func (t *Trace) Inputs(v *Value, origin Origin) (found []Alternative) {
	seen := map[*Value]int{}
	var visit func(when logic.Lit, v *Value)
	visit = func(when logic.Lit, v *Value) {
		// A shared part is followed by a few ways at most, which keeps this linear.
		if seen[v]++; v.Origins&origin == 0 || when == logic.False || seen[v] > 4 {
			return
		}
		switch {
		case v.kind == choice:
			visit(t.And(when, v.cond), v.args[0])
			visit(t.And(when, v.cond.Not()), v.args[1])
		case v.kind == symbol && (origin != FromFresh || v.Source.parent == nil):
			found = append(found, Alternative{when, v})
		default:
			for part := range v.parts {
				visit(when, part)
			}
		}
	}
	visit(logic.True, v)
	return found
}

// Cases lists a value's alternatives.
func (t *Trace) Cases(v *Value) []Alternative {
	return (&machine{Trace: t, pc: logic.True}).alternatives(v.unboxed())
}

// Holds reports whether part is among what the value is made of.
func (v *Value) Holds(part *Value) bool {
	for p := range v.Walk(part.Origins) {
		if p == part {
			return true
		}
	}
	return false
}

// Stored returns the source of a value that is exactly one stored column.
func (v *Value) Stored() *Source {
	v = v.unboxed()
	if v.kind == choice {
		// A row that was not found leaves its variables zero.
		if v.args[1].IsEmpty() {
			return v.args[0].Stored()
		}
		if v.args[0].IsEmpty() {
			return v.args[1].Stored()
		}
	}
	if v.kind == symbol && v.Origins&(FromStore|FromProvider) != 0 && v.Source.Op != nil {
		return v.Source
	}
	return nil
}

// Summands lists the stored columns that a value is the sum of, among other things.
func (v *Value) Summands() (sources []*Source) {
	seen := map[*Value]bool{}
	var visit func(v *Value, inSum bool)
	visit = func(v *Value, inSum bool) {
		if v = v.unboxed(); v.Origins&FromStore == 0 || seen[v] {
			return
		}
		if source := v.Stored(); source != nil && v.kind == symbol && inSum && source.Column != "" {
			sources = append(sources, source)
		}
		if seen[v] = v.kind != symbol; v.kind == sum || v.kind == choice || v.kind == derived && len(v.args) <= 2 {
			for _, arg := range v.args {
				visit(arg, inSum && v.kind != derived || v.kind == sum)
			}
		}
	}
	visit(v, false)
	return sources
}

// IsFixed reports whether a value is computed from written constants alone.
// Memory that was never written does not count: a library may have filled it.
func (v *Value) IsFixed() bool {
	if v.Origins != 0 {
		return false
	}
	for part := range v.Walk(0) {
		if part.kind == zeroKind || part.kind == choice || part.kind == pointer {
			return false
		}
	}
	return true
}

// VariesIn reports whether a value is made anew in each iteration of a loop.
func (v *Value) VariesIn(loop *Loop) bool {
	for part := range v.Walk(0) {
		if part.kind != numberKind && part.loop.Within(loop) {
			return true
		}
	}
	return false
}

// CountsIn reports whether a value holds the counter of a loop.
func (v *Value) CountsIn(loop *Loop) *Value {
	for part := range v.Walk(FromLoop) {
		if part.kind == symbol && part.loop == loop && part.text == loopCounter {
			return part
		}
	}
	return nil
}

// MadeIn reports whether a symbol was made inside a loop.
func (v *Value) MadeIn(loop *Loop) bool { return v.loop.Within(loop) }

// Same reports whether two values are plainly equal on every run.
func Same(a, b *Value) bool {
	budget := snapshotSize
	return same(a, b, &budget)
}

func same(a, b *Value, budget *int) bool {
	if a, b = a.unboxed(), b.unboxed(); a == b {
		return true
	}
	if *budget--; *budget < 0 || a.kind != b.kind || a.kind == symbol || a.kind == pointer || a.loop != b.loop {
		return false
	}
	alike := func(x, y *Value) bool { return same(x, y, budget) }
	return a.text == b.text && a.cond == b.cond && a.member == b.member && slices.EqualFunc(a.args, b.args, alike) &&
		(a.kind != record || maps.EqualFunc(a.fields, b.fields, alike))
}

// maxText bounds the text that is put together from parts.
const maxText = 1 << 20

// Pattern is a value's text, with sqltext.Hole for each computed part.
func (v *Value) Pattern() string { return spell(v, func(*Value) string { return sqltext.Hole }) }

// spell writes a value as text. Of two alternatives it takes the one that says more.
func spell(v *Value, unknown func(*Value) string) string {
	done := map[*Value]string{}
	var visit func(v *Value) string
	visit = func(v *Value) string {
		v = v.unboxed()
		s, ok := v.Constant()
		if ok {
			return s
		}
		if s, ok = done[v]; ok {
			return s
		}
		switch v.kind {
		case concat:
			var all strings.Builder
			for _, part := range v.args {
				all.WriteString(visit(part))
			}
			s = all.String()
		case choice:
			if s = visit(v.args[0]); len(visit(v.args[1])) > len(s) {
				s = visit(v.args[1])
			}
		default:
			s = unknown(v)
		}
		done[v] = s[:min(len(s), maxText)]
		return done[v]
	}
	return visit(v)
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
		if v.kind != numberKind && v.Origins != FromFresh && v.loop.Within(loop) {
			return true
		}
		return slices.ContainsFunc(slices.Collect(v.parts), varies)
	}
	return varies(v)
}

// ConstantLength is the length of a text's constant parts.
func (v *Value) ConstantLength() (n int) {
	if v = v.unboxed(); v.kind == concat {
		for _, part := range v.args {
			n += part.ConstantLength()
		}
	} else if v.kind == textKind {
		n = len(v.text)
	}
	return n
}

// IsField reports whether a symbol is a field of another.
func (s *Source) IsField() bool { return s.parent != nil }

// Offset is the constant by which a value lies after the clock; zero if it is not such a value.
func (v *Value) Offset() time.Duration {
	for v = v.unboxed(); v.kind == derived && len(v.args) > 0 && v.args[0].Origins == FromFresh; {
		v = v.args[0] // a conversion, such as to Unix time
	}
	if v.kind != sum || len(v.args) != 2 || v.Origins != FromFresh {
		return 0
	}
	n, _ := v.args[1].integer()
	return time.Duration(n)
}

// IsCopy reports whether a value is, or encodes, whole rows that a store or a provider returned.
func (v *Value) IsCopy() bool {
	columns := map[string]bool{}
	for part := range v.Walk(FromStore | FromProvider) {
		if stored := part.Stored(); stored != nil {
			columns[stored.Column] = true
		}
		if len(columns) > 2 || part.kind == record || part.kind == collection || part.kind == symbol && part == v.unboxed() && part.Source.Column == "" {
			return true
		}
		if part.kind == derived && slices.ContainsFunc(part.args, func(arg *Value) bool { return arg.unboxed().Stored() != nil && arg.unboxed().Stored().Column == "" }) {
			return true
		}
	}
	return false
}

// MayBe reports whether one of a value's alternatives is another value.
func (v *Value) MayBe(other *Value) bool {
	if v = v.unboxed(); v.kind != choice {
		return Same(v, other)
	}
	return slices.ContainsFunc(slices.Collect(v.Walk(0)), func(part *Value) bool { return part.kind == textKind && Same(part, other) })
}
