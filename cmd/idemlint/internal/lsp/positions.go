package lsp

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/linediff"
	"github.com/idemlint/idemlint/internal/finding"
)

// Go counts lines from 1 and columns in bytes. The protocol counts lines from 0
// and columns in UTF-16 units.

const byteOrderMark = "\uFEFF"

// lineOf returns a line without its ending, and the offset at which it starts. Past the last one, that is the end.
func lineOf(text []byte, index int) (line string, start int) {
	for candidate := range bytes.Lines(text) {
		if index == 0 {
			return strings.TrimRight(string(candidate), "\r\n"), start
		}
		index, start = index-1, start+len(candidate)
	}
	return "", len(text)
}

func unitsIn(text string) uint32 { return uint32(len(utf16.Encode([]rune(text)))) }

// offsetOf takes a position past the end of its line for that end, as the protocol asks.
func offsetOf(text []byte, at protocol.Position) int {
	line, start := lineOf(text, int(at.Line))
	units := 0
	for offset, char := range line {
		if units >= int(at.Character) {
			return start + offset
		}
		units += utf16.RuneLen(char)
	}
	return start + len(line)
}

// wordAt returns the range of the name at a position or, if none starts there, of the rest of the line.
func wordAt(text []byte, at finding.Position, isOpen bool) protocol.Range {
	index := max(at.Line-1, 0)
	line, _ := lineOf(text, index)
	column := min(max(at.Column-1, 0), len(line))
	before, word := line[:column], line[column:]
	// An editor that opens the file will not count the mark. In its own text, it counts what it sent.
	if !isOpen {
		before = strings.TrimPrefix(before, byteOrderMark)
	}
	isOutsideName := func(char rune) bool { return char != '_' && !unicode.IsLetter(char) && !unicode.IsDigit(char) }
	if end := strings.IndexFunc(word, isOutsideName); end > 0 {
		word = word[:end]
	}
	start := protocol.Position{Line: uint32(index), Character: unitsIn(before)}
	return protocol.Range{Start: start, End: protocol.Position{Line: start.Line, Character: start.Character + unitsIn(word)}}
}

// editsBetween replaces only the lines that differ, which leaves the editor's cursor and marks where they are.
func editsBetween(before, after []byte) (edits []protocol.TextEdit) {
	oldLines, newLines := linediff.Lines(before), linediff.Lines(after)
	startOf := func(index int) protocol.Position {
		if index > 0 && !strings.HasSuffix(oldLines[index-1], "\n") {
			return protocol.Position{Line: uint32(index - 1), Character: unitsIn(oldLines[index-1])}
		}
		return protocol.Position{Line: uint32(index)}
	}
	for _, h := range linediff.Hunks(oldLines, newLines) {
		edits = append(edits, protocol.TextEdit{
			Range:   protocol.Range{Start: startOf(h.OldStart), End: startOf(h.OldEnd)},
			NewText: strings.Join(newLines[h.NewStart:h.NewEnd], ""),
		})
	}
	return edits
}
