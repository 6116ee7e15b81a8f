package ignore

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/idemlint/idemlint/internal/finding"
)

// This file follows golangci-lint's nolint filter, quirks included, so that one
// comment has the same reach under golangci-lint and the standalone command.

// parseNolint reads a nolint comment that applies to idemlint. The linter is
// empty where the comment addresses every linter.
func parseNolint(comment string) (linter, reason string, ok bool) {
	text, ok := strings.CutPrefix(strings.TrimLeft(comment, "/ "), "nolint")
	if !ok || text != "" && text[0] != ' ' && text[0] != ':' {
		return "", "", false
	}
	text, reason, _ = strings.Cut(text, "//")
	reason = strings.TrimSpace(reason)

	list, listed := strings.CutPrefix(text, ":")
	if !listed || strings.HasPrefix(list, "all") {
		return "", reason, true
	}
	for name := range strings.SplitSeq(list, ",") {
		switch strings.ToLower(strings.TrimSpace(name)) {
		case "all":
			return "", reason, true
		case Linter:
			linter = Linter
		}
	}
	return linter, reason, linter != ""
}

type corner struct{ line, column int }

// nolintRanges maps the place right below a comment group to the indexes of
// the group's nolint directives.
type nolintRanges map[corner][]int

// extend stretches each directive over the syntax that starts right below it.
func (r nolintRanges) extend(file *ast.File, locate func(token.Pos) finding.Position, directives []Directive) {
	if len(r) == 0 {
		return
	}
	for node := range ast.Preorder(file) {
		start := locate(node.Pos())
		for _, i := range r[corner{line: start.Line, column: start.Column}] {
			directives[i].ToLine = max(directives[i].ToLine, locate(node.End()).Line)
		}
	}
}
