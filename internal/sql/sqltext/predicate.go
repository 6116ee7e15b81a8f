package sqltext

import "github.com/idemlint/idemlint/internal/sql/sqltoken"

// Predicate reads the WHERE clause of a partial index as conditions that must
// all hold. A part that is no plain comparison has OtherOperator.
func Predicate(l sqltoken.List) (conds []Cond) {
	if len(l) == 0 {
		return nil
	}
	l = bare(l)
	if parts := conjuncts(l); len(parts) > 1 && l.Index("or") < 0 {
		for _, part := range parts {
			conds = append(conds, Predicate(part)...)
		}
		return conds
	}
	var q query
	scope{parser: &parser{}}.where(&q, l)
	if len(q.Where) != 1 || q.Where[0].Alternative || q.WhereIncomplete || callsFunction(l) {
		return []Cond{{Operator: OtherOperator}}
	}
	return q.Where
}

func callsFunction(l tokens) (found bool) {
	l.Walk(func(rest tokens) {
		isKeyword := rest[0].Is("in", "any", "all", "not", "and", "or")
		found = found || rest[0].Kind == sqltoken.Word && !isKeyword && rest.At(1).Kind == sqltoken.Parens
	})
	return found
}
