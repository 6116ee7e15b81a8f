package trace

import (
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// spell is a value's text, with what the wiring shows of its unknown parts.
func (m *machine) spell(v *Value) string {
	return spell(m.snapshot(v), func(part *Value) string {
		if wired := m.wired(part); len(wired.Texts) > 0 && (part.Origins&(FromParam|FromGlobal) == FromGlobal || part.Source.parent != nil) {
			for _, provider := range m.program.Catalog.Providers() {
				if i := slices.IndexFunc(wired.Texts, func(s string) bool { return link.NamesHost(s, provider) }); i >= 0 {
					return wired.Texts[i]
				}
			}
			if first := wired.Texts[0]; len(wired.Texts) == 1 && !wired.Varies || strings.Contains(first, " ") || strings.Contains(first, "://") {
				return first
			}
		}
		return hole
	})
}

// runSQL emits the statements of a SQL text, and returns the one whose outcome the caller sees.
func (q *query) runSQL(op *Op) *Op {
	args := q.sql.from(q.sql.f.SQL)
	if q.sql.f.SQL == "recv" {
		args = slices.DeleteFunc(args, q.isContext)
	}
	source := q.spell(args[0])
	statements := q.program.Statements(source)
	if len(statements) == 0 {
		statements = []sqltext.Statement{{}}
	}
	if len(statements) > 1 && op.Tx == nil {
		op.Tx = &Op{Kind: Begin} // the parts of one statement succeed or fail together
	}
	var ops []*Op
	for _, s := range statements {
		next := &Op{Tx: op.Tx, one: op.one, Lifetime: s.Window}
		if s.After > 0 && s.Verb == sqltext.Select {
			next = ops[s.After-1] // it only reads what that part returned
			next.Access.outputs = s.Outputs
		} else if q.runStatement(s, args[1:], next); s.After > 0 {
			fed := ops[s.After-1].returned
			next.When, next.returned = q.And(next.When, fed), q.And(next.returned, fed)
		}
		ops = append(ops, next)
	}
	last := ops[len(ops)-1]
	for _, earlier := range ops {
		if earlier != last {
			earlier.Fails = logic.False // the caller sees one error
		}
	}
	if last.Kind == Unreadable && args[0].Origins&FromParam != 0 {
		q.Guessed = true
	}
	return last
}

func (q *query) runStatement(s sqltext.Statement, args []*Value, op *Op) {
	switch {
	case s.Advisory == sqltext.Unlock:
		op.Kind = Unlock
		q.attempt(op)
	case s.Advisory != sqltext.NoAdvisory:
		if op.Kind = Lock; s.Advisory == sqltext.TryLock {
			op.Access = &Access{Conflict: sqltext.Ignore}
		}
		q.attempt(op)
	case s.Verb == sqltext.Unknown || s.Table == "" && s.Verb != sqltext.Select && s.Verb <= sqltext.Delete:
		op.Kind, op.Text, op.Value = Unreadable, "SQL that cannot be read", compose(derived, q.data()...)
		q.attempt(op).returned = q.Atom()
	case s.Verb > sqltext.Delete:
		op.Kind, op.Text = Begin, "a statement that changes no rows"
		q.attempt(op)
	case s.NotExists != nil:
		lookup := q.access(q.statement(*s.NotExists, args), &Op{Tx: op.Tx})
		q.Access = *q.statement(s, args)
		q.unless(lookup, op)
	default:
		a := q.statement(s, args)
		op.Lifetime = max(op.Lifetime, q.window(a.Where))
		q.access(a, op)
	}
}

func (m *machine) statement(s sqltext.Statement, args []*Value) *Access {
	a := &Access{
		Verb: s.Verb, Table: s.Table, Set: m.assignments(s.Set, args), SetsMore: s.SetIncomplete,
		Where: m.conditions(s.Where, args), Locks: s.RowLock, outputs: s.Outputs,
		Conflict: s.Conflict.Action, ConflictColumns: s.Conflict.Columns,
		ConflictSet: m.assignments(s.Conflict.Set, args), ConflictWhere: m.conditions(s.Conflict.Where, args),
	}
	if table, ok := m.program.Tables().Table(s.Table); ok {
		for i := range a.Set {
			if a.Set[i].Column == "" && i < len(table.Columns) {
				a.Set[i].Column = table.Columns[i]
			}
		}
	}
	return a
}

func (m *machine) assignments(set []sqltext.Assign, args []*Value) (out []Assignment) {
	for _, s := range set {
		a := m.assignment(s.Column, m.expression(s.Value, args))
		a.Additive = a.Additive || s.Additive
		out = append(out, a)
	}
	return out
}

func (m *machine) conditions(conds []sqltext.Cond, args []*Value) (out []Condition) {
	for _, cond := range conds {
		c := Condition{Column: cond.Column, Operator: cond.Operator, Loose: cond.Alternative || cond.Foreign, Inclusive: cond.Inclusive}
		for _, e := range cond.Values {
			c.Values = append(c.Values, m.operands(m.expression(e, args))...)
		}
		out = append(out, c)
	}
	return out
}

// window is how far back a lookup sees, when its cut-off is the clock less a constant.
func (m *machine) window(conds []Condition) time.Duration {
	for _, c := range conds {
		if c.Operator == sqltext.Greater && len(c.Values) == 1 && c.Values[0].Offset() < 0 {
			return -c.Values[0].Offset()
		}
	}
	return 0
}

var databaseClock = &catalog.Function{Text: "the database's clock or generator"}

func (m *machine) expression(e sqltext.Expr, args []*Value) *Value {
	if e.IsLiteral {
		return text(e.Literal)
	}
	var parts []*Value
	for _, arg := range e.Args {
		parts = append(parts, m.argument(arg, args))
	}
	if len(parts) == 1 && len(e.Columns) == 0 && !e.Fresh && !e.Hidden {
		return parts[0]
	}
	for i := range parts {
		parts[i] = m.snapshot(parts[i])
	}
	if e.Fresh {
		parts = append(parts, m.fresh(databaseClock))
	}
	if e.Hidden || len(e.Columns) > 0 {
		parts = append(parts, m.symbol(FromUnknown, ""))
	}
	return compose(derived, parts...)
}

// argument finds a placeholder's value: by position, or by name in a map, a
// struct or a named argument.
func (m *machine) argument(arg sqltext.Arg, args []*Value) *Value {
	if arg.Index >= 0 && arg.Index < len(args) {
		return args[arg.Index]
	}
	for _, source := range args {
		pairs, _ := m.pairs(source)
		for _, a := range m.columnsOf(source) {
			pairs = append(pairs, pair{a.Column, a.Value})
		}
		if named := m.likeliest(source).unboxed(); named.kind == derived && len(named.args) >= 2 {
			pairs = append(pairs, pair{named.args[0].text, named.args[1]})
		}
		if i := slices.IndexFunc(pairs, func(p pair) bool { return link.SameColumn(p.name, arg.Name) }); i >= 0 {
			return pairs[i].value
		}
	}
	return m.symbol(FromUnknown, "")
}
