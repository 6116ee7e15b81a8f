package fix

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// metadataWrite is one place that sets a metadata entry.
type metadataWrite struct {
	name, value ast.Expr
	// stmt is nil for an entry in the params literal.
	stmt *inspector.Cursor
}

// keyFromMetadata sets the key where the entry is set, so that the expression
// means the same. The entry stays: webhooks and dashboards may read it.
func (p *params) keyFromMetadata(entry string) []analysis.TextEdit {
	writes, ok := p.metadataWrites()
	if !ok {
		return nil
	}
	var named []metadataWrite
	for _, w := range writes {
		if name, ok := p.stringValue(w.name); ok && name == entry {
			named = append(named, w)
		}
	}
	if len(named) != 1 || !p.repeatable(named[0].value) {
		return nil
	}
	w := named[0]
	switch {
	case w.stmt == nil:
		return p.keyInLiteral(p.text(w.value))
	case leadsOnceTo(*w.stmt, p.call):
		return p.keyBefore(*w.stmt, p.text(w.value))
	}
	return nil
}

// metadataWrites fails if the metadata is used in a way that it cannot list.
func (p *params) metadataWrites() ([]metadataWrite, bool) {
	writes := mapEntries(field(p.literal, "Metadata"), nil)
	if embedded, ok := field(p.literal, "Params").(*ast.CompositeLit); ok {
		writes = append(writes, mapEntries(field(embedded, "Metadata"), nil)...)
	}
	for _, sel := range p.fields {
		stmt, _ := statementOf(sel)
		switch sel.Node().(*ast.SelectorExpr).Sel.Name {
		case "AddMetadata":
			call, ok := sel.Parent().Node().(*ast.CallExpr)
			if !ok || len(call.Args) != 2 || sel.Parent().Parent() != stmt {
				return nil, false
			}
			if _, ok := stmt.Node().(*ast.ExprStmt); !ok {
				return nil, false
			}
			writes = append(writes, metadataWrite{call.Args[0], call.Args[1], &stmt})
		case "Metadata":
			assign, ok := stmt.Node().(*ast.AssignStmt)
			if !ok || assign.Tok != token.ASSIGN || len(assign.Lhs) != 1 {
				return nil, false
			}
			switch {
			case assign.Lhs[0] == sel.Node() && len(writes) == 0:
				writes = mapEntries(assign.Rhs[0], &stmt)
			case assign.Lhs[0] == sel.Parent().Node() && sel.ParentEdgeKind() == edge.IndexExpr_X:
				writes = append(writes, metadataWrite{assign.Lhs[0].(*ast.IndexExpr).Index, assign.Rhs[0], &stmt})
			default:
				return nil, false
			}
		}
	}
	return writes, true
}

func mapEntries(e ast.Expr, stmt *inspector.Cursor) []metadataWrite {
	var writes []metadataWrite
	if lit, ok := e.(*ast.CompositeLit); ok {
		for _, elt := range lit.Elts {
			if kv, ok := elt.(*ast.KeyValueExpr); ok {
				writes = append(writes, metadataWrite{kv.Key, kv.Value, stmt})
			}
		}
	}
	return writes
}

// repeatable reports whether e can be evaluated twice, with one result and no
// second effect.
func (s *source) repeatable(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return false
			}
		case *ast.CallExpr:
			if !s.onlyFormats(n) {
				return false
			}
		}
	}
	return true
}

func (s *source) onlyFormats(call *ast.CallExpr) bool {
	if id, ok := call.Fun.(*ast.Ident); ok {
		_, conversion := s.lookup(id.Name, id.Pos()).(*types.TypeName)
		return conversion
	}
	switch pkg, name := s.imported(call.Fun); pkg {
	case "strconv", "strings":
		return true
	case "fmt":
		return name == "Sprintf" || name == "Sprint"
	}
	// A Stringer is run by the fmt functions just the same.
	sel, ok := call.Fun.(*ast.SelectorExpr)
	return ok && sel.Sel.Name == "String" && len(call.Args) == 0
}
