package variant

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"slices"
)

// span is a range of bytes in a file.
type span struct{ start, end int }

// A piece is part of an edit's replacement: new text, or else a smaller span of
// the same file, which brings its own edits along.
type piece struct {
	text string
	span
	// line is the original line that text stands for, if any.
	line int32
}

type edit struct {
	span
	pieces []piece
}

func (f *file) offset(pos token.Pos) int { return int(pos - f.syntax.FileStart) }

func (f *file) span(n ast.Node) span { return span{f.offset(n.Pos()), f.offset(n.End())} }

func (f *file) spelling(n ast.Node) string {
	s := f.span(n)
	return string(f.data[s.start:s.end])
}

// isOriginal reports whether the node was there before any pass.
func (f *file) isOriginal(n ast.Node) bool { return f.lines[f.offset(n.Pos())] != 0 }

// lineEnd returns the offset after the line that holds pos.
func (f *file) lineEnd(pos token.Pos) int {
	start := f.offset(pos)
	if i := bytes.IndexByte(f.data[start:], '\n'); i >= 0 {
		return start + i + 1
	}
	return len(f.data)
}

func (f *file) replace(s span, pieces ...piece) { f.edits = append(f.edits, edit{s, pieces}) }

// respell replaces a node's text, which keeps its origin.
func (f *file) respell(n ast.Node, spelling string) {
	s := f.span(n)
	f.replace(s, piece{text: spelling, line: f.lines[s.start]})
}

func (f *file) insert(pos token.Pos, code string) {
	f.replace(span{f.offset(pos), f.offset(pos)}, piece{text: code})
}

func (f *file) appendCode(code string) { f.insert(f.syntax.FileEnd, "\n"+code) }

// edited returns the program with all edits made.
func (c *checked) edited() *Program {
	p := &Program{module: c.module, files: slices.Clone(c.others)}
	for _, f := range c.files {
		if len(f.edits) == 0 {
			p.files = append(p.files, f.text)
			continue
		}
		slices.SortStableFunc(f.edits, func(a, b edit) int {
			return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end))
		})
		out := text{name: f.name, source: f.source}
		f.render(&out, span{0, len(f.data)})
		p.files = append(p.files, out)
	}
	return p
}

// render copies a span, with the outermost edits that lie within it.
func (f *file) render(out *text, s span) {
	copyTo := func(end int) {
		out.data = append(out.data, f.data[s.start:end]...)
		out.lines = append(out.lines, f.lines[s.start:end]...)
	}
	for _, e := range f.edits {
		if e.start < s.start || e.end > s.end {
			continue
		}
		copyTo(e.start)
		for _, p := range e.pieces {
			if p.text != "" {
				out.write(p.text, p.line)
			} else {
				f.render(out, p.span)
			}
		}
		s.start = e.end
	}
	copyTo(s.end)
}
