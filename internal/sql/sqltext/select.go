package sqltext

import (
	"slices"

	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

var (
	setOperators  = []string{"union", "intersect", "except"}
	selectClauses = []string{"into", "from", "where", "group", "having", "window", "order", "limit", "offset", "fetch", "for", "lock"}
)

// selection reads what follows SELECT.
func (p *parser) selection(l tokens) query {
	c := clauses(l, selectClauses...)
	q := query{Statement: Statement{Verb: Select}, list: selectList(c[""])}
	q.RowLock = c["for"].Starts("update") || c["for"].Starts("no", "key", "update")
	if _, into := c["into"]; into || len(q.list) == 0 {
		p.failed = true
	}

	sources := p.sources(c["from"])
	s := scope{parser: p}
	if len(sources) > 0 {
		s = p.scopeOf(sources[0])
		q.Table = sources[0].Table
		if len(q.list) == 1 && q.list[0].Starts("*") && sources[0].list != nil {
			q.list = sources[0].list
		}
	}
	s.read(&q, sources)
	s.whereClause(&q, c)
	p.antiJoins(&q, sources, c["where"])

	hasTable := slices.ContainsFunc(sources, func(s source) bool { return !s.function })
	if !hasTable && (callsUnknown(c[""]) || callsUnknown(c["where"])) {
		p.failed = true
	}
	q.Advisory = max(q.Advisory, advisory(c[""]), advisory(c["from"]))
	_, grouped := c["group"]
	for _, item := range selectList(c[""]) {
		out := s.output(&q, item, len(sources) == 0)
		aggregated := out.Kind != OtherOutput && out.Kind != Column && out.Kind != Star
		if aggregated && grouped {
			out.Kind = OtherOutput
		}
		q.alwaysRow = q.alwaysRow || aggregated && !grouped && len(sources) > 0
		q.Outputs = append(q.Outputs, out)
	}
	return q
}

// selectList returns the expressions of a select or RETURNING list.
func selectList(l tokens) []tokens {
	if l.Take("distinct", "on") {
		l.Next()
	}
	l.Skip("distinct", "all", "sql_calc_found_rows", "sql_no_cache")
	items := l.Split(",")
	for i, item := range items {
		n := len(item)
		switch {
		case item.At(n - 2).Is("as"):
			items[i] = item[:n-2]
		case n > 1 && isColumn(item[n-1]) && endsOperand(item[n-2]) && !item[0].Is("interval"):
			items[i] = item[:n-1]
		}
	}
	return items
}

// cutCompound splits a UNION or the like into its first query and the others.
func cutCompound(l tokens) (first tokens, others []tokens, ok bool) {
	if !l.Starts("select") && l.At(0).Kind != sqltoken.Parens {
		return nil, nil, false
	}
	parts := l.Split(setOperators...)
	return parts[0], parts[1:], len(parts) > 1
}

// compound describes a UNION by its first query. Another may supply rows, so
// nothing that holds for the first alone is kept.
func (p *parser) compound(first tokens, others []tokens) query {
	q := p.query(first)
	for _, l := range others {
		l.Skip("all", "distinct")
		other := p.query(l)
		if other.After != q.After && (len(others) > 1 || !q.flagsItsRows(other)) {
			q.After = 0
		}
	}
	q.NotExists = nil
	return q
}

// flagsItsRows recognises "insert or select": the rows of a WITH part, or else those of another
// query, with a constant that tells which. That column then says whether the part returned a row.
func (q *query) flagsItsRows(other query) bool {
	if q.After == 0 || other.After != 0 {
		return false
	}
	for i := range min(len(q.list), len(q.Outputs), len(other.list)) {
		own, others := q.list[i], other.list[i]
		switch {
		case len(own) != 1 || len(others) != 1:
			continue
		case own[0].Is("true") && others[0].Is("false"):
			q.Outputs[i].Kind = Exists
		case own[0].Is("false") && others[0].Is("true"):
			q.Outputs[i].Kind = NotExists
		default:
			continue
		}
		return true
	}
	return false
}

// output classes one returned expression. In a SELECT without FROM, the first
// subquery's table and conditions become q's.
func (s scope) output(q *query, l tokens, hasNoFrom bool) Output {
	l = bare(l)
	if len(l) == 1 && l[0].Is("*") {
		return Output{Kind: Star}
	}
	if kind, sub := existence(l); kind != OtherOutput {
		if !q.adopt(s.query(sub), hasNoFrom) {
			return Output{}
		}
		return Output{Kind: kind}
	}
	out := Output{Kind: aggregation(l)}
	if columns := s.expr(l).Columns; len(columns) > 0 {
		out.Column = columns[0]
	}
	if name, args := call(l); name == "coalesce" || name == "ifnull" {
		l = bare(args[0])
	}
	switch {
	case len(l) == 1 && isSubquery(l[0]):
		sub := s.query(l[0].Items)
		if out.Kind = OtherOutput; q.adopt(sub, hasNoFrom) {
			out.Kind = Aggregate // with no row found it is NULL
			if sub.alwaysRow {
				out.Kind = sub.Outputs[0].Kind
			}
		}
	case len(l) == 1 && isColumn(l[0]):
		out.Kind = Column
	default:
		s.subqueries(q, l)
	}
	return out
}

// adopt gives a query that has no table that of a subquery in its select list, and reports whether it did.
func (q *query) adopt(sub query, hasNoFrom bool) bool {
	if !hasNoFrom || q.Table != "" {
		return false
	}
	q.Table, q.Where, q.WhereIncomplete = sub.Table, sub.Where, sub.WhereIncomplete
	q.After, q.RowLock, q.NotExists = sub.After, sub.RowLock, sub.NotExists
	q.younger, q.older, q.alwaysRow = sub.younger, sub.older, true
	return true
}

// existence recognises [NOT] EXISTS (subquery), also when CASE or IF turns it
// into 1 and 0.
func existence(l tokens) (OutputKind, tokens) {
	negated := false
	if test, then, otherwise, ok := twoWay(l); ok {
		if then == otherwise {
			return OtherOutput, nil
		}
		l, negated = bare(test), otherwise
	}
	if l.Take("not") {
		l, negated = bare(l), !negated
	}
	switch {
	case len(l) != 2 || !l.Starts("exists"):
		return OtherOutput, nil
	case negated:
		return NotExists, l[1].Items
	}
	return Exists, l[1].Items
}

// twoWay reads CASE WHEN test THEN a ELSE b END and IF(test, a, b), and says
// which of a and b are true.
func twoWay(l tokens) (test tokens, then, otherwise, ok bool) {
	name, parts := call(l)
	if len(l) == 1 && l[0].Kind == sqltoken.Case && l[0].Items.Starts("when") {
		name, parts = "if", l[0].Items[1:].Split("when", "then", "else")
	}
	if name != "if" && name != "iif" || len(parts) != 3 {
		return nil, false, false, false
	}
	isTrue := func(l tokens) bool {
		value, _ := literal(l)
		return value == "1" || value == "true"
	}
	return parts[0], isTrue(parts[1]), isTrue(parts[2]), true
}

// aggregation classes an expression that aggregates rows.
func aggregation(l tokens) OutputKind {
	name, args := call(l)
	switch {
	case name == "count":
		return Count
	case name == "coalesce" || name == "ifnull":
		return aggregation(bare(args[0]))
	case len(l) == 4 && l.Starts("count") && l[3].Kind == sqltoken.Number:
		switch l[2].Text + l[3].Text {
		case ">0", ">=1", "<>0", "!=0":
			return Exists
		case "=0", "<1":
			return NotExists
		}
	}
	if l.Index("over") >= 0 {
		return OtherOutput
	}
	for i, t := range l {
		if isCall(l[i:]) && aggregates[t.Name()] {
			return Aggregate
		}
	}
	for _, t := range l {
		if !isSubquery(t) && len(t.Items) > 0 && aggregation(t.Items) != OtherOutput {
			return Aggregate
		}
	}
	return OtherOutput
}
