package store

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// runSQL emits the statements of a SQL text, and returns the one whose outcome the caller sees.
func (q *query) runSQL(op *sym.Op) *sym.Op {
	text, args := q.sql[0], q.sql[1:]
	statements := q.Statements(q.Spell(text))
	if len(statements) == 0 {
		statements = []sqltext.Statement{{}}
	}
	if len(statements) > 1 && op.Tx == nil {
		op.Tx = &sym.Op{Kind: sym.Begin} // the parts of one statement succeed or fail together
	}
	var ops []*sym.Op
	for _, s := range statements {
		next := &sym.Op{Tx: op.Tx, NeedsRow: op.NeedsRow, Lifetime: s.Window, OnConnection: op.OnConnection}
		if s.After > 0 && s.Verb == sqltext.Select && ops[s.After-1].Access != nil {
			next = ops[s.After-1] // it only reads what that part returned
			next.Access.Outputs = s.Outputs
		} else if q.runStatement(s, args, next); s.After > 0 {
			fed := ops[s.After-1].Returned
			next.When, next.Returned = q.And(next.When, fed), q.And(next.Returned, fed)
		}
		ops = append(ops, next)
	}
	last := ops[len(ops)-1]
	for _, earlier := range ops {
		if earlier != last {
			earlier.Fails = logic.False // the caller sees one error
		}
	}
	q.Guessed = q.Guessed || last.Kind == sym.Unreadable && text.From(sym.FromParam)
	return last
}

func (q *query) runStatement(s sqltext.Statement, args []*sym.Value, op *sym.Op) {
	changesRows := s.Verb == sqltext.Insert || s.Verb == sqltext.Update || s.Verb == sqltext.Delete
	switch {
	case s.Advisory == sqltext.Unlock:
		op.Kind = sym.Unlock
		q.Attempt(op)
	case s.Advisory != sqltext.NoAdvisory:
		op.Kind, op.NeedsTx = sym.Lock, s.Advisory == sqltext.TransactionLock || s.Advisory == sqltext.TryTransactionLock
		q.Attempt(op)
	case s.Verb == sqltext.Unknown || s.Table == "" && changesRows:
		op.Kind, op.Text, op.Value = sym.Unreadable, "SQL that cannot be read", sym.Derive(q.Data()...)
		q.Attempt(op).Returned = q.NewOutcome(op)
	case s.Verb != sqltext.Select && !changesRows:
		op.Kind, op.Text = sym.NoChange, "statement that changes no rows"
		q.Attempt(op)
	case s.NotExists != nil:
		lookup := emit(q.Machine, q.statement(*s.NotExists, args), &sym.Op{Tx: op.Tx})
		q.unless(lookup, q.statement(s, args), op)
	default:
		if s.Verb == sqltext.Update && s.SetIncomplete {
			op.Value = sym.Derive(q.Data()...) // any of these may go to a column whose name is hidden
		}
		emit(q.Machine, q.statement(s, args), op)
	}
}

func (q *query) statement(s sqltext.Statement, args []*sym.Value) *sym.Access {
	m, table := q.Machine, q.table(s.Table)
	a := &sym.Access{
		Verb: s.Verb, Table: s.Table, Namespace: s.Namespace, PrimaryKey: table.PrimaryKey, Set: assignments(m, s.Set, args), SetsMore: s.SetIncomplete,
		Where: conditions(m, s.Where, args), WhereMore: s.WhereIncomplete, Locks: s.RowLock, Outputs: s.Outputs,
		Conflict: s.Conflict.Action, ConflictColumns: s.Conflict.Columns,
		ConflictSet: assignments(m, s.Conflict.Set, args), ConflictWhere: conditions(m, s.Conflict.Where, args),
	}
	for i := range min(len(a.Set), len(table.Columns)) {
		if a.Set[i].Column == "" {
			a.Set[i].Column = table.Columns[i]
		}
	}
	if !s.Conflict.Insists {
		applyTableConflict(a, table)
	}
	return a
}

func assignments(m *eval.Machine, set []sqltext.Assign, args []*sym.Value) (out []sym.Assignment) {
	for _, s := range set {
		a := assignment(m, s.Column, expression(m, s.Value, args))
		a.Additive, a.Conditional = a.Additive || s.Additive, s.Value.Picks && len(s.Value.Columns) > 0
		a.OnlyAddsArg, a.Joins = a.OnlyAddsArg || s.OnlyAddsArg, s.Joins
		out = append(out, a)
	}
	return out
}

func conditions(m *eval.Machine, conds []sqltext.Cond, args []*sym.Value) (out []sym.Condition) {
	for _, cond := range conds {
		c := sym.Condition{Column: cond.Column, Operator: cond.Operator, Loose: cond.Alternative || cond.Foreign, Inclusive: cond.Inclusive}
		for _, e := range cond.Values {
			c.Values = append(c.Values, operands(m, expression(m, e, args))...)
		}
		out = append(out, c)
	}
	return out
}

func expression(m *eval.Machine, e sqltext.Expr, args []*sym.Value) *sym.Value {
	if e.IsLiteral {
		return sym.NewText(e.Literal)
	}
	var parts []*sym.Value
	for _, arg := range e.Args {
		parts = append(parts, argument(m, arg, args))
	}
	readsMore := e.Hidden || len(e.Columns) > 0
	if isLoneArgument := len(parts) == 1 && !readsMore && !e.Fresh && !e.Computes; isLoneArgument {
		return parts[0]
	}
	for i := range parts {
		parts[i] = m.Snapshot(parts[i])
	}
	if e.OnlyDate {
		parts = append(parts, m.Coarsened(m.Fresh("the database's clock")))
	} else if e.Fresh {
		parts = append(parts, m.Fresh("the database's clock or generator"))
	}
	if readsMore {
		parts = append(parts, m.Symbol(sym.FromUnknown, ""))
	}
	return sym.Derive(parts...)
}

// argument finds a placeholder's value: by position, or by name in a map, a
// struct or a named argument.
func argument(m *eval.Machine, arg sqltext.Arg, args []*sym.Value) *sym.Value {
	if arg.Index >= 0 && arg.Index < len(args) {
		return args[arg.Index]
	}
	for _, source := range args {
		pairs := m.Pairs(source)
		for _, a := range columnsOf(m, source) {
			pairs = append(pairs, eval.Pair{Name: a.Column, Value: a.Value})
		}
		if named := m.Concrete(source); named.MadeBy(catalog.Filter) {
			step := m.Recall(named.Step())
			pairs = append(pairs, eval.Pair{Name: m.Spell(step.At(step.Entry.Column)), Value: step.At(step.Entry.Value)})
		}
		if i := slices.IndexFunc(pairs, func(p eval.Pair) bool { return orm.SameColumn(p.Name, arg.Name) }); i >= 0 {
			return pairs[i].Value
		}
	}
	return m.Symbol(sym.FromUnknown, "")
}
