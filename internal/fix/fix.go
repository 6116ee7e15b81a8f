// Package fix turns findings into source edits.
//
// Edits and Plan make the repairs that the analysis is certain of. They see one
// file and no imported types, because the standalone command has dropped those
// by the time there are findings. So they accept only shapes whose meaning is
// plain from that file, and offer nothing for the rest: a wrong key merges two
// real payments.
//
// Mends and Ignore offer more, for a person in an editor to choose from.
package fix

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/finding"
)

// Edits returns the edits to file that mend f, or none. File must hold f's
// position and have been parsed with comments. Every edit is an insertion.
func Edits(fset *token.FileSet, file *ast.File, f finding.Finding) []analysis.TextEdit {
	if f.Repair == nil {
		return nil
	}
	src := newSource(fset, file)
	call, ok := src.callAt(f.Position)
	if !ok {
		return nil
	}
	p, ok := src.paramsOf(call)
	if !ok {
		return nil
	}
	switch f.Repair.Kind {
	case finding.KeyFromMetadata:
		return p.keyFromMetadata(f.Repair.Entry)
	case finding.KeyFromEvent:
		return p.keyFromEvent(f.Repair.Source)
	}
	return nil
}
