package sym

import (
	"strconv"
	"strings"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// This file reads values as constants and as text.

// Null is the text of SQL's NULL.
const Null = "null"

// Constant returns the text of a constant; a boolean is "true" or "false".
func (v *Value) Constant() (string, bool) {
	switch v = v.Unboxed(); v.Kind {
	case Zero, Text, Number:
		return v.Text, true
	case Bool:
		return strconv.FormatBool(v.Cond == logic.True), v.Cond == logic.True || v.Cond == logic.False
	}
	return "", false
}

// IsConstant reports whether a value is known.
func (v *Value) IsConstant() bool {
	_, ok := v.Constant()
	return ok
}

// IsEmpty reports whether the value is a constant nil, "", 0 or false.
func (v *Value) IsEmpty() bool {
	s, ok := v.Constant()
	return ok && (s == "" || v.Unboxed().Kind != Text && (s == "0" || s == "false"))
}

// IsNull reports whether a store is given no value: NULL, nil, or a field that was never set.
func (v *Value) IsNull() bool {
	v = v.Unboxed()
	return v.Kind == Zero || v.Kind == Text && v.Text == Null
}

// Integer returns the value of a constant integer.
func (v *Value) Integer() (int64, bool) {
	if v = v.Unboxed(); v.Kind != Number {
		return 0, v.Kind == Zero
	}
	n, err := strconv.ParseInt(v.Text, 10, 64)
	return n, err == nil
}

// Concatenate joins values as text. Constants that meet become one.
func Concatenate(parts ...*Value) *Value {
	var flat []*Value
	add := func(piece *Value) {
		switch last := len(flat) - 1; {
		case piece.Kind == Text && piece.Text == "":
		case piece.Kind == Text && last >= 0 && flat[last].Kind == Text:
			flat[last] = NewText(flat[last].Text + piece.Text)
		default:
			flat = append(flat, piece)
		}
	}
	for _, part := range parts {
		if part = part.Unboxed(); part.Kind != Concat {
			add(part)
			continue
		}
		// Only the ends can meet a neighbour, so the middle is kept as one part.
		// A text that grows step by step then costs the same at each step.
		first, middle, last := part.Args[0], part.Args[1:], (*Value)(nil)
		if n := len(middle); n > 0 {
			middle, last = middle[:n-1], middle[n-1]
		}
		if add(first); len(middle) == 1 {
			flat = append(flat, middle[0])
		} else if len(middle) > 1 {
			flat = append(flat, Compose(Concat, middle...))
		}
		if last != nil {
			add(last)
		}
	}
	switch {
	case len(flat) == 0:
		return NewText("")
	case len(flat) == 1 && flat[0].Kind != Number:
		return flat[0]
	}
	return Compose(Concat, flat...)
}

// Pieces lists the parts of a text in order. Any other value is its own only piece.
func (v *Value) Pieces() (pieces []*Value) {
	seen := map[*Value]bool{}
	var add func(v *Value)
	add = func(v *Value) {
		if v.Kind != Concat || seen[v] {
			pieces = append(pieces, v)
			return
		}
		seen[v] = true
		for _, part := range v.Args {
			add(part)
		}
	}
	add(v.Unboxed())
	return pieces
}

// Pattern is a value's text, with sqltext.Hole for each computed part.
func (v *Value) Pattern() string { return v.Spell(func(*Value) string { return sqltext.Hole }) }

// Spell writes a value as text, and asks unknown for the parts that are not
// constant. Of two alternatives it takes the one that says more.
func (v *Value) Spell(unknown func(*Value) string) string {
	if constant, ok := v.Constant(); ok {
		return constant
	}
	done := map[*Value]string{}
	var spell func(v *Value) string
	spell = func(v *Value) string {
		v = v.Unboxed()
		s, ok := v.Constant()
		if !ok {
			s, ok = done[v]
		}
		if ok {
			return s
		}
		switch v.Kind {
		case Concat:
			var all strings.Builder
			for _, piece := range v.Pieces() {
				if piece.Kind == Concat {
					all.WriteString(sqltext.Hole) // spelling a repeat again could double the text at each level
				} else {
					all.WriteString(spell(piece))
				}
			}
			s = all.String()
		case Choice:
			if s = spell(v.Args[0]); len(spell(v.Args[1])) > len(s) {
				s = spell(v.Args[1])
			}
		default:
			s = unknown(v)
		}
		done[v] = s
		return s
	}
	return spell(v)
}

// ConstantLength is the length of a text's constant parts.
func (v *Value) ConstantLength() (n int) {
	for _, piece := range v.Pieces() {
		if piece.Kind == Text {
			n += len(piece.Text)
		}
	}
	return n
}

// NewLiteral returns the number that a text spells, or else the text.
func NewLiteral(text string) *Value {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return NewNumber(n)
	}
	return NewText(text)
}
