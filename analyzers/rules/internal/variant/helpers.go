package variant

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// A helper is a function that the program itself calls. Entries, and functions
// with no caller in view, are judged by other rules, so they must stay as they are.
type helper struct {
	*ast.FuncDecl
	file *file
}

func (c *checked) helpers() (all []helper) {
	called := map[types.Object]bool{}
	calledByName := map[string]bool{}
	for _, f := range c.files {
		for call := range nodes[*ast.CallExpr](f.syntax) {
			if callee, ok := typeutil.Callee(c.info, call).(*types.Func); ok && c.isOwn(callee) {
				called[callee.Origin()] = true
				if isAbstract(callee) {
					calledByName[callee.Name()] = true
				}
			}
		}
	}
	for f := range c.handWritten() {
		for decl := range nodes[*ast.FuncDecl](f.syntax) {
			isCalled := called[c.info.Defs[decl.Name]] || decl.Recv != nil && calledByName[decl.Name.Name]
			if isCalled && decl.Body != nil && !c.configured[decl.Name.Name] {
				all = append(all, helper{decl, f})
			}
		}
	}
	return all
}

func isAbstract(method *types.Func) bool {
	receiver := method.Signature().Recv()
	return receiver != nil && types.IsInterface(receiver.Type())
}

// signature is the text that it takes to declare a function like a helper, and
// to pass its arguments on.
type signature struct {
	receiver            string // such as "self *Shop"
	typeParams, results string
	typeArgs            string
	params, args        []string
}

func (h helper) signature() (s signature) {
	if h.Recv != nil {
		s.receiver = "self " + h.file.spelling(h.Recv.List[0].Type)
	}
	if h.Type.Results != nil {
		s.results = h.file.spelling(h.Type.Results)
	}
	if list := h.Type.TypeParams; list != nil {
		var names []string
		for _, field := range list.List {
			for _, name := range field.Names {
				names = append(names, name.Name)
			}
		}
		s.typeParams, s.typeArgs = h.file.spelling(list), "["+strings.Join(names, ", ")+"]"
	}
	for _, field := range h.Type.Params.List {
		for range max(len(field.Names), 1) {
			arg := fmt.Sprint("arg", len(s.args))
			s.params = append(s.params, arg+" "+h.file.spelling(field.Type))
			if _, isVariadic := field.Type.(*ast.Ellipsis); isVariadic {
				arg += "..."
			}
			s.args = append(s.args, arg)
		}
	}
	return s
}

func (s signature) call(name string) string {
	if s.receiver != "" {
		name = "self." + name
	}
	return name + s.typeArgs + "(" + strings.Join(s.args, ", ") + ")"
}
