package variant

import (
	"fmt"
	"go/ast"
	"math/rand/v2"
	"strings"
)

// addLayers puts nine to twelve functions that only pass their arguments on
// between each helper and its callers.
func addLayers(c *checked, random *rand.Rand) {
	for i, h := range c.helpers() {
		if recovers(h.Body) {
			continue
		}
		s, outer := h.signature(), h.Name.Name
		code := ""
		for depth := range 9 + random.IntN(4) {
			inner := fmt.Sprintf("layer%dOf%d", depth, i)
			code += s.passOn(outer, inner)
			outer = inner
		}
		h.file.respell(h.Name, outer)
		h.file.appendCode(code)
	}
}

// passOn declares the function outer, which does what inner does.
func (s signature) passOn(outer, inner string) string {
	if s.receiver != "" {
		outer = "(" + s.receiver + ") " + outer
	}
	body := s.call(inner)
	if s.results != "" {
		body = "return " + body
	}
	return fmt.Sprintf("func %s%s(%s) %s { %s }\n", outer, s.typeParams, strings.Join(s.params, ", "), s.results, body)
}

// recovers matters because recover works only in the function that is deferred.
func recovers(body *ast.BlockStmt) bool {
	for id := range nodes[*ast.Ident](body) {
		if id.Name == "recover" {
			return true
		}
	}
	return false
}
