// Package sqltoken turns go-sqllexer's tokens into statements with nested
// brackets, for text whose dialect is not known.
package sqltoken

import (
	"slices"
	"strings"
)

// Gap stands in the input for text that the program computes at run time.
const Gap = "\x00"

// Kind is the class of a token.
type Kind uint8

// The kinds of token.
const (
	None        Kind = iota // past the end of a list
	Word                    // a keyword or a bare name, in lower case
	Name                    // a qualified or backquoted name
	Quoted                  // "text": a name, or a string in MySQL and SQLite
	String                  // without its quotes; it may contain a Gap
	Number                  // without its sign
	Placeholder             // named by Text, or else numbered by Index
	Symbol                  // an operator or punctuation
	Parens                  // (Items)
	Brackets                // [Items]
	Case                    // CASE Items END
	Hole                    // a Gap, or a name built around one
	Bad                     // unreadable text
)

// Token is a token or a bracketed group of them.
type Token struct {
	Kind      Kind
	Index     int32
	Text      string
	Qualifier string // the t of t.id or s.t.id
	Items     List
}

// Is reports whether t is one of the keywords or symbols.
func (t Token) Is(texts ...string) bool {
	return (t.Kind == Word || t.Kind == Symbol) && slices.Contains(texts, t.Text)
}

// Name returns the lower-case name that t spells, or "".
func (t Token) Name() string {
	switch {
	case t.Kind == Word || t.Kind == Name || t.Kind == Quoted:
		return strings.ToLower(t.Text)
	case t.Kind == Brackets && len(t.Items) == 1: // SQLite's [name]
		return t.Items[0].Name()
	}
	return ""
}

// List is a run of tokens at one level of nesting.
type List []Token

// At returns the token at i, or one of kind None.
func (l List) At(i int) Token {
	if i < 0 || i >= len(l) {
		return Token{}
	}
	return l[i]
}

// From returns the tokens from i on, if there are any.
func (l List) From(i int) List { return l[min(i, len(l)):] }

// Starts reports whether l begins with the keywords, in order.
func (l List) Starts(words ...string) bool {
	for i, word := range words {
		if !l.At(i).Is(word) {
			return false
		}
	}
	return true
}

// Take removes the keywords from the front of l if it starts with them.
func (l *List) Take(words ...string) bool {
	ok := l.Starts(words...)
	if ok {
		*l = l.From(len(words))
	}
	return ok
}

// Next removes and returns the first token.
func (l *List) Next() Token {
	t := l.At(0)
	*l = l.From(1)
	return t
}

// Skip removes leading tokens while they are among the keywords.
func (l *List) Skip(words ...string) {
	for l.At(0).Is(words...) {
		l.Next()
	}
}

// Index returns where the keywords first stand in a row, or -1.
func (l List) Index(words ...string) int {
	for i := range l {
		if l[i:].Starts(words...) {
			return i
		}
	}
	return -1
}

// Cut splits l around the first run of the keywords.
func (l List) Cut(words ...string) (before, after List, found bool) {
	if i := l.Index(words...); i >= 0 {
		return l[:i], l[i+len(words):], true
	}
	return l, nil, false
}

// Split returns the parts between any of the separators; none for an empty list.
func (l List) Split(separators ...string) []List {
	if len(l) == 0 {
		return nil
	}
	var parts []List
	start := 0
	for i, t := range l {
		if t.Is(separators...) {
			parts = append(parts, l[start:i])
			start = i + 1
		}
	}
	return append(parts, l[start:])
}

// Has reports whether a token of the kind stands at this level.
func (l List) Has(kind Kind) bool {
	return slices.ContainsFunc(l, func(t Token) bool { return t.Kind == kind })
}

// Walk calls visit with the tokens from each position on, at every level.
func (l List) Walk(visit func(rest List)) {
	for i, t := range l {
		visit(l[i:])
		t.Items.Walk(visit)
	}
}
