package sqltext

// This file reads the ways in which a query asks that rows be absent.

// requireAbsent notes that q has a row only where sub has none. The first such subquery is kept.
func (q *query) requireAbsent(sub query) {
	if q.NotExists == nil {
		absent := sub.finish()
		q.NotExists, q.younger = &absent, max(q.younger, sub.younger)
	}
}

// antiJoins reads "LEFT JOIN t ON ... WHERE t.c IS NULL" as NOT EXISTS.
func (p *parser) antiJoins(q *query, sources []source, where tokens) {
	if where.Index("or") >= 0 {
		return
	}
	nullColumns := map[string]token{}
	for _, part := range conjuncts(where) {
		if part = bare(part); len(part) == 3 && isColumn(part[0]) && part[1:].Starts("is", "null") {
			nullColumns[part[0].Qualifier] = part[0]
		}
	}
	for _, src := range sources {
		column, isTested := nullColumns[src.alias]
		if !isTested || !src.optional || src.Table == "" || len(src.on) == 0 {
			continue
		}
		s, joined := p.scopeOf(src), query{Statement: Statement{Verb: Select, Table: src.Table}}
		s.where(&joined, src.on)
		s.addCond(&joined, column, relation{operator: NotEqual}, []Expr{{Literal: "null", IsLiteral: true}}, position{})
		q.requireAbsent(joined)
	}
}
