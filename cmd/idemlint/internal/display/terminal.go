package display

import (
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
	"golang.org/x/text/width"
)

// Screen says how to lay text out. The zero value suits a pipe or a file.
type Screen struct {
	Terminal bool
	Color    bool
	// Width is in columns; zero means that lines are not wrapped.
	Width int
}

// readableWidth keeps prose readable in a very wide window.
const readableWidth = 120

// ScreenOf describes w.
func ScreenOf(w io.Writer) Screen {
	f, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) {
		return Screen{}
	}
	columns, _, _ := term.GetSize(int(f.Fd())) // zero when unknown
	return Screen{
		Terminal: true,
		Color:    os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb",
		Width:    min(columns, readableWidth),
	}
}

// Style is the parameter of an ANSI graphics sequence.
type Style string

// The styles use the terminal's own palette, to suit light and dark themes.
const (
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "1;31"
	Green  Style = "1;32"
	Yellow Style = "1;33"
	Cyan   Style = "36"
)

// Paint styles text that is already escaped.
func (s Screen) Paint(style Style, text string) string {
	if !s.Color || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Wrap escapes text and folds it to the screen. The text starts after indent
// columns, and so does each further line.
func (s Screen) Wrap(text string, indent int) string {
	if s.Width == 0 {
		return Text(text)
	}
	var lines []string
	for word := range strings.FieldsSeq(Text(text)) {
		if n := len(lines) - 1; n >= 0 && indent+Width(lines[n])+1+Width(word) <= s.Width {
			lines[n] += " " + word
		} else {
			lines = append(lines, Text(word))
		}
	}
	return strings.Join(lines, "\n"+strings.Repeat(" ", indent))
}

// Width is the number of columns that escaped text fills.
func Width(text string) int {
	columns := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}
