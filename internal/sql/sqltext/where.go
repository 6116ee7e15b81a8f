package sqltext

import (
	"slices"

	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

// position is where a condition stands in its clause.
type position struct{ negated, alternative bool }

// whereClause reads the WHERE clause, if there is one.
func (s scope) whereClause(q *query, c map[string]tokens) {
	if l, ok := c["where"]; ok {
		s.where(q, l)
	}
}

func (s scope) where(q *query, l tokens) { s.condition(q, l, position{}) }

func (s scope) condition(q *query, l tokens, at position) {
	if parts := l.Split("or"); len(parts) > 1 {
		s.junction(q, parts, at, !at.negated)
		return
	}
	if parts := conjuncts(l); len(parts) > 1 {
		s.junction(q, parts, at, at.negated)
		return
	}
	for endsInHole(l) {
		l, q.WhereIncomplete = l[:len(l)-1], true
	}
	for l.At(0).Kind == sqltoken.Hole && (len(l) == 1 || endsOperand(l[1])) {
		if l, q.WhereIncomplete = l[1:], true; len(l) == 0 {
			return
		}
	}
	for l.Take("not") {
		at.negated = !at.negated
	}
	switch {
	case len(l) == 0:
		s.failed = true
	case len(l) == 1 && l[0].Kind == sqltoken.Parens && !isSubquery(l[0]):
		s.condition(q, l[0].Items, at)
	case l.Starts("exists"):
		s.exists(q, s.query(l.At(1).Items), at)
	default:
		s.comparison(q, l, at)
	}
}

// junction reads conditions of which all must hold, or any one.
func (s scope) junction(q *query, parts []tokens, at position, anyOne bool) {
	start := len(q.Where)
	oneEach := anyOne
	for i, part := range parts {
		s.condition(q, part, position{at.negated, at.alternative || anyOne})
		oneEach = oneEach && len(q.Where) == start+i+1 && len(bare(part).Split("and", "or")) == 1
	}
	if !oneEach {
		return
	}
	if merged, ok := mergeAlternatives(q.Where[start:]); ok {
		merged.Alternative = at.alternative
		q.Where = append(q.Where[:start], merged)
	}
}

// mergeAlternatives reads "c = 1 OR c = 2" as IN, and "c IS NULL OR c <> 1" as
// IS DISTINCT FROM.
func mergeAlternatives(conds []Cond) (Cond, bool) {
	var equal, unequal []Cond
	for _, c := range conds {
		switch {
		case c.Column != conds[0].Column || c.Foreign != conds[0].Foreign:
			return Cond{}, false
		case c.Operator == Equal:
			equal = append(equal, c)
		case c.Operator == NotEqual || c.Operator == Lacks:
			unequal = append(unequal, c)
		default:
			return Cond{}, false
		}
	}
	merged := Cond{Column: conds[0].Column, Foreign: conds[0].Foreign, Operator: Equal}
	for _, c := range equal {
		merged.Values = append(merged.Values, c.Values...)
	}
	if len(unequal) == 0 {
		return merged, true
	}
	isNull := func(e Expr) bool { return e.Literal == "null" }
	onlyNull := len(merged.Values) == 1 && isNull(merged.Values[0])
	return unequal[0], len(unequal) == 1 && onlyNull && !slices.ContainsFunc(unequal[0].Values, isNull)
}

// conjuncts splits l at AND, but not at the one that belongs to BETWEEN.
func conjuncts(l tokens) []tokens {
	var parts []tokens
	start, inBetween := 0, false
	for i, t := range l {
		switch {
		case t.Is("between"), t.Is("and") && inBetween:
			inBetween = t.Is("between")
		case t.Is("and"):
			parts = append(parts, l[start:i])
			start = i + 1
		}
	}
	return append(parts, l[start:])
}

func (s scope) exists(q *query, sub query, at position) {
	s.dependOn(q, sub, false)
	switch {
	case at.alternative:
	case !at.negated:
		q.After = max(q.After, sub.gate())
	default:
		q.requireAbsent(sub)
	}
}
