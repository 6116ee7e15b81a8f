package sqltext

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

// Describe says what an expression is made of.
func Describe(l sqltoken.List) Expr { return scope{parser: &parser{}}.expr(l) }

// KeyColumns returns the columns that an index definition or a conflict target
// reads, given the text between its parentheses.
func KeyColumns(l sqltoken.List) []string {
	var columns []string
	for _, item := range l.Split(",") {
		args := item.At(1).Items
		switch {
		case len(args) == 1 && args[0].Kind == sqltoken.Number: // MySQL's prefix: email(191)
		case isCall(item):
			columns = append(columns, Describe(item[:2]).Columns...)
			continue
		case item.At(1).Kind == sqltoken.Symbol || item.At(0).Name() == "":
			columns = append(columns, Describe(item).Columns...)
			continue
		}
		columns = append(columns, item[0].Name())
	}
	return distinct(columns)
}

// value describes what is stored in or compared with a column. Beside a bare
// column name, "text" is MySQL's and SQLite's way to write a string.
func (s scope) value(column token, l tokens) Expr {
	if len(l) == 1 && l[0].Kind == sqltoken.Quoted && column.Kind != sqltoken.Quoted && column.Qualifier == "" {
		return Expr{Literal: l[0].Text, IsLiteral: true}
	}
	return s.expr(l)
}

func (s scope) expr(l tokens) Expr {
	l = bare(l)
	if text, ok := literal(l); ok {
		return Expr{Literal: text, IsLiteral: true}
	}
	if inserted, size := s.insertedValue(l); size > 0 && size == len(l) {
		return inserted
	}
	var e Expr
	s.collect(&e, l, true)
	e.Columns = distinct(e.Columns)
	return e
}

// collect adds what l is made of to e. Without names, only its inputs count.
func (s scope) collect(e *Expr, l tokens, names bool) {
	for i := 0; i < len(l); i++ {
		t := l[i]
		if inserted, size := s.insertedValue(l[i:]); size > 0 {
			if s.mayCopy(len(inserted.Args)) {
				e.Args = append(e.Args, inserted.Args...)
			}
			e.Fresh, e.Hidden = e.Fresh || inserted.Fresh, e.Hidden || inserted.Hidden
			i += size - 1
			continue
		}
		e.Picks = e.Picks || t.Kind == sqltoken.Case || t.Is("greatest", "max", "if") && isCall(l[i:])
		switch {
		case isHidden(t):
			e.Hidden = true
		case t.Kind == sqltoken.Placeholder:
			e.Args = append(e.Args, Arg{Index: int(t.Index), Name: t.Text})
		case t.Qualifier == "sqlc" && isCall(l[i:]):
			i++
			e.Args = append(e.Args, Arg{Index: -1, Name: l[i].Items.At(0).Text})
		case isSubquery(t):
			s.collectSubquery(e, t, names)
		case len(t.Items) > 0:
			s.collect(e, t.Items, names)
		case !names:
		case t.Is("+", "-", "*", "/"):
			e.Computes = true
		case isFresh(l[i:]):
			e.OnlyDate = dateWords[t.Name()] && (e.OnlyDate || !e.Fresh)
			e.Fresh = true
		case t.Is("::", "as", "collate"):
			i += typeLength(l[i+1:])
		case t.Is("at") && l[i:].Starts("at", "time", "zone"):
			i += 2
		case t.Kind == sqltoken.Word && (isPrefix(l[i:]) || isUnit(l, i)):
		case isColumn(t) && !isCall(l[i:]):
			e.Columns = append(e.Columns, t.Name())
		}
	}
}

// collectSubquery takes columns and freshness from the select list alone.
func (s scope) collectSubquery(e *Expr, t token, names bool) {
	l := t.Items
	if from := l.Index("from"); from >= 0 && l.Starts("select") {
		s.collect(e, l[:from], names)
		l = l[from:]
	}
	s.collect(e, l, names && l.Starts("select"))
}

// insertedValue resolves excluded.x or VALUES(x) at the start of l, and
// returns how many tokens that takes.
func (s scope) insertedValue(l tokens) (Expr, int) {
	var name string
	size := 1
	switch {
	case s.isIncoming(l.At(0)):
		name = l[0].Name()
	case l.Starts("values") && len(l.At(1).Items) == 1 && isColumn(l[1].Items[0]):
		name, size = l[1].Items[0].Name(), 2
	default:
		return Expr{}, 0
	}
	value := s.inserted[name]
	value.Columns = nil
	return value, size
}

// subqueryList returns a subquery's select list and FROM clause.
func subqueryList(t token) (list []tokens, from tokens) {
	_, l, _ := t.Items.Cut("select")
	c := clauses(l, selectClauses...)
	return selectList(c[""]), c["from"]
}

// bare strips parentheses and casts from around an expression.
func bare(l tokens) tokens {
	for {
		operand := 1
		if isCall(l) {
			operand = 2
		}
		for rest := l.From(operand); rest.Take("::"); {
			if rest = rest.From(typeLength(rest)); len(rest) == 0 {
				l = l[:operand]
			}
		}
		switch {
		case len(l) == 1 && l[0].Kind == sqltoken.Parens && !isSubquery(l[0]):
			l = l[0].Items
		case len(l) == 2 && l.Starts("cast"):
			l, _, _ = l[1].Items.Cut("as")
		default:
			return l
		}
	}
}

// typeLength counts the tokens of the type name at the start of l.
func typeLength(l tokens) int {
	n := min(1, len(l))
	for n < len(l) && (l[n].Kind == sqltoken.Parens || l[n].Kind == sqltoken.Brackets ||
		l[n].Is("varying", "precision", "with", "without", "time", "zone", "integer")) {
		n++
	}
	return n
}

func literal(l tokens) (string, bool) {
	l = bare(l)
	first := l.At(0)
	switch {
	case len(l) == 2 && first.Is("-") && l[1].Kind == sqltoken.Number:
		return "-" + l[1].Text, true
	case len(l) != 1 || isHidden(first):
		return "", false
	case first.Kind == sqltoken.String, first.Kind == sqltoken.Number, first.Is("true", "false", "null"):
		return first.Text, true
	}
	return "", false
}

// call returns the function and arguments if l is one call. There is always a
// first argument, though it may be empty.
func call(l tokens) (name string, args []tokens) {
	if len(l) != 2 || !isCall(l) {
		return "", nil
	}
	if args = l[1].Items.Split(","); args == nil {
		args = []tokens{nil}
	}
	return l[0].Name(), args
}

func isCall(l tokens) bool {
	return l.At(1).Kind == sqltoken.Parens && l[0].Kind != sqltoken.Brackets && l[0].Name() != "" && !isKeyword(l[0])
}

func isKeyword(t token) bool { return t.Kind == sqltoken.Word && keywords[t.Text] }

func isColumn(t token) bool {
	if t.Kind == sqltoken.Word {
		return !keywords[t.Text] && !clockWords[t.Text] || t.Is("interval", "filter")
	}
	return t.Kind == sqltoken.Name || t.Kind == sqltoken.Quoted
}

func isHidden(t token) bool {
	return t.Kind == sqltoken.Hole || t.Kind == sqltoken.String && strings.Contains(t.Text, Hole)
}

// isPrefix recognises the first word of DATE '2020-01-01' and INTERVAL ? DAY.
func isPrefix(l tokens) bool {
	return l.At(1).Kind == sqltoken.String || isKeyword(l[0]) && endsOperand(l.At(1))
}

// isUnit recognises the DAY of INTERVAL 1 DAY and the EPOCH of EXTRACT(EPOCH FROM x).
func isUnit(l tokens, i int) bool {
	isArgumentName := l.At(i+1).Is("=>", ":=")
	return isArgumentName || i == 0 && l.At(1).Is("from") && (l[0].Is("epoch") || unitLength(l[0].Text) > 0) ||
		unitLength(l[i].Text) > 0 && endsOperand(l.At(i-1))
}

func isFresh(l tokens) bool {
	return isClock(l) || isCall(l) && freshFunctions[l[0].Name()]
}

// endsOperand reports whether an operator or a keyword has to come after t.
func endsOperand(t token) bool {
	return t.Kind != sqltoken.None && t.Kind != sqltoken.Symbol && (!isKeyword(t) || t.Is("true", "false", "null"))
}

// endsInHole reports whether a Hole follows a complete expression, and so
// hides further clauses rather than a value.
func endsInHole(l tokens) bool {
	return l.At(len(l)-1).Kind == sqltoken.Hole && endsOperand(l.At(len(l)-2))
}

// distinct removes repeats and keeps the order.
func distinct(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		repeat := seen[name]
		seen[name] = true
		return repeat
	})
}
