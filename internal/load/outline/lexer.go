package outline

import (
	"bytes"
	"go/token"
)

// Kinds of token besides punctuation, whose kind is its own byte.
const (
	end    = 0
	word   = 'a' // an identifier, keyword or number
	quoted = '"' // a string or rune
)

// lexer splits Go source just finely enough to find declarations. Unlike
// go/scanner it allocates nothing and can leap over a block, which is most of
// the input. It accepts anything: go/parser judges the text later.
type lexer struct {
	src []byte
	pos int

	kind    byte
	text    []byte
	spaced  bool // space or a comment precedes the token
	newline bool // and holds a line break
}

var wordBytes, blockBytes = func() (words, blocks [256]bool) {
	for c := range words {
		words[c] = c >= 0x80 || c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(byte(c))
	}
	for _, c := range "{}\"'`/" {
		blocks[c] = true
	}
	return words, blocks
}()

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// next moves to the next token and reports whether there is one.
func (l *lexer) next() bool {
	l.skipSpace()
	start := l.pos
	if start == len(l.src) {
		l.kind, l.text = end, nil
		return false
	}
	switch c := l.src[start]; {
	case wordBytes[c]:
		l.kind = word
		pos, number := start, isDigit(c)
		for pos < len(l.src) && (wordBytes[l.src[pos]] || number && l.src[pos] == '.') {
			pos++
		}
		l.pos = pos
	case c == '"' || c == '\'' || c == '`':
		l.kind = quoted
		l.skipQuoted()
	default:
		l.kind = c
		l.pos++
	}
	l.text = l.src[start:l.pos]
	return true
}

func (l *lexer) is(text string) bool { return string(l.text) == text }

// start is the offset of the current token.
func (l *lexer) start() int { return l.pos - len(l.text) }

// canEndLine reports whether a line break after the token ends a declaration.
func (l *lexer) canEndLine() bool {
	switch l.kind {
	case quoted, ')', ']', '}':
		return true
	case word:
		return !token.IsKeyword(string(l.text))
	}
	return false
}

func (l *lexer) skipSpace() {
	start := l.pos
	l.newline = false
	for l.pos < len(l.src) {
		c, from := l.src[l.pos], l.pos
		if c == ' ' || c == '\t' || c == '\r' || c == '\n' {
			l.newline = l.newline || c == '\n'
			l.pos++
		} else if c == '/' && l.skipComment() {
			l.newline = l.newline || l.src[l.pos-1] == '\n' || bytes.IndexByte(l.src[from:l.pos], '\n') >= 0
		} else {
			break
		}
	}
	l.spaced = l.pos > start
}

// skipComment passes the comment that the slash at pos opens, if it opens one.
func (l *lexer) skipComment() bool {
	switch rest := l.src[l.pos:]; {
	case len(rest) > 1 && rest[1] == '/':
		l.skipThrough(2, "\n")
	case len(rest) > 1 && rest[1] == '*':
		l.skipThrough(2, "*/")
	default:
		return false
	}
	return true
}

func (l *lexer) skipThrough(opener int, closer string) {
	if i := bytes.Index(l.src[l.pos+opener:], []byte(closer)); i >= 0 {
		l.pos += opener + i + len(closer)
	} else {
		l.pos = len(l.src)
	}
}

func (l *lexer) skipQuoted() {
	quote := l.src[l.pos]
	if quote == '`' {
		l.skipThrough(1, "`")
		return
	}
	pos := l.pos + 1
	for ; pos < len(l.src) && l.src[pos] != quote && l.src[pos] != '\n'; pos++ {
		if l.src[pos] == '\\' {
			pos++
		}
	}
	l.pos = min(pos+1, len(l.src))
}

// skipBlock moves from an opening brace to the brace that closes it.
func (l *lexer) skipBlock() {
	for depth := 1; depth > 0; {
		pos := l.pos
		for pos < len(l.src) && !blockBytes[l.src[pos]] {
			pos++
		}
		if l.pos = pos; pos == len(l.src) {
			break
		}
		switch l.src[pos] {
		case '{':
			depth++
			l.pos++
		case '}':
			depth--
			l.pos++
		case '/':
			if !l.skipComment() {
				l.pos++
			}
		default:
			l.skipQuoted()
		}
	}
	l.kind, l.text = '}', l.src[l.pos-1:l.pos]
}
