package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/idemlint/idemlint/internal/finding"
)

// failure is how a function tells its caller, or the sender of a request, that it failed.
type failure struct {
	title string
	// statements spells it for an error in a variable.
	statements func(errName string) string
	// writer is the parameter through which it answers, if it returns no error.
	writer  *types.Var
	imports []analysis.TextEdit
}

// proposeReturns tries each call on the way to the work, since the error may be dropped below the finding's line.
func (s *typedSource) proposeReturns(f finding.Finding) (proposals []proposal) {
	for _, step := range f.Flow {
		if call, ok := s.callAt(step.Position); ok {
			proposals = append(proposals, s.proposeReturn(call)...)
		}
	}
	return proposals
}

// proposeReturn makes the function fail when a call whose error it drops does.
func (s *typedSource) proposeReturn(call inspector.Cursor) []proposal {
	_, signature := s.enclosingFunction(call)
	if signature == nil || !endsInError(s.info.TypeOf(call.Node().(ast.Expr))) {
		return nil
	}
	fail, ok := s.failureOf(signature)
	if !ok {
		return nil
	}
	edits := s.failAfter(call, fail)
	if edits == nil {
		return nil
	}
	return []proposal{{title: fail.title, edits: append(edits, fail.imports...)}}
}

func endsInError(results types.Type) bool {
	if tuple, ok := results.(*types.Tuple); ok {
		return tuple.Len() > 0 && endsInError(tuple.At(tuple.Len()-1).Type())
	}
	return types.Identical(results, types.Universe.Lookup("error").Type())
}

// statusSetters are the methods by which net/http and Gin answer with a status.
var statusSetters = []string{"WriteHeader", "AbortWithStatus"}

func (s *typedSource) failureOf(signature *types.Signature) (failure, bool) {
	if results := signature.Results(); endsInError(results) {
		var zeros string
		for i := range results.Len() - 1 {
			zeros += s.zeroOf(results.At(i).Type()) + ", "
		}
		return failure{title: "Return the error", statements: func(errName string) string { return "return " + zeros + errName }}, true
	}
	for param := range signature.Params().Variables() {
		i := slices.IndexFunc(statusSetters, func(name string) bool { return s.hasMethod(param.Type(), name) })
		if i < 0 {
			continue
		}
		http, imports := s.needImport("net/http")
		answer := param.Name() + "." + statusSetters[i] + "(" + http + ".StatusInternalServerError)\nreturn"
		return failure{"Answer the error with status 500", func(string) string { return answer }, param, imports}, true
	}
	return failure{}, false
}

func (s *typedSource) zeroOf(t types.Type) string {
	_, isTypeParam := t.(*types.TypeParam)
	_, isStruct := t.Underlying().(*types.Struct)
	_, isArray := t.Underlying().(*types.Array)
	switch {
	case isTypeParam:
		return "*new(" + s.typeText(t) + ")"
	case isStruct || isArray:
		return s.typeText(t) + "{}"
	case hasBasicInfo(t, types.IsString):
		return `""`
	case hasBasicInfo(t, types.IsBoolean):
		return "false"
	case hasBasicInfo(t, types.IsNumeric):
		return "0"
	}
	return "nil"
}

// failAfter returns nil for a way of dropping an error that it does not know.
func (s *typedSource) failAfter(call inspector.Cursor, fail failure) []analysis.TextEdit {
	stmt := call.Parent()
	switch node := stmt.Node().(type) {
	case *ast.ExprStmt:
		return s.checkInPlace(node, call, fail)
	case *ast.AssignStmt:
		errName, ok := node.Lhs[len(node.Lhs)-1].(*ast.Ident)
		switch {
		case !ok || len(node.Rhs) != 1:
			return nil
		case !slices.ContainsFunc(node.Lhs, func(e ast.Expr) bool { return !isBlank(e) }):
			return s.checkInPlace(node, call, fail)
		case isBlank(errName):
			return append(replace(errName, "err"), s.checkBelow(node, "err", fail)...)
		}
		if test := s.testOf(stmt, errName); test != nil {
			return s.endInFailure(test, errName.Name, fail)
		}
		return s.checkBelow(node, errName.Name, fail)
	}
	return nil
}

func isBlank(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return ok && name.Name == "_"
}

// checkInPlace turns a statement that keeps none of a call's results into an if statement.
func (s *typedSource) checkInPlace(stmt ast.Stmt, call inspector.Cursor, fail failure) []analysis.TextEdit {
	blanks := ""
	if tuple, ok := s.info.TypeOf(call.Node().(ast.Expr)).(*types.Tuple); ok {
		blanks = strings.Repeat("_, ", tuple.Len()-1)
	}
	start := analysis.TextEdit{Pos: stmt.Pos(), End: call.Node().Pos(), NewText: []byte("if " + blanks + "err := ")}
	return append(insert(stmt.End(), s.indentedLike(stmt, "; "+testAndFail("err", fail))), start)
}

func (s *typedSource) checkBelow(stmt ast.Stmt, errName string, fail failure) []analysis.TextEdit {
	return insert(stmt.End(), s.indentedLike(stmt, "\nif "+testAndFail(errName, fail)))
}

func testAndFail(errName string, fail failure) string {
	return errName + " != nil {" + indented("\n"+fail.statements(errName)) + "\n}"
}

// testOf returns the "if err != nil" that an assignment starts or precedes, or nil.
func (s *typedSource) testOf(assign inspector.Cursor, errName *ast.Ident) *ast.IfStmt {
	next, ok := assign.NextSibling()
	if assign.ParentEdgeKind() == edge.IfStmt_Init {
		next, ok = assign.Parent(), true
	}
	if !ok {
		return nil
	}
	test, ok := next.Node().(*ast.IfStmt)
	if !ok {
		return nil
	}
	comparison, ok := test.Cond.(*ast.BinaryExpr)
	if !ok || comparison.Op != token.NEQ || !lastNameIs(comparison.X, errName.Name) || !s.info.Types[comparison.Y].IsNil() {
		return nil
	}
	return test
}

// endInFailure keeps what the branch logs, and replaces how it answers and leaves.
func (s *typedSource) endInFailure(test *ast.IfStmt, errName string, fail failure) []analysis.TextEdit {
	body := test.Body.List
	kept := len(body)
	for kept > 0 && s.answersOrLeaves(body[kept-1], fail.writer) {
		kept--
	}
	if kept < len(body) {
		text := s.indentedLike(test, indented(fail.statements(errName)))
		return []analysis.TextEdit{{Pos: body[kept].Pos(), End: body[len(body)-1].End(), NewText: []byte(text)}}
	}
	text := "\t" + indented(fail.statements(errName)) + "\n"
	if s.position(test.Body.Lbrace).Line == s.position(test.Body.Rbrace).Line {
		text = "\n" + text
	}
	return insert(test.Body.Rbrace, s.indentedLike(test, text))
}

func (s *typedSource) answersOrLeaves(stmt ast.Stmt, writer *types.Var) bool {
	switch stmt.(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	}
	return writer != nil && slices.ContainsFunc(s.mentions(writer), func(use inspector.Cursor) bool {
		return stmt.Pos() <= use.Node().Pos() && use.Node().End() <= stmt.End()
	})
}

// indented moves all lines but the first one step to the right.
func indented(text string) string { return strings.ReplaceAll(text, "\n", "\n\t") }
