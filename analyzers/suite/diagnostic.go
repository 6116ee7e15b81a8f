package suite

import (
	"go/ast"
	"go/parser"
	"go/token"
	"hash/crc32"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/fix"
)

// diagnostic has no related information, because golangci-lint would count
// each step of the flow as one more issue.
func diagnostic(pass *analysis.Pass, f finding.Finding) analysis.Diagnostic {
	d := analysis.Diagnostic{Category: f.Rule, Message: f.Message()}
	if file := syntaxOf(pass, f); file != nil {
		d.Pos = posIn(pass.Fset.File(file.Package), f.Position)
		if edits := fix.Edits(pass.Fset, file, f); len(edits) > 0 && d.Pos.IsValid() {
			d.SuggestedFixes = []analysis.SuggestedFix{{Message: "Set the idempotency key", TextEdits: edits}}
		}
	}
	if !d.Pos.IsValid() {
		d.Pos = standIn(pass, f.Position)
	}
	return d
}

// syntaxOf returns the file that holds f, if it is at hand or a fix needs it.
func syntaxOf(pass *analysis.Pass, f finding.Finding) *ast.File {
	for _, file := range pass.Files {
		if pass.Fset.File(file.Package).Name() == f.File {
			return file
		}
	}
	if f.Repair == nil {
		return nil
	}
	file, err := parser.ParseFile(pass.Fset, f.File, nil, parser.ParseComments)
	if err != nil {
		return nil // the finding stands without its fix
	}
	return file
}

// posIn returns no position where a line directive would have the host print another.
func posIn(file *token.File, at finding.Position) token.Pos {
	if at.Line < 1 || at.Line > file.LineCount() {
		return token.NoPos
	}
	pos := file.LineStart(at.Line) + token.Pos(at.Column-1)
	if p := file.Position(pos); p.Filename != at.File || p.Line != at.Line || p.Column != at.Column {
		return token.NoPos
	}
	return pos
}

// standIn makes a position that prints as at. The host's own positions in
// another package come from export data, which has no columns.
//
// The byte offset differs with the reporting package. golangci-lint would
// otherwise merge the reports of two importers and cache the result under one
// of them, so that mending that one would hide the defect in the other.
func standIn(pass *analysis.Pass, at finding.Position) token.Pos {
	offset := int(crc32.ChecksumIEEE([]byte(pass.Pkg.Path())) % (1 << 16))
	file := pass.Fset.AddFile(at.File, -1, offset+1)
	file.AddLineColumnInfo(offset, at.File, at.Line, at.Column)
	return file.Pos(offset)
}
