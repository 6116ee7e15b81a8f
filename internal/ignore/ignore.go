// Package ignore reads the comments that silence findings.
package ignore

import (
	"go/ast"
	"go/token"
	"strings"
	"unicode"

	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/gofile"
)

// Linter is the name by which a nolint comment addresses idemlint.
const Linter = "idemlint"

// Directive is one comment, with the lines that it covers. It is recorded as
// written: package engine judges whether the rule exists and a reason is given.
type Directive struct {
	Position         finding.Position
	FromLine, ToLine int
	// Rule is a rule ID. In a nolint comment it is Linter where the comment
	// names idemlint, and empty where it addresses every linter.
	Rule, Reason string
	Nolint       bool
}

// Covers reports whether p lies on one of the directive's lines.
func (d Directive) Covers(p finding.Position) bool {
	return p.File == d.Position.File && d.FromLine <= p.Line && p.Line <= d.ToLine
}

// Scan returns the directives of a file that was parsed with its comments, in
// source order. A comment that lists several rules gives one for each.
func Scan(fset *token.FileSet, file *ast.File) []Directive {
	documented := map[*ast.CommentGroup]*ast.FuncDecl{}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Doc != nil {
			documented[fn.Doc] = fn
		}
	}

	_, translated := gofile.Origin(fset, file)
	locate := func(pos token.Pos) finding.Position {
		p := fset.PositionFor(pos, translated)
		return finding.Position{File: p.Filename, Line: p.Line, Column: p.Column}
	}

	var directives []Directive
	nolints := nolintRanges{}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if rules, reason, ok := parseIgnore(comment.Text); ok {
				at := locate(comment.Pos())
				// Counted from the group's end, so that ignores can be stacked and a reason can run on.
				last := locate(group.End()).Line + 1
				if fn := documented[group]; fn != nil {
					last = locate(fn.End()).Line
				}
				for _, rule := range rules {
					directives = append(directives, Directive{
						Position: at, FromLine: at.Line, ToLine: max(last, at.Line), Rule: rule, Reason: reason,
					})
				}
			} else if linter, reason, ok := parseNolint(comment.Text); ok {
				at := locate(comment.Pos())
				start, last := locate(group.Pos()), locate(group.End()).Line
				below := corner{line: last + 1, column: start.Column}
				nolints[below] = append(nolints[below], len(directives))
				directives = append(directives, Directive{
					Position: at, FromLine: min(start.Line, at.Line), ToLine: max(last, at.Line),
					Rule: linter, Reason: reason, Nolint: true,
				})
			}
		}
	}
	nolints.extend(file, locate, directives)
	return directives
}

// parseIgnore reads "//idemlint:ignore rule-id[,rule-id] reason". Where the
// rule is missing, rules holds one empty ID.
func parseIgnore(comment string) (rules []string, reason string, ok bool) {
	text, ok := strings.CutPrefix(comment, "//")
	if !ok {
		return nil, "", false
	}
	keyword, text := cutWord(text)
	if keyword != "idemlint:ignore" {
		return nil, "", false
	}
	list, text := cutWord(text)
	// Punctuation between the rule and its reason is no reason by itself.
	reason = strings.TrimSpace(strings.TrimLeft(text, "/:-\t "))
	return strings.Split(strings.TrimSuffix(list, ":"), ","), reason, true
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}
