package sqltext

import (
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

type (
	token  = sqltoken.Token
	tokens = sqltoken.List
)

// Parse reads the statements of a text. The data-changing parts of a WITH
// query come before the statement that they belong to.
func Parse(text string) []Statement {
	var all []Statement
	spare := copyAllowance(text)
	for l := range sqltoken.Statements(text) {
		p := parser{parts: all, spare: spare}
		main := p.statement(l)
		spare = p.spare
		if p.failed || l.Has(sqltoken.Bad) {
			all = append(all, Statement{})
		} else {
			all = append(p.parts, main)
		}
	}
	return all
}

// ParseWhere reads a condition such as "a = ? AND status IN (?)". The window
// is the age that it compares a column with, in either direction.
func ParseWhere(fragment string) (conds []Cond, window time.Duration) {
	l, s := readFragment(fragment)
	l.Take("where")
	var q query
	s.where(&q, l)
	if s.failed {
		return nil, 0
	}
	return q.Where, max(q.younger, q.older)
}

// ParseSet reads a SET list such as "credits = credits + ?". It returns nil
// for one that it cannot read.
func ParseSet(fragment string) []Assign {
	l, s := readFragment(fragment)
	l.Take("set")
	set, _ := s.assignments(l)
	if s.failed {
		return nil
	}
	return set
}

// ParseAssign reads a column's new value, such as "credits + ?". The value of
// one that it cannot read is Hidden.
func ParseAssign(column, expr string) Assign {
	name, _ := readFragment(column)
	target := name.At(0)
	l, s := readFragment(expr)
	if s.failed {
		return Assign{Column: target.Name(), Value: Expr{Hidden: true}}
	}
	return s.assign(target, l)
}

func readFragment(text string) (tokens, scope) {
	l := slices.Concat(slices.Collect(sqltoken.Statements(text))...)
	return l, scope{parser: &parser{spare: copyAllowance(text), failed: len(l) == 0 || l.Has(sqltoken.Bad)}}
}

// parser holds what the parts of one statement share.
type parser struct {
	parts  []Statement      // earlier statements, then this one's WITH parts
	named  map[string]query // WITH queries
	spare  int              // what is left of the copy allowance
	depth  int              // of queries inside queries
	failed bool
}

// copyAllowance bounds what references to WITH queries and to excluded.x may
// copy, which would otherwise grow faster than the text.
func copyAllowance(text string) int { return 1024 + len(text) }

func (p *parser) mayCopy(items int) bool {
	p.spare -= items
	p.failed = p.failed || items > 0 && p.spare < 0
	return !p.failed
}

// query is a statement with what its enclosing statement needs to know.
type query struct {
	Statement
	list           []tokens      // the select list
	younger, older time.Duration // ages that the conditions ask for
	alwaysRow      bool          // it aggregates without GROUP BY
}

// gate is the WITH part without which the query returns no row, as in After.
func (q query) gate() int {
	if q.alwaysRow {
		return 0
	}
	return q.After
}

// finish returns the statement in its public form.
func (q query) finish() Statement {
	q.Window = q.younger
	if q.Verb == Delete {
		q.Window = q.older
	}
	return q.Statement
}

func (p *parser) statement(l tokens) Statement {
	switch first := l.At(0); {
	case first.Is("begin"), l.Starts("start", "transaction"):
		if len(l) == 1 || l[1].Is("transaction", "work", "isolation", "read", "deferred", "immediate", "exclusive") {
			return Statement{Verb: Begin}
		}
	case first.Is("commit", "end"):
		return Statement{Verb: Commit}
	case first.Is("rollback", "abort"):
		if l.Index("to") < 0 {
			return Statement{Verb: Rollback}
		}
	case first.Is("create", "alter", "drop", "comment", "grant", "revoke", "set", "reset", "pragma", "show", "use",
		"savepoint", "release", "vacuum", "analyze", "reindex", "refresh", "listen", "unlisten", "unlock", "lock"):
		return Statement{Verb: Other}
	case first.Is("truncate"):
		l.Skip("truncate", "table", "only")
		return Statement{Verb: Delete, Table: l.At(0).Name()}
	case first.Is("do"): // MySQL's DO RELEASE_LOCK(...)
		if q := p.selection(l.From(1)); q.Advisory != NoAdvisory {
			return q.finish()
		}
	default:
		return p.query(l).finish()
	}
	return Statement{}
}

// query reads a SELECT, INSERT, UPDATE or DELETE with its WITH clause.
func (p *parser) query(l tokens) query {
	p.depth++
	defer func() { p.depth-- }()
	if p.failed = p.failed || p.depth > sqltoken.MaxDepth; p.failed {
		return query{}
	}
	if l.Take("with") {
		l = p.with(l)
	}
	if left, right, ok := cutCompound(l); ok {
		return p.compound(left, right)
	}
	switch first := l.Next(); {
	case first.Kind == sqltoken.Parens:
		return p.query(first.Items)
	case first.Is("select"):
		return p.selection(l)
	case first.Is("values"):
		return query{Statement: Statement{Verb: Select}, list: l.At(0).Items.Split(",")}
	case first.Is("insert"):
		return p.insert(l, Fail)
	case first.Is("replace"):
		return p.insert(l, Overwrite)
	case first.Is("update"):
		return p.update(l)
	case first.Is("delete"):
		return p.delete(l)
	}
	p.failed = true
	return query{}
}

// with reads the named queries and returns the statement after them.
func (p *parser) with(l tokens) tokens {
	if p.named == nil {
		p.named = map[string]query{}
	}
	l.Take("recursive")
	for more := true; more; more = l.Take(",") {
		name := l.Next().Name()
		if l.At(0).Kind == sqltoken.Parens {
			l.Next()
		}
		l.Skip("as", "not", "materialized")
		q := p.query(l.Next().Items)
		if q.Verb != Select {
			p.parts = append(p.parts, q.finish())
			q = query{Statement: Statement{Verb: q.Verb, Table: q.Table, After: len(p.parts)}}
		}
		p.named[name] = q
	}
	return l
}

// clauses splits l at the keywords. What precedes the first is under "".
func clauses(l tokens, keywords ...string) map[string]tokens {
	parts := map[string]tokens{}
	name, start := "", 0
	for i, t := range l {
		_, seen := parts[t.Text]
		isOperator := t.Is("from") && l.At(i-1).Is("distinct")
		if t.Is(keywords...) && !seen && t.Text != name && !isOperator && !expectsOperand(l, i) {
			parts[name] = l[start:i]
			name, start = t.Text, i+1
		}
	}
	parts[name] = l[start:]
	return parts
}

// expectsOperand tells a column named offset or lock from the keyword.
func expectsOperand(l tokens, i int) bool {
	if i == 0 {
		return !l[0].Is("from")
	}
	previous := l[i-1]
	return previous.Kind == sqltoken.Symbol && !previous.Is("*") || previous.Is("as", "where", "and", "or", "not", "set", "by")
}
