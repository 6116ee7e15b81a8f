package sqltoken

import (
	"slices"
	"strconv"
	"strings"

	"github.com/DataDog/go-sqllexer"
)

const (
	// gapWord replaces a Gap, because the lexer ends its input at NUL.
	gapWord = "_idemlint_gap_"
	// maxRun bounds a token that is cut and lexed again, to keep time linear.
	maxRun = 1024
)

// longSymbols are the operators of several characters, longest first.
var longSymbols = []string{
	"->>", "#>>", "<=>", "::", "<=", ">=", "<>", "!=", "==", "||", "->", "#>", "#-", "@>", "<@", "@@",
	":=", "=>", "&&", "<<", ">>", "!~", "~*",
}

// afterPlaceholder tells "a=?AND b" from bun's named placeholder, ?name.
var afterPlaceholder = []string{gapWord, "and", "or", "where", "order", "limit", "offset", "returning"}

// scanner cuts the lexer's tokens to size. The lexer is made for obfuscation,
// so it returns a!, +?, =:name, t.id and -1 as single tokens.
type scanner struct {
	text       string
	offset     int
	lexer      *sqllexer.Lexer
	dialect    sqllexer.DBMSType
	backquoted bool // a `name` was seen, so this is not PostgreSQL
	midLine    bool // a # here could be PostgreSQL's operator
	firstIndex int  // the number of the first ?n: 1, but 0 for bun
	nextIndex  int  // of the next bare ?
}

func newScanner(text string) *scanner {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), Gap, gapWord)
	s := &scanner{text: text, dialect: sqllexer.DBMSPostgres, firstIndex: 1}
	if strings.Contains(text, "?0") {
		s.firstIndex = 0
	}
	if strings.Contains(text, `\'`) && escapesQuotes(*s) {
		s.dialect = "" // the default has MySQL's escapes and keeps "names"
	}
	return s
}

// escapesQuotes reports whether reading \' as the end of a string goes wrong.
func escapesQuotes(s scanner) bool {
	for t := s.next(); t.Kind != None; t = s.next() {
		runsOn := t.Kind == String && strings.HasSuffix(t.Text, `\`) && wordLength(s.rest()) > 0
		if t.Kind == Bad || s.backquoted || runsOn {
			return true
		}
	}
	return false
}

func (s *scanner) rest() string { return s.text[s.offset:] }

// next returns the next token that is not space or a comment.
func (s *scanner) next() Token {
	for s.offset < len(s.text) {
		if s.lexer == nil {
			s.lexer = sqllexer.New(s.rest(), sqllexer.WithDBMS(s.dialect))
		}
		raw := s.lexer.Scan()
		t, size := s.convert(raw)
		if size == 0 || size < len(raw.Value) && len(raw.Value) > maxRun {
			t, size = Token{Kind: Bad, Text: raw.Value}, max(len(raw.Value), 1)
		}
		if size != len(raw.Value) {
			s.lexer = nil
		}
		s.offset += size
		if t.Kind != None {
			s.midLine = !t.Is(";", ",", "(")
			return t
		}
		s.midLine = s.midLine && !strings.Contains(raw.Value, "\n")
	}
	return Token{}
}

// convert returns the token at the start of raw, and its length in the text.
func (s *scanner) convert(raw *sqllexer.Token) (Token, int) {
	value := raw.Value
	switch raw.Type {
	case sqllexer.SPACE, sqllexer.COMMENT, sqllexer.MULTILINE_COMMENT:
		return Token{}, len(value)
	case sqllexer.ERROR, sqllexer.INCOMPLETE_STRING, sqllexer.EOF:
		return Token{Kind: Bad, Text: value}, len(value)
	case sqllexer.STRING:
		return stringToken(strings.ReplaceAll(value[1:len(value)-1], "''", "'")), len(value)
	case sqllexer.DOLLAR_QUOTED_STRING, sqllexer.DOLLAR_QUOTED_FUNCTION:
		tag := strings.IndexByte(value[1:], '$') + 2
		return stringToken(value[tag : len(value)-tag]), len(value)
	case sqllexer.QUOTED_IDENT:
		return s.quoted(Quoted)
	case sqllexer.POSITIONAL_PARAMETER:
		return s.numbered(value[1:], 1), len(value)
	case sqllexer.BIND_PARAMETER:
		return named(value[1:]), len(value)
	case sqllexer.SYSTEM_VARIABLE:
		return Token{Kind: Name, Text: value}, len(value)
	case sqllexer.NUMBER:
		if value[0] == '+' || value[0] == '-' {
			return Token{Kind: Symbol, Text: value[:1]}, 1
		}
		return Token{Kind: Number, Text: value}, len(value)
	case sqllexer.OPERATOR, sqllexer.JSON_OP, sqllexer.WILDCARD, sqllexer.PUNCTUATION:
		return s.symbol()
	case sqllexer.UNKNOWN:
		if value == "`" {
			s.backquoted = true
			return s.quoted(Name)
		}
		if strings.TrimSpace(value) == "" {
			return Token{}, len(value)
		}
		return Token{Kind: Symbol, Text: value}, len(value)
	}
	return s.word(value)
}

func (s *scanner) word(value string) (Token, int) {
	if i := strings.IndexAny(value, `.?#/@!"`); i >= 0 {
		value = value[:i]
	}
	before, _, hasGap := strings.Cut(value, gapWord)
	if hasGap {
		if before == "" || strings.HasSuffix(before, "_") || strings.HasSuffix(before, "$") {
			return Token{Kind: Hole}, len(value)
		}
		value = before // "... FROM users" + filter
	}
	word := strings.ToLower(value)
	if name, ok := strings.CutPrefix(value, "$"); ok {
		return named(name), len(value)
	}
	isPrefix := len(word) == 1 || strings.HasPrefix(word, "_")
	if isPrefix && strings.HasPrefix(s.rest()[len(value):], "'") { // E'', N'', _utf8''
		return Token{}, len(value)
	}
	return Token{Kind: Word, Text: word}, len(value)
}

func (s *scanner) quoted(kind Kind) (Token, int) {
	rest := s.rest()
	text, _, closed := strings.Cut(rest[1:], rest[:1])
	switch {
	case !closed:
		return Token{Kind: Bad, Text: rest}, len(rest)
	case strings.Contains(text, gapWord):
		return Token{Kind: Hole}, len(text) + 2
	}
	return Token{Kind: kind, Text: text}, len(text) + 2
}

func (s *scanner) symbol() (Token, int) {
	rest := s.rest()
	for _, symbol := range longSymbols {
		if strings.HasPrefix(rest, symbol) {
			return Token{Kind: Symbol, Text: symbol}, len(symbol)
		}
	}
	switch rest[0] {
	case '#':
		if s.backquoted || !s.midLine {
			line, _, _ := strings.Cut(rest, "\n")
			return Token{}, len(line)
		}
	case '?', ':':
		label := rest[1 : 1+wordLength(rest[1:])]
		switch {
		case label != "" && label[0] <= '9':
			return s.numbered(label, s.firstIndex), 1 + len(label)
		case label != "" && (rest[0] == ':' || !slices.Contains(afterPlaceholder, strings.ToLower(label))):
			return named(label), 1 + len(label)
		case rest[0] == '?':
			s.nextIndex++
			return Token{Kind: Placeholder, Index: int32(s.nextIndex - 1)}, 1
		}
	}
	return Token{Kind: Symbol, Text: rest[:1]}, 1
}

func (s *scanner) numbered(digits string, first int) Token {
	n, err := strconv.ParseInt(digits, 10, 24)
	if err != nil || int(n) < first {
		return Token{Kind: Bad, Text: digits}
	}
	index := int(n) - first
	s.nextIndex = max(s.nextIndex, index+1)
	return Token{Kind: Placeholder, Index: int32(index)}
}

func named(name string) Token {
	if strings.Contains(name, gapWord) {
		return Token{Kind: Hole}
	}
	return Token{Kind: Placeholder, Index: -1, Text: name}
}

func stringToken(text string) Token {
	return Token{Kind: String, Text: strings.ReplaceAll(text, gapWord, Gap)}
}

func wordLength(text string) int {
	return len(text) - len(strings.TrimLeft(text, "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"))
}
