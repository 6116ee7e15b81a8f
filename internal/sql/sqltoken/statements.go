package sqltoken

import (
	"iter"
	"slices"
)

// MaxDepth is how deep brackets and CASE expressions may nest.
const MaxDepth = 64

// Statements yields the statements of a text. An unreadable one has a Bad
// token at its top level. Those that start with a keyword in skip are left
// out without being held in memory.
func Statements(text string, skip ...string) iter.Seq[List] {
	return func(yield func(List) bool) {
		s := newScanner(text)
		for first := s.next(); first.Kind != None; first = s.next() {
			if first.Is(skip...) {
				if first = s.skipStatement(); first.Kind != Bad {
					continue
				}
			}
			if flat := s.statement(first); len(flat) > 0 && !yield(nest(flat)) {
				return
			}
		}
	}
}

// skipStatement returns the token that ends the statement or spoils it.
func (s *scanner) skipStatement() Token {
	for {
		if t := s.next(); t.Kind == None || t.Kind == Bad || t.Is(";") {
			return t
		}
	}
}

// statement reads up to the semicolon that ends the statement. Of a trigger or
// routine it keeps the head alone, since defining a body does not run it.
func (s *scanner) statement(t Token) List {
	var flat List
	for ; t.Kind != None && !t.Is(";"); t = s.next() {
		flat = appendQualified(flat, t)
		if flat[0].Is("create") && t.Is("trigger", "procedure", "function", "event") && isRoutineHead(flat) {
			if last := s.skipRoutine(); last.Kind == Bad {
				return append(flat, last)
			}
			break
		}
	}
	return flat
}

func isRoutineHead(head List) bool {
	const longest = 12 // CREATE OR REPLACE DEFINER = `user` @ `host` AGGREGATE FUNCTION
	return len(head) <= longest && !slices.ContainsFunc(head, func(t Token) bool {
		return t.Is("table", "index", "view", "type", "schema")
	})
}

// skipRoutine passes the semicolons inside BEGIN ... END. It returns a Bad
// token if the body never ends.
func (s *scanner) skipRoutine() Token {
	start, depth := s.offset, 0
	var previous Token
	for t := s.next(); t.Kind != None; previous, t = t, s.next() {
		switch {
		case t.Kind == Bad, t.Is(";") && depth <= 0:
			return t
		case previous.Is("."):
			t = Token{}
		case previous.Is("end") && t.Is("case"):
		case t.Is("begin", "case"), previous.Is("end") && t.Is("if", "loop", "while", "repeat"):
			depth++
		case t.Is("end"):
			depth--
		}
	}
	if depth > 0 {
		return Token{Kind: Bad, Text: s.text[start:]}
	}
	return Token{}
}

// appendQualified appends t, folding a.b into one token.
func appendQualified(flat List, t Token) List {
	n := len(flat)
	if n < 2 || !flat[n-1].Is(".") {
		return append(flat, t)
	}
	owner := flat[n-2]
	isName := t.Name() != ""
	if owner.Kind == Symbol || !isName && t.Kind != Hole && !t.Is("*") {
		return append(flat, t)
	}
	if isName {
		t.Kind = Name
	}
	t.Qualifier = owner.Name()
	return append(flat[:n-2], t)
}

// nest groups brackets and CASE expressions.
func nest(flat List) List {
	open := []Token{{}}
	var damage List
	closeGroup := func() {
		group := open[len(open)-1]
		open = open[:len(open)-1]
		open[len(open)-1].Items = append(open[len(open)-1].Items, group)
	}
	for i, t := range flat {
		top := &open[len(open)-1]
		opens, closes := bracket(t)
		switch {
		case opens == Case && flat.At(i-1).Is("end"):
		case opens != None && len(open) > MaxDepth:
			return append(open[0].Items, Token{Kind: Bad})
		case opens != None:
			open = append(open, Token{Kind: opens})
		case closes != None && closes == top.Kind:
			closeGroup()
		case t.Kind == Bad, closes == Parens, closes == Brackets:
			damage = append(damage, Token{Kind: Bad, Text: t.Text})
		default:
			top.Items = append(top.Items, t)
		}
	}
	for len(open) > 1 {
		closeGroup()
		damage = append(damage, Token{Kind: Bad})
	}
	return append(open[0].Items, damage...)
}

func bracket(t Token) (opens, closes Kind) {
	switch {
	case t.Is("("):
		opens = Parens
	case t.Is("["):
		opens = Brackets
	case t.Is("case"):
		opens = Case
	case t.Is(")"):
		closes = Parens
	case t.Is("]"):
		closes = Brackets
	case t.Is("end"):
		closes = Case
	}
	return opens, closes
}
