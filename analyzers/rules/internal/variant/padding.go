package variant

import (
	"fmt"
	"go/ast"
	"math/rand/v2"
	"path"
	"strings"
)

// addReads makes each working function read an unrelated table 256 times.
func addReads(c *checked, random *rand.Rand) {
	c.padFunctions(random, "padreads", readingCode())
}

// addArithmetic makes each working function do a sum of some 87,000 calls.
func addArithmetic(c *checked, random *rand.Rand) {
	code := "import \"os\"\n\nfunc Run() { println(mix0(len(os.Args))) }\n\n"
	const depth = 8
	for i := range depth {
		code += fmt.Sprintf("func mix%d(n int) int { return mix%d(n+1) + mix%[2]d(n+2) + mix%[2]d(n*3) - mix%[2]d(n^4) }\n", i, i+1)
	}
	c.padFunctions(random, "padsums", code+fmt.Sprintf("func mix%d(n int) int { return n }\n", depth))
}

// readingCode declares Run. Nothing depends on what it reads, or on whether it fails.
func readingCode() string {
	code := `import (
	"database/sql"
	"os"
)

var db, _ = sql.Open(os.Getenv("THEMES_DRIVER"), os.Getenv("THEMES_URL"))

func Run() { read0(os.Getenv("THEME")) }

func read4(theme string) {
	var colour string
	_ = db.QueryRow("SELECT colour FROM unrelated_themes WHERE name = $1", theme).Scan(&colour)
}

`
	for i := range 4 {
		code += fmt.Sprintf("func read%d(theme string) { read%d(theme); read%[2]d(theme); read%[2]d(theme); read%[2]d(theme + \"-dark\") }\n", i, i+1)
	}
	return code
}

// padFunctions calls the Run of a new package from every function that makes a
// call of its own. That leaves out mere declarations, such as a TableName method.
func (c *checked) padFunctions(random *rand.Rand, pkg, code string) {
	c.padFiles(pkg, code, func(f *file) {
		for n := range ast.Preorder(f.syntax) {
			body := functionBody(n)
			if body == nil || !f.isOriginal(body) || !c.makesCall(body) {
				continue
			}
			// Padding ahead of everything else uses up a budget soonest, so it gets half the draws.
			before := body.List[random.IntN(2)*random.IntN(len(body.List))]
			f.insert(before.Pos(), pkg+".Run()\n")
		}
	})
}

// padFiles runs pad on the hand-written files. Those that it edits import a new package.
func (c *checked) padFiles(pkg, code string, pad func(*file)) {
	used := false
	for f := range c.handWritten() {
		if pad(f); len(f.edits) > 0 {
			f.insert(f.syntax.Name.End(), fmt.Sprintf("\n\nimport %q", path.Join(c.module, pkg)))
			used = true
		}
	}
	if used {
		added := text{name: path.Join(pkg, pkg+".go")}
		added.write("package "+pkg+"\n\n"+strings.TrimSpace(code)+"\n", 0)
		c.others = append(c.others, added)
	}
}

// functionBody returns nil unless n is a function or a function literal.
func functionBody(n ast.Node) *ast.BlockStmt {
	switch n := n.(type) {
	case *ast.FuncDecl:
		return n.Body
	case *ast.FuncLit:
		return n.Body
	}
	return nil
}

func (c *checked) makesCall(body *ast.BlockStmt) bool {
	for call := range nodes[*ast.CallExpr](body) {
		if c.info.Types[call.Fun].IsValue() {
			return true
		}
	}
	return false
}
