package fix

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/finding"
)

// Change is a file before and after its fixes.
type Change struct {
	File          string
	Before, After []byte
	Fixed         int
}

// Plan works out the fixes for findings, which are sorted. It writes nothing.
func Plan(findings []finding.Finding) ([]Change, error) {
	var files []string
	repairs := map[string][]finding.Finding{}
	for _, f := range findings {
		if f.Repair != nil {
			files = append(files, f.File)
			repairs[f.File] = append(repairs[f.File], f)
		}
	}
	var changes []Change
	for _, name := range slices.Compact(files) {
		change, err := planFile(name, repairs[name])
		if err != nil {
			return nil, err
		}
		if change.Fixed > 0 {
			changes = append(changes, change)
		}
	}
	return changes, nil
}

func planFile(name string, findings []finding.Finding) (Change, error) {
	before, err := os.ReadFile(name)
	if err != nil {
		return Change{}, err
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, before, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return Change{}, err
	}
	change := Change{File: name, Before: before}
	var edits []analysis.TextEdit
	keyed := map[finding.Position]bool{}
	for _, f := range findings {
		if own := Edits(fset, file, f); len(own) > 0 && !keyed[f.Position] {
			keyed[f.Position] = true
			edits = append(edits, own...)
			change.Fixed++
		}
	}
	change.After, err = apply(before, fset, edits)
	return change, err
}

// apply makes edits to the file whose text is before.
func apply(before []byte, fset *token.FileSet, edits []analysis.TextEdit) (after []byte, err error) {
	slices.SortStableFunc(edits, func(a, b analysis.TextEdit) int { return cmp.Compare(a.Pos, b.Pos) })
	done := 0
	for _, e := range edits {
		file := fset.File(e.Pos)
		if file.Offset(e.Pos) < done {
			return nil, fmt.Errorf("%s: two edits overlap", fset.Position(e.Pos))
		}
		after = append(append(after, before[done:file.Offset(e.Pos)]...), endLinesLike(before, e.NewText)...)
		done = file.Offset(e.End)
	}
	after = append(after, before[done:]...)

	// A new field changes the alignment of its neighbours. A file that was not
	// formatted stays so, or the fix would drown in the diff.
	if formatted, err := gofmt(before); err == nil && bytes.Equal(formatted, before) {
		return gofmt(after)
	}
	return after, nil
}

// gofmt formats src, keeping its line endings.
func gofmt(src []byte) ([]byte, error) {
	formatted, err := format.Source(src)
	return endLinesLike(src, formatted), err
}

// endLinesLike gives text the line ending of model's first line.
func endLinesLike(model, text []byte) []byte {
	if first, _, _ := bytes.Cut(model, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	return text
}
