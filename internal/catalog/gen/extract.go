package main

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// request is what an SDK method sends.
type request struct{ verb, path, params string }

var (
	verbs           = []string{"GET", "POST", "PUT", "PATCH", "DELETE"}
	nonAPIFolders   = []string{"example", "examples", "internal", "scripts", "testdata", "testing"}
	pathLiteral     = regexp.MustCompile(`^/[a-z][^ ]*$`)
	variableSegment = regexp.MustCompile(`%[sv]|\{\w+\}`)
)

// extract maps the API functions of the module in source to their requests.
func extract(source fs.FS, root string) (map[string]request, error) {
	packages, err := declarations(source)
	if err != nil {
		return nil, err
	}
	calls := map[string]request{}
	for dir, functions := range packages {
		for name, decl := range functions {
			if !decl.Name.IsExported() {
				continue
			}
			r, ok := functions.request(decl)
			if !ok {
				continue
			}
			// The catalog itself maps pkg.New to pkg.Client.New.
			if twin := functions["Client."+name]; twin != nil {
				if forwarded, _ := functions.request(twin); forwarded == r {
					continue
				}
			}
			calls[path.Join(root, dir)+"."+name] = r
		}
	}
	if len(calls) == 0 {
		return nil, errors.New("no API method found")
	}
	return calls, nil
}

// functionSet holds one package's functions by "Name" or "Receiver.Name".
type functionSet map[string]*ast.FuncDecl

// declarations returns the functions of each folder.
func declarations(source fs.FS) (map[string]functionSet, error) {
	packages := map[string]functionSet{}
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(nonAPIFolders, entry.Name()):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		dir := path.Dir(name)
		if packages[dir] == nil {
			packages[dir] = functionSet{}
		}
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
				packages[dir][receiverPrefix(fn)+fn.Name.Name] = fn
			}
		}
		return nil
	})
	return packages, err
}

// request finds what fn sends, itself or through one sibling that it calls.
func (s functionSet) request(fn *ast.FuncDecl) (request, bool) {
	r := request{params: paramsType(fn)}
	r.verb, r.path = verbAndPath(fn)
	if r.verb == "" || r.path == "" {
		if sibling := s.forwardedTo(fn); sibling != nil {
			r.verb, r.path = verbAndPath(sibling)
		}
	}
	return r, r.verb != "" && r.path != ""
}

// forwardedTo returns the method whose result fn returns: one of fn's own
// receiver, or of Client for a package-level function.
func (s functionSet) forwardedTo(fn *ast.FuncDecl) *ast.FuncDecl {
	if len(fn.Body.List) == 0 {
		return nil
	}
	last, ok := fn.Body.List[len(fn.Body.List)-1].(*ast.ReturnStmt)
	if !ok || len(last.Results) != 1 {
		return nil
	}
	call, ok := last.Results[0].(*ast.CallExpr)
	if !ok {
		return nil
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	if fn.Recv == nil {
		return s["Client."+method.Sel.Name]
	}
	return s[receiverPrefix(fn)+method.Sel.Name]
}

// verbAndPath reads the verb that fn passes to a call, and the path it spells.
// Of several paths it takes a customer's, or else the first.
func verbAndPath(fn *ast.FuncDecl) (verb, urlPath string) {
	for node := range ast.Preorder(fn.Body) {
		switch node := node.(type) {
		case *ast.CallExpr:
			for _, arg := range node.Args {
				if v := httpVerb(arg); v != "" {
					verb = v
				}
			}
		case *ast.BasicLit:
			text := stringValue(node)
			if pathLiteral.MatchString(text) && (urlPath == "" || strings.HasPrefix(text, "/v1/customers/")) {
				urlPath, _, _ = strings.Cut(text, "?")
			}
		}
	}
	return verb, variableSegment.ReplaceAllString(urlPath, "*")
}

// httpVerb reads http.MethodPost and "POST" alike.
func httpVerb(expr ast.Expr) string {
	var verb string
	switch expr := expr.(type) {
	case *ast.BasicLit:
		verb = stringValue(expr)
	case *ast.SelectorExpr:
		if name, ok := strings.CutPrefix(expr.Sel.Name, "Method"); ok {
			verb = strings.ToUpper(name)
		}
	}
	if !slices.Contains(verbs, verb) {
		return ""
	}
	return verb
}

func stringValue(lit *ast.BasicLit) string {
	text, _ := strconv.Unquote(lit.Value) // a number gives ""
	return text
}

// paramsType names fn's last pointer parameter, which is where both SDKs take
// the request.
func paramsType(fn *ast.FuncDecl) string {
	for _, param := range slices.Backward(fn.Type.Params.List) {
		if _, ok := param.Type.(*ast.StarExpr); ok {
			return typeName(param.Type)
		}
	}
	return "-"
}

func receiverPrefix(fn *ast.FuncDecl) string {
	if fn.Recv == nil {
		return ""
	}
	return typeName(fn.Recv.List[0].Type) + "."
}

func typeName(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return typeName(expr.X)
	case *ast.IndexExpr:
		return typeName(expr.X)
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.Ident:
		return expr.Name
	}
	return "-"
}
