package sqltext

import (
	"slices"

	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

// insert reads what follows INSERT or REPLACE.
func (p *parser) insert(l tokens, action Action) query {
	l.Skip("low_priority", "high_priority", "delayed")
	insists := false
	switch {
	case l.Take("ignore"), l.Take("or", "ignore"):
		action = Ignore
	case l.Take("or", "replace"):
		action = Overwrite
	case l.Take("or"):
		l.Next()
		insists = true
	}
	p.failed = p.failed || l.At(0).Kind == sqltoken.Hole // it may be IGNORE
	l.Take("into")
	target := l.Next()
	q := query{Statement: Statement{Verb: Insert, Table: target.Name(), Namespace: target.Qualifier, Conflict: Conflict{Action: action, Insists: insists}}}
	s := scope{parser: p, table: q.Table, alias: q.Table}
	if l.Take("as") {
		s.alias = l.Next().Name()
	}
	var columns []tokens
	if t := l.At(0); t.Kind == sqltoken.Parens && !isSubquery(t) {
		columns = l.Next().Items.Split(",")
	}
	if l.Take("overriding") {
		l = l.From(2)
	}

	l, returning, _ := l.Cut("returning")
	l, onConflict, hasOnConflict := l.Cut("on", "conflict")
	l, onDuplicate, hasOnDuplicate := l.Cut("on", "duplicate", "key", "update")
	if rows, alias, ok := l.Cut("as"); ok && !l.At(0).Is("select", "with") {
		l, s.incoming = rows, alias.At(0).Name()
	}
	s.rows(&q, columns, l)

	s.inserted = map[string]Expr{}
	for _, a := range q.Set {
		s.inserted[a.Column] = a.Value
	}
	switch {
	case hasOnConflict:
		s.onConflict(&q, onConflict)
	case hasOnDuplicate:
		s.onDuplicateKey(&q, onDuplicate)
	case action == Fail && len(l) > 2 && endsInHole(l): // it may be a conflict clause
		p.failed = true
	}
	s.returning(&q, returning)
	return q
}

// rows reads the values of an insert; of several rows, the first.
func (s scope) rows(q *query, columns []tokens, l tokens) {
	var values []tokens
	switch {
	case l.Take("default", "values"):
		return
	case l.Take("set"):
		q.Set, q.SetIncomplete = s.assignments(l)
		return
	case l.Take("values"), l.Take("value"):
		l.Take("row")
		row := l.Next()
		if values = row.Items.Split(","); row.Kind != sqltoken.Parens {
			values = []tokens{{{Kind: sqltoken.Hole}}}
			s.failed = s.failed || row.Kind != sqltoken.Hole && row.Kind != sqltoken.Placeholder
		}
		if len(l) > 0 && !l.Starts(",") && !l.Has(sqltoken.Hole) {
			s.failed = true
		}
		s.subqueries(q, row.Items)
	default:
		from := s.query(l)
		s.failed = s.failed || from.Verb != Select
		values = from.list
		q.Where, q.WhereIncomplete, q.NotExists = from.Where, from.WhereIncomplete, from.NotExists
		q.After, q.younger = from.gate(), from.younger
		for i := range q.Where {
			q.Where[i].Foreign = q.Where[i].Foreign || from.Table != q.Table
		}
	}
	s.pair(q, columns, values)
}

// pair matches an insert's columns with its values.
func (s scope) pair(q *query, columns, values []tokens) {
	// From the first item that may stand for several, positions mean nothing.
	isSpread := func(l tokens) bool {
		return len(l) == 1 && (l[0].Kind == sqltoken.Hole || l[0].Is("*")) || endsInHole(l)
	}
	if len(columns) == 0 {
		q.SetIncomplete = slices.ContainsFunc(values, isSpread)
		for _, value := range values {
			q.Set = append(q.Set, Assign{Value: s.value(token{}, value)})
		}
		return
	}
	aligned := len(values)
	if q.SetIncomplete = slices.ContainsFunc(columns, isSpread); q.SetIncomplete {
		aligned = min(aligned, slices.IndexFunc(columns, isSpread))
	}
	if len(columns) != len(values) {
		if spread := slices.IndexFunc(values, isSpread); spread >= 0 {
			aligned, q.SetIncomplete = min(aligned, spread), true
		}
		s.failed = s.failed || !q.SetIncomplete
	}
	for i, column := range columns {
		a := Assign{Column: column.At(0).Name(), Value: Expr{Hidden: true}}
		if i < aligned {
			a.Value = s.value(token{Kind: sqltoken.Word}, values[i])
		}
		if a.Column != "" && (i >= aligned || !values[i].Starts("default")) {
			q.Set = append(q.Set, a)
		}
	}
}

func (s scope) onConflict(q *query, l tokens) {
	target, action, _ := l.Cut("do")
	q.Conflict.Columns = KeyColumns(target.At(0).Items)
	switch {
	case len(action) == 1 && action.Starts("nothing"):
		q.Conflict.Action = Ignore
	case action.Take("update", "set") && action.Index("on", "conflict") < 0:
		set, where, hasWhere := action.Cut("where")
		s.overwrite(q, set)
		if hasWhere {
			var guard query
			s.where(&guard, where)
			q.Conflict.Where = guard.Where
			q.WhereIncomplete = q.WhereIncomplete || guard.WhereIncomplete
		}
	default:
		s.failed = true
	}
}

func (s scope) onDuplicateKey(q *query, l tokens) {
	changes := func(item tokens) bool {
		column, value, _ := item.Cut("=")
		if name, args := call(value); name == "last_insert_id" {
			value = args[0]
		}
		return len(value) != 1 || !isColumn(value[0]) || !s.isOwn(value[0]) || value[0].Name() != column.At(0).Name()
	}
	if len(l) > 0 && !slices.ContainsFunc(l.Split(","), changes) {
		q.Conflict.Action = Ignore
		return
	}
	s.overwrite(q, l)
}

func (s scope) overwrite(q *query, l tokens) {
	set, incomplete := s.assignments(l)
	q.Conflict.Action, q.Conflict.Set = Overwrite, set
	q.SetIncomplete = q.SetIncomplete || incomplete
}

// update reads what follows UPDATE.
func (p *parser) update(l tokens) query {
	l.Skip("low_priority", "ignore")
	if l.Take("or") {
		l.Next()
	}
	c := clauses(l, "set", "from", "where", "returning", "order", "limit")
	q, s := p.change(Update, append(p.sources(c[""]), p.sources(c["from"])...), c["set"].At(0).Qualifier)
	q.Set, q.SetIncomplete = s.assignments(c["set"])
	s.subqueries(&q, c["set"])
	s.whereClause(&q, c)
	if _, hasWhere := c["where"]; !hasWhere && q.SetIncomplete {
		q.WhereIncomplete = true
	}
	s.returning(&q, c["returning"])
	return q
}

// delete reads what follows DELETE.
func (p *parser) delete(l tokens) query {
	l.Skip("low_priority", "quick", "ignore")
	c := clauses(l, "from", "using", "where", "returning", "order", "limit")
	q, s := p.change(Delete, append(p.sources(c["from"]), p.sources(c["using"])...), c[""].At(0).Name())
	s.whereClause(&q, c)
	s.returning(&q, c["returning"])
	return q
}

// change starts an update or delete. Its table is the first source, unless
// MySQL's multi-table form names another by alias.
func (p *parser) change(verb Verb, sources []source, alias string) (query, scope) {
	if len(sources) == 0 {
		p.failed = true
		return query{}, scope{parser: p}
	}
	target := sources[max(0, slices.IndexFunc(sources, func(s source) bool { return alias != "" && s.alias == alias }))]
	q := query{Statement: Statement{Verb: verb, Table: target.Table}}
	s := p.scopeOf(target)
	s.read(&q, sources)
	return q, s
}

func (s scope) returning(q *query, l tokens) {
	for _, item := range selectList(l) {
		q.Outputs = append(q.Outputs, s.output(q, item, false))
	}
}
