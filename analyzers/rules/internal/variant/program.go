package variant

import (
	"bytes"
	"slices"

	"golang.org/x/tools/txtar"
)

// Program is the files of a module, as written or as rewritten.
type Program struct {
	module string
	files  []text
}

// text is one file, and where each of its bytes came from.
type text struct {
	name string
	data []byte
	// source is the file's name in the original program.
	source string
	// lines holds, for each byte, its line in source, or 0 if a rewrite added it.
	lines []int32
}

// Line is a line of a file, counted from 1.
type Line struct {
	File   string
	Number int
}

// New returns the original program that consists of the files.
func New(module string, files []txtar.File) *Program {
	p := &Program{module: module}
	for _, f := range files {
		t := text{name: f.Name, source: f.Name, data: f.Data}
		number := int32(0)
		for line := range bytes.Lines(f.Data) {
			number++
			t.lines = append(t.lines, slices.Repeat([]int32{number}, len(line))...)
		}
		p.files = append(p.files, t)
	}
	return p
}

// Files returns the program's files.
func (p *Program) Files() (files []txtar.File) {
	for _, t := range p.files {
		files = append(files, txtar.File{Name: t.name, Data: t.data})
	}
	return files
}

// Origin returns the original line of the code at a column of a line. It
// reports false for a line that holds only added code from there on.
func (p *Program) Origin(at Line, column int) (Line, bool) {
	for _, t := range p.files {
		if t.name != at.File {
			continue
		}
		start, number := 0, 0
		for line := range bytes.Lines(t.data) {
			if number++; number == at.Number {
				for i := max(column-1, 0); i < len(line); i++ {
					if t.isOriginalCode(start + i) {
						return Line{t.source, int(t.lines[start+i])}, true
					}
				}
			}
			start += len(line)
		}
	}
	return Line{}, false
}

// Find returns the line to which an original line has moved. If it was split,
// that is the line of its first code.
func (p *Program) Find(original Line) (Line, bool) {
	for _, t := range p.files {
		if t.source != original.File {
			continue
		}
		for i, number := range t.lines {
			if int(number) == original.Number && t.isOriginalCode(i) {
				return Line{t.name, 1 + bytes.Count(t.data[:i], []byte("\n"))}, true
			}
		}
	}
	return Line{}, false
}

// isOriginalCode leaves out blanks and braces, which a rewrite may part from their line.
func (t *text) isOriginalCode(offset int) bool {
	return t.lines[offset] != 0 && !slices.Contains([]byte(" \t\n{}"), t.data[offset])
}

func (t *text) write(s string, line int32) {
	t.data = append(t.data, s...)
	t.lines = append(t.lines, slices.Repeat([]int32{line}, len(s))...)
}
