// Package display holds what the printers of findings and audits share: paths,
// terminal styles, and the escaping that keeps text from the user's code from
// acting on a terminal, a CI runner or a Markdown page.
package display

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// GitHub's runner obeys "##[command]" anywhere in a line, and Azure's
// "##vso[command]". Each pair spells the bracket as an escape.
var (
	commandsInText = strings.NewReplacer("##[", `##\x5b`, "##vso[", `##vso\x5b`)
	commandsInJSON = strings.NewReplacer("##[", `##\u005b`, "##vso[", `##vso\u005b`)
)

// Text makes s one inert line. Control and invisible characters become Go
// escapes, as does the start of a workflow command.
func Text(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	s = commandsInText.Replace(b.String())
	if strings.HasPrefix(strings.TrimSpace(s), "::") {
		s = strings.Replace(s, "::", `\x3a:`, 1)
	}
	return s
}

// Lines is Text for a message of several lines. It indents all but the first.
func Lines(s string) string {
	lines := strings.Split(strings.TrimSpace(s), "\n")
	for i, line := range lines {
		lines[i] = Text(strings.TrimSpace(line))
	}
	return strings.Join(lines, "\n    ")
}

// Markdown makes s literal text in a paragraph, heading or table cell.
func Markdown(s string) string {
	var b strings.Builder
	for _, r := range Text(s) {
		if strings.ContainsRune("\\`*_[]<>|&~#$!", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	// GitHub links addresses, mentions and emoji names after reading escapes.
	return strings.NewReplacer("://", ":<wbr>//", "www.", "www<wbr>.", "@", "@<wbr>").Replace(b.String())
}

// CodeSpan makes s literal text for an editor's Markdown, which may show the escapes and HTML that Markdown writes.
func CodeSpan(s string) string {
	s, fence := Text(s), "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	// The spaces keep a backtick at either end from joining the fence, and are not shown.
	if len(fence) > 1 || s == "" {
		s = " " + s + " "
	}
	return fence + s + fence
}

// WriteJSON writes v indented. Strings keep their values, but are spelled so
// that the document is as inert in a log as Text is.
func WriteJSON[T any](w io.Writer, v T) error {
	var plain bytes.Buffer
	enc := json.NewEncoder(&plain)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	if err := enc.Encode(v); err != nil {
		return err
	}
	var b strings.Builder
	for _, r := range plain.String() {
		if r == '\n' || unicode.IsGraphic(r) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	_, err := commandsInJSON.WriteString(w, b.String())
	return err
}

// Count writes "1 call" or "2 calls".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
