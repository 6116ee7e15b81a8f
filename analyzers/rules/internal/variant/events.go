package variant

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// idleEvents are Stripe's event types that concern no payment or subscription.
var idleEvents = strings.Fields(`
	coupon.created coupon.deleted coupon.updated file.created plan.created plan.deleted plan.updated
	price.created price.deleted price.updated product.created product.deleted product.updated
	promotion_code.created promotion_code.updated quote.accepted quote.canceled quote.created quote.finalized
	reporting.report_run.failed reporting.report_run.succeeded reporting.report_type.updated review.closed review.opened
	sigma.scheduled_query_run.created tax.settings.updated tax_rate.created tax_rate.updated
	terminal.reader.action_failed terminal.reader.action_succeeded`)

var eventName = regexp.MustCompile(`^[a-z_]+(\.[a-z_]+)+$`)

// addEvents makes each handler read an unrelated table for thirty more event
// types. Whatever the handler did for those types, it still does.
func addEvents(c *checked, random *rand.Rand) {
	c.padFiles("padevents", readingCode(), func(f *file) {
		for block := range nodes[*ast.BlockStmt](f.syntax) {
			for i, stmt := range block.List {
				if s, ok := stmt.(*ast.SwitchStmt); ok && c.namesEvents(s) && !hasDefault(s) && !fallsThrough(s.Body) {
					f.insert(s.Body.List[random.IntN(len(s.Body.List))].Pos(), f.idleCases())
				} else if tag := c.eventTypeAt(f, block.List, i); tag != "" {
					f.insert(stmt.Pos(), "switch "+tag+" {\n"+f.idleCases()+"}\n")
				}
			}
		}
	})
}

func (f *file) idleCases() (code string) {
	for _, name := range idleEvents {
		if !strings.Contains(string(f.data), name) {
			code += fmt.Sprintf("case %q:\npadevents.Run()\n", name)
		}
	}
	return code
}

// eventTypeAt spells the event's type, if a switch on it fits before list[i]:
// where the type is tested, or where a Stripe event has just passed its check.
func (c *checked) eventTypeAt(f *file, list []ast.Stmt, i int) string {
	switch s := list[i].(type) {
	case *ast.SwitchStmt:
		if s.Init == nil && c.namesEvents(s) && isVariable(s.Tag) {
			return f.spelling(s.Tag)
		}
	case *ast.IfStmt:
		test, ok := s.Cond.(*ast.BinaryExpr)
		if ok && s.Init == nil && c.isEventName(test.Y) && isVariable(test.X) {
			return f.spelling(test.X)
		}
	}
	if i < 2 {
		return ""
	}
	_, isChecked := list[i-1].(*ast.IfStmt)
	assign, ok := list[i-2].(*ast.AssignStmt)
	if isChecked && ok && assign.Tok == token.DEFINE && isStripeEvent(c.info.TypeOf(assign.Lhs[0])) {
		if name := f.spelling(assign.Lhs[0]); name != "_" {
			return name + ".Type"
		}
	}
	return ""
}

func (c *checked) namesEvents(s *ast.SwitchStmt) bool {
	return slices.ContainsFunc(s.Body.List, func(clause ast.Stmt) bool {
		return slices.ContainsFunc(clause.(*ast.CaseClause).List, c.isEventName)
	})
}

func (c *checked) isEventName(e ast.Expr) bool {
	value := c.info.Types[e].Value
	return value != nil && value.Kind() == constant.String && eventName.MatchString(constant.StringVal(value))
}

func isStripeEvent(t types.Type) bool {
	named, ok := t.(*types.Named)
	return ok && named.Obj().Name() == "Event" && within(named.Obj().Pkg().Path(), "github.com/stripe/stripe-go")
}

// isVariable reports whether e is a variable or a field, and so can be read twice.
func isVariable(e ast.Expr) bool {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		return isVariable(selector.X)
	}
	_, ok := e.(*ast.Ident)
	return ok
}

func hasDefault(s *ast.SwitchStmt) bool {
	return slices.ContainsFunc(s.Body.List, func(clause ast.Stmt) bool { return clause.(*ast.CaseClause).List == nil })
}
