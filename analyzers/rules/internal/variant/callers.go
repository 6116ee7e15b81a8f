package variant

import (
	"fmt"
	"go/ast"
	"go/types"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// plainLibraries compute, store or send mail. A call to one is judged only where
// an entry reaches it, so a caller that is no entry adds no finding.
var plainLibraries = []string{
	"bytes", "context", "crypto/sha256", "database/sql", "encoding", "errors", "fmt", "log", "maps", "math",
	"net/smtp", "slices", "sort", "strconv", "strings", "sync", "time",
	"github.com/google/uuid", "github.com/jackc/pgx", "github.com/jmoiron/sqlx", "github.com/redis/go-redis",
	"github.com/resend/resend-go", "go.mongodb.org/mongo-driver", "gorm.io/gorm",
}

var (
	// setsUp matches the functions of those libraries whose arguments hold for the whole program.
	setsUp = regexp.MustCompile(`^(Open|Connect|NewClient|NewTicker|Tick|AutoMigrate)`)
	// runsSQL matches the methods by which an application's interface stands for a database.
	runsSQL = regexp.MustCompile(`^(Exec|Query|Scan)`)
)

// addCallers gives five to eight more callers to each helper that only computes,
// stores or sends mail. Another caller of a provider, a router or a constructor
// would be a real change.
func addCallers(c *checked, random *rand.Rand) {
	for i, h := range c.helpers() {
		isGenericMethod := c.info.Defs[h.Name].(*types.Func).Signature().RecvTypeParams() != nil
		if isGenericMethod || !c.isPlain(h.FuncDecl, map[*ast.FuncDecl]bool{}) {
			continue
		}
		s := h.signature()
		params := s.params
		if s.receiver != "" {
			params = slices.Insert(params, 0, s.receiver)
		}
		code := ""
		for n := range 5 + random.IntN(4) {
			code += fmt.Sprintf("func Caller%dOf%d%s(%s) { %s }\n", n, i, s.typeParams, strings.Join(params, ", "), s.call(h.Name.Name))
		}
		h.file.appendCode(code)
	}
}

// isPlain reports whether a function and all that it calls keep to the plain libraries, and wire nothing.
func (c *checked) isPlain(decl *ast.FuncDecl, seen map[*ast.FuncDecl]bool) bool {
	if seen[decl] {
		return true
	}
	seen[decl] = true
	for n := range ast.Preorder(decl) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if c.info.Types[n.Fun].IsValue() && !c.isPlainCall(n, seen) {
				return false
			}
		case *ast.Ident:
			if obj := c.info.Uses[n]; obj != nil && !c.isPlainObject(obj) {
				return false
			}
		case *ast.CompositeLit:
			if named, ok := c.info.TypeOf(n).(*types.Named); ok && c.isOwn(named.Obj()) && holdsWiring(named) {
				return false
			}
		case *ast.AssignStmt:
			if slices.ContainsFunc(n.Lhs, c.isSharedPlace) {
				return false
			}
		}
	}
	return true
}

func (c *checked) isPlainObject(obj types.Object) bool {
	if obj.Pkg() == nil || within(obj.Pkg().Path(), c.module) {
		return true
	}
	return within(obj.Pkg().Path(), plainLibraries...) && !setsUp.MatchString(obj.Name())
}

func (c *checked) isPlainCall(call *ast.CallExpr, seen map[*ast.FuncDecl]bool) bool {
	callee, ok := typeutil.Callee(c.info, call).(*types.Func)
	if !ok {
		_, isLiteral := call.Fun.(*ast.FuncLit)
		return isLiteral
	}
	if !c.isOwn(callee) {
		return c.isPlainObject(callee)
	}
	if c.configured[callee.Name()] {
		return false
	}
	found := false
	for _, f := range c.files {
		for _, decl := range f.syntax.Decls {
			function, ok := decl.(*ast.FuncDecl)
			if !ok || function.Name.Name != callee.Name() {
				continue
			}
			if !c.isPlain(function, seen) {
				return false
			}
			found = true
		}
	}
	return found || runsSQL.MatchString(callee.Name())
}

// isSharedPlace reports whether assigning to e could change what other code is wired to.
func (c *checked) isSharedPlace(e ast.Expr) bool {
	if id, ok := e.(*ast.Ident); ok {
		obj := c.info.Uses[id]
		return obj != nil && obj.Parent() == obj.Pkg().Scope()
	}
	return holdsWiring(c.info.TypeOf(e))
}

func holdsWiring(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return false
	case *types.Struct:
		for field := range t.Fields() {
			if field.Type().String() != "time.Time" && holdsWiring(field.Type()) {
				return true
			}
		}
		return false
	}
	return true
}
