package sqltext

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

// relation is an operator, with whether Less or Greater admit equality.
type relation struct {
	operator  Operator
	inclusive bool
}

// relations lists the comparison operators; longer spellings come first.
var relations = []struct {
	words []string
	relation
}{
	{strings.Fields("is not distinct from"), relation{operator: Equal}},
	{strings.Fields("is distinct from"), relation{operator: NotEqual}},
	{strings.Fields("is not"), relation{operator: NotEqual}},
	{strings.Fields("not in"), relation{operator: NotEqual}},
	{[]string{"is"}, relation{operator: Equal}},
	{[]string{"in"}, relation{operator: Equal}},
	{[]string{"="}, relation{operator: Equal}},
	{[]string{"=="}, relation{operator: Equal}},
	{[]string{"<=>"}, relation{operator: Equal}},
	{[]string{"<>"}, relation{operator: NotEqual}},
	{[]string{"!="}, relation{operator: NotEqual}},
	{[]string{"<"}, relation{Less, false}},
	{[]string{"<="}, relation{Less, true}},
	{[]string{">"}, relation{Greater, false}},
	{[]string{">="}, relation{Greater, true}},
}

// flipped is the relation with its sides exchanged.
func (r relation) flipped() relation {
	switch r.operator {
	case Less:
		r.operator = Greater
	case Greater:
		r.operator = Less
	}
	return r
}

func (r relation) negated() relation {
	switch r.operator {
	case Equal:
		r.operator = NotEqual
	case NotEqual:
		r.operator = Equal
	case Contains:
		r.operator = Lacks
	case Lacks:
		r.operator = Contains
	case Less, Greater:
		r = relation{r.flipped().operator, !r.inclusive}
	}
	return r
}

func cutRelation(l tokens) (left, right tokens, r relation, ok bool) {
	for i := range l {
		for _, candidate := range relations {
			if l[i:].Starts(candidate.words...) {
				return l[:i], l[i+len(candidate.words):], candidate.relation, true
			}
		}
	}
	return l, nil, relation{}, false
}

// comparison reads a condition that has no AND, OR or NOT around it.
func (s scope) comparison(q *query, l tokens, at position) {
	if column, element, r, ok := membership(l); ok && s.isOwn(column) {
		if at.negated {
			r = r.negated()
		}
		s.addCond(q, column, r, []Expr{s.expr(element)}, at)
		return
	}
	if left, bounds, ok := l.Cut("between"); ok {
		if left.At(len(left) - 1).Is("not") {
			left, at.negated = left[:len(left)-1], !at.negated
		}
		at.alternative = at.alternative || at.negated
		low, high, _ := bounds.Cut("and")
		s.subqueries(q, l)
		s.compare(q, left, low, relation{Greater, true}, at)
		s.compare(q, left, high, relation{Less, true}, at)
		return
	}
	left, right, r, ok := cutRelation(l)
	if !ok {
		s.subqueries(q, l)
		s.predicate(q, l, at)
		return
	}
	s.failed = s.failed || len(left) == 0 || len(right) == 0
	s.subqueries(q, left)
	if right.At(0).Is("any", "all", "some") {
		right = right[1:]
	}
	if len(right) == 1 && isSubquery(right[0]) {
		s.compareWithRows(q, s.query(right[0].Items), r, at)
	} else {
		s.subqueries(q, right)
	}
	columns, values := left.At(0).Items.Split(","), right.At(0).Items.Split(",")
	if len(left) == 1 && left[0].Kind == sqltoken.Parens && !isSubquery(left[0]) && len(columns) > 1 {
		isPairwise := r.operator == Equal && !at.negated && l[1].Is("=") && len(values) == len(columns) && !isSubquery(right[0])
		if isPairwise {
			for i, column := range columns {
				s.compare(q, column, values[i], r, at)
			}
			return
		}
		r = relation{}
	}
	s.compare(q, left, right, r, at)
}

// compareWithRows notes what IN or NOT IN asks of a subquery's rows.
func (s scope) compareWithRows(q *query, sub query, r relation, at position) {
	if at.negated {
		r = r.negated()
	}
	s.dependOn(q, sub, r.operator == Equal && !at.alternative)
	if r.operator == NotEqual && !at.alternative && sub.Table != "" && !sub.alwaysRow {
		q.requireAbsent(sub)
	}
}

// predicate reads a bare boolean column, or a test such as LIKE.
func (s scope) predicate(q *query, l tokens, at position) {
	if column, ok := subject(l); ok {
		value := Expr{Literal: "true", IsLiteral: true}
		if at.negated {
			value.Literal = "false"
		}
		s.addCond(q, column, relation{operator: Equal}, []Expr{value}, at)
		return
	}
	if isColumn(l[0]) && !isCall(l) {
		s.addCond(q, l[0], relation{}, []Expr{s.expr(l[1:])}, at)
		return
	}
	s.opaque(q, l, at)
}

func (s scope) compare(q *query, left, right tokens, r relation, at position) {
	if at.negated {
		r = r.negated()
	}
	if !at.alternative {
		q.noteAge(left, right, r.operator)
	}
	column, ok := subject(left)
	if other, isSubject := subject(right); isSubject && s.isOwn(other) && (!ok || !s.isOwn(column)) {
		column, ok, right, r = other, true, left, r.flipped()
	}
	if !ok || s.isIncoming(column) {
		s.opaque(q, slices.Concat(left, tokens{{Kind: sqltoken.Symbol}}, right), at)
		return
	}
	right = bare(right)
	if right.Take("array") {
		right = right.At(0).Items
	}
	var values []Expr
	for _, item := range right.Split(",") {
		values = append(values, s.value(column, item))
	}
	s.addCond(q, column, r, values, at)
}

// opaque records a test of no known shape under the first column it reads.
func (s scope) opaque(q *query, l tokens, at position) {
	e := s.expr(l)
	q.WhereIncomplete = q.WhereIncomplete || e.Hidden
	if len(e.Columns) > 0 {
		s.addCond(q, token{Kind: sqltoken.Name, Text: e.Columns[0]}, relation{}, []Expr{e}, at)
	}
}

func (s scope) addCond(q *query, column token, r relation, values []Expr, at position) {
	q.Where = append(q.Where, Cond{
		Column: column.Name(), Operator: r.operator, Inclusive: r.inclusive, Values: values,
		Alternative: at.alternative, Foreign: !s.isOwn(column),
	})
}

// subject returns the column that one side of a comparison stands for: c,
// lower(c), COALESCE(c, 0) or c->>'id'.
func subject(l tokens) (token, bool) {
	l = bare(l)
	if name, args := call(l); transparentFunctions[name] {
		return subject(args[0])
	}
	rest := l.From(1)
	for rest.At(0).Is("->", "->>", "#>", "#>>", "collate") {
		rest = rest.From(2)
	}
	return l.At(0), len(rest) == 0 && isColumn(l.At(0))
}
