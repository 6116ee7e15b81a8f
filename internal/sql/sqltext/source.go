package sqltext

import "github.com/idemlint/idemlint/internal/sql/sqltoken"

// source is one item of a FROM clause: a table, or the query it stands for.
type source struct {
	query
	alias    string
	optional bool // outer-joined, so rows come without it
	function bool
	open     bool   // a Hole follows it
	on       tokens // the condition of its join
}

// scope resolves the column names of one statement or subquery.
type scope struct {
	*parser
	table    string
	alias    string          // what qualifies the table's columns; empty if that is not known
	incoming string          // what an upsert calls the row that it tried to insert
	inserted map[string]Expr // that row, by column
}

func (p *parser) scopeOf(target source) scope {
	return scope{parser: p, table: target.Table, alias: target.alias}
}

// isOwn reports whether a column token names a stored column of the scope's table.
func (s scope) isOwn(column token) bool {
	return (column.Qualifier == "" || s.alias == "" || column.Qualifier == s.alias) && !s.isIncoming(column)
}

func (s scope) isIncoming(column token) bool {
	return column.Qualifier != "" && (column.Qualifier == "excluded" || column.Qualifier == s.incoming)
}

// sources reads a FROM clause.
func (p *parser) sources(l tokens) []source {
	var all []source
	optional := false
	for _, item := range l.Split(",", "join", "straight_join") {
		if !item.Starts("dual") {
			src := p.source(item)
			src.optional = optional
			all = append(all, src)
		}
		optional = item.At(len(item)-1).Is("left", "right", "full", "outer")
	}
	if l.Index("right", "join") >= 0 || l.Index("right", "outer") >= 0 || l.Index("full") >= 0 {
		for i := range all {
			all[i].optional = true
		}
	}
	return all
}

func (p *parser) source(l tokens) source {
	l.Skip("only", "lateral")
	first := l.Next()
	src := source{alias: first.Name()}
	named, isNamed := p.named[src.alias]
	switch {
	case isSubquery(first):
		src.query = p.query(first.Items)
	case first.Kind == sqltoken.Parens:
		p.sources(first.Items) // a join in brackets has no one table, but may be unreadable
	case first.Kind == sqltoken.Hole, first.Kind == sqltoken.Placeholder:
	case src.alias == "":
		p.failed = true
	case l.At(0).Kind == sqltoken.Parens:
		src.function = true
		p.failed = p.failed || callsUnknown(tokens{first, l.Next()})
	case isNamed && first.Qualifier == "":
		if p.mayCopy(len(named.Where) + len(named.list)) {
			src.query = named
			src.list = nil
		}
	default:
		src.Table = src.alias
	}
	if l.Take("as") || isColumn(l.At(0)) && !l.At(0).Is("left", "right", "use", "force", "indexed") {
		src.alias = l.Next().Name()
	}
	_, src.on, _ = l.Cut("on")
	for src.on.At(len(src.on)-1).Is("left", "right", "full", "outer", "inner", "cross", "natural") {
		src.on = src.on[:len(src.on)-1] // these start the next join
	}
	src.open = l.Has(sqltoken.Hole)
	return src
}

// read adds to q what its sources imply.
func (s scope) read(q *query, sources []source) {
	for _, src := range sources {
		q.WhereIncomplete = q.WhereIncomplete || src.open
		s.dependOn(q, src.query, !src.optional)
	}
}

// dependOn notes that q reads sub. If sub is required, q has no row without
// one of sub's, so sub's conditions on the same table are q's too.
func (s scope) dependOn(q *query, sub query, required bool) {
	q.Advisory = max(q.Advisory, sub.Advisory)
	if !required {
		return
	}
	q.After = max(q.After, sub.gate())
	if q.NotExists == nil && !sub.alwaysRow {
		q.NotExists = sub.NotExists
	}
	if sub.Table == s.table && sub.Table != "" && !sub.alwaysRow {
		q.Where = append(q.Where, sub.Where...)
		q.RowLock = q.RowLock || sub.RowLock
		q.younger, q.older = max(q.younger, sub.younger), max(q.older, sub.older)
	}
}

// subqueries reads the subqueries in an expression, which may take locks or be unreadable.
func (s scope) subqueries(q *query, l tokens) {
	for _, t := range l {
		if isSubquery(t) {
			s.dependOn(q, s.query(t.Items), false)
		} else {
			s.subqueries(q, t.Items)
		}
	}
}

func isSubquery(t token) bool {
	isRows := t.Items.Starts("values") && !isColumn(t.Items.At(1).Items.At(0)) // not MySQL's (VALUES(n) + 1)
	return t.Kind == sqltoken.Parens && (isRows || t.Items.At(0).Is("select", "with"))
}
