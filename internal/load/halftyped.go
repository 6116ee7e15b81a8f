package load

import (
	"bytes"
	"errors"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"strings"
)

// After a missing brace the parser takes the rest of a file for part of one
// function. So a file that does not parse is cut where declarations start, and
// each piece is parsed alone. What is broken is overwritten with spaces, which
// leaves all else on its line and column.

var declarationStart = regexp.MustCompile(`(?m)^(func|type|var|const|import)\b`)

// mostBrokenLines is how many lines of an import, type, var or const group may go before all of it does.
const mostBrokenLines = 3

// withoutBrokenDeclarations returns a file whose text parses, provided that it has a package clause.
func withoutBrokenDeclarations(path string, text []byte) sourceFile {
	file := sourceFile{path: path, text: text}
	if file.syntaxErr = parseError(path, text); file.syntaxErr == nil {
		return file
	}
	file.text = bytes.Clone(text)
	pieces := cutAtDeclarations(file.text)
	if hasPackageClause := blankBrokenLines("", pieces[0]); !hasPackageClause {
		file.text, file.isNew = text, len(pieces) == 1
		return file
	}
	for _, piece := range pieces[1:] {
		if parsesAlone(piece) {
			continue
		}
		file.lost = append(file.lost, titleOf(piece))
		isFunction := bytes.HasPrefix(piece, []byte("func"))
		if isFunction {
			blankBody(piece)
		} else if !blankBrokenLines(anyPackageClause, piece) {
			blank(piece)
		}
	}
	return file
}

// cutAtDeclarations returns slices of text: what precedes the first declaration, and then each one.
func cutAtDeclarations(text []byte) (pieces [][]byte) {
	start := 0
	for _, match := range declarationStart.FindAllIndex(text, -1) {
		pieces, start = append(pieces, text[start:match[0]]), match[0]
	}
	return append(pieces, text[start:])
}

// titleOf names a declaration by its first line.
func titleOf(piece []byte) string {
	first, _, _ := bytes.Cut(piece, []byte("\n"))
	return strings.TrimRight(string(first), " {(\r")
}

// anyPackageClause takes no line of its own, so that a piece's lines keep their numbers.
const anyPackageClause = "package p;"

func parsesAlone(piece []byte) bool {
	return parseError("", append([]byte(anyPackageClause), piece...)) == nil
}

func parseError(path string, text []byte) error {
	_, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
	return err
}

// blankBody keeps a function's signature if that is whole, since its callers need it.
func blankBody(function []byte) {
	for i, char := range function {
		// Braces may also stand in the signature, as in "interface{}".
		if char == '{' && parsesAlone(function[:i]) {
			blank(function[i:])
			return
		}
		if char == '\n' && bytes.HasSuffix(bytes.TrimSpace(function[:i]), []byte("{")) {
			break
		}
	}
	blank(function)
}

// blankBrokenLines reports whether a piece, put after a prefix, parses once a few lines are gone.
func blankBrokenLines(prefix string, piece []byte) bool {
	lines := bytes.Split(piece, []byte("\n"))
	for blanked := 0; ; blanked++ {
		problems, isBroken := errors.AsType[scanner.ErrorList](parseError("", append([]byte(prefix), piece...)))
		if !isBroken {
			return true
		}
		if blanked == mostBrokenLines {
			return false
		}
		// The offset, unlike the line, is not subject to line directives.
		offset := min(max(problems[0].Pos.Offset-len(prefix), 0), len(piece))
		before := piece[:offset]
		// An unfinished last line comes to light only at the bracket that closes its group.
		if offset == len(piece) || piece[offset] == '}' || piece[offset] == ')' {
			before = bytes.TrimRight(before, " \t\r\n")
		}
		blank(lines[bytes.Count(before, []byte("\n"))])
	}
}

func blank(text []byte) {
	for i, char := range text {
		if char != '\n' {
			text[i] = ' '
		}
	}
}
