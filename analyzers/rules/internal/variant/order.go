package variant

import (
	"go/ast"
	"go/token"
	"go/types"
	"math/rand/v2"
	"slices"
)

// reorder negates most conditions and swaps their branches, and shuffles cases and declarations.
func reorder(c *checked, random *rand.Rand) {
	for f := range c.handWritten() {
		f.shuffleDeclarations(random)
		for n := range ast.Preorder(f.syntax) {
			switch n := n.(type) {
			case *ast.IfStmt:
				if random.IntN(4) > 0 {
					f.swapBranches(n)
				}
			case *ast.SwitchStmt:
				if n.Tag != nil && !fallsThrough(n.Body) && everyCase(n.Body, c.isConstant) {
					f.shuffleCases(n.Body, random)
				}
			case *ast.TypeSwitchStmt:
				if everyCase(n.Body, c.isConcrete) {
					f.shuffleCases(n.Body, random)
				}
			case *ast.SelectStmt:
				f.shuffleCases(n.Body, random)
			}
		}
	}
}

func (f *file) swapBranches(s *ast.IfStmt) {
	pieces := []piece{{text: "!("}, {span: f.span(s.Cond)}, {text: ") "}}
	switch s.Else.(type) {
	case nil:
		pieces = append(pieces, piece{text: "{\n}"})
	case *ast.IfStmt:
		pieces = append(pieces, piece{text: "{\n"}, piece{span: f.span(s.Else)}, piece{text: "\n}"})
	default:
		pieces = append(pieces, piece{span: f.span(s.Else)})
	}
	pieces = append(pieces, piece{text: " else "}, piece{span: f.span(s.Body)})
	f.replace(span{f.offset(s.Cond.Pos()), f.offset(s.End())}, pieces...)
}

func (f *file) shuffleCases(body *ast.BlockStmt, random *rand.Rand) {
	var cases []span
	for i, clause := range body.List {
		end := body.Rbrace
		if i+1 < len(body.List) {
			end = body.List[i+1].Pos()
		}
		cases = append(cases, span{f.offset(clause.Pos()), f.offset(end)})
	}
	f.arrange(cases, random.Perm(len(cases)))
}

// shuffleDeclarations moves each declaration with its comments. Variables and
// init functions keep their order among themselves, since they run in it.
func (f *file) shuffleDeclarations(random *rand.Rand) {
	var chunks []span
	var runsInOrder []int
	start := f.lineEnd(f.syntax.Name.End())
	for _, decl := range f.syntax.Decls {
		if f.offset(decl.Pos()) < start {
			return // two share a line
		}
		chunk := span{start, f.lineEnd(decl.End())}
		start = chunk.end
		general, _ := decl.(*ast.GenDecl)
		function, _ := decl.(*ast.FuncDecl)
		if general != nil && general.Tok == token.IMPORT {
			continue
		}
		if general != nil && general.Tok == token.VAR || function != nil && function.Name.Name == "init" {
			runsInOrder = append(runsInOrder, len(chunks))
		}
		chunks = append(chunks, chunk)
	}
	order, next := random.Perm(len(chunks)), 0
	for i, chunk := range order {
		if slices.Contains(runsInOrder, chunk) {
			order[i] = runsInOrder[next]
			next++
		}
	}
	f.arrange(chunks, order)
}

// arrange puts adjacent spans into a new order.
func (f *file) arrange(spans []span, order []int) {
	if slices.IsSorted(order) {
		return
	}
	var pieces []piece
	for _, i := range order {
		pieces = append(pieces, piece{span: spans[i]}, piece{text: "\n"})
	}
	f.replace(span{spans[0].start, spans[len(spans)-1].end}, pieces...)
}

func everyCase(body *ast.BlockStmt, holds func(ast.Expr) bool) bool {
	for _, clause := range body.List {
		for _, e := range clause.(*ast.CaseClause).List {
			if !holds(e) {
				return false
			}
		}
	}
	return true
}

// No value matches two constants or two concrete types, so their order is free.
func (c *checked) isConstant(e ast.Expr) bool { return c.info.Types[e].Value != nil }
func (c *checked) isConcrete(e ast.Expr) bool { return !types.IsInterface(c.info.TypeOf(e)) }

func fallsThrough(body *ast.BlockStmt) bool {
	for branch := range nodes[*ast.BranchStmt](body) {
		if branch.Tok == token.FALLTHROUGH {
			return true
		}
	}
	return false
}
