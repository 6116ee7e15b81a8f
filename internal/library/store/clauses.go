package store

import (
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file reads the filters and assignments that builders take, as SQL
// fragments, maps or structs.

func (q *query) applyWhere(step *eval.Call) {
	args := step.From(step.Entry.Where)
	switch {
	case len(args) == 0:
	case step.Entry.Operator != "":
		q.whereCompared(q.Spell(step.At(step.Entry.Column)), q.Spell(step.At(step.Entry.Operator)), args[0])
	case step.Entry.Column != "":
		q.whereEqual(q.Spell(step.At(step.Entry.Column)), args[0])
	case step.Entry.Has(catalog.Document):
		if !q.whereDocument(args[0], false) {
			q.whereEqual(documentID, args[0])
		}
	case strings.ContainsAny(q.fragment(args[0]), " =<>"):
		q.whereText(q.fragment(args[0]), args[1:], step.Entry.Has(catalog.Negates))
	default:
		known := len(q.access.Where)
		q.whereValues(args)
		if step.Entry.Has(catalog.Negates) {
			negate(q.access.Where[known:])
		}
	}
}

func (q *query) whereText(fragment string, args []*sym.Value, isNegated bool) {
	if isNegated {
		fragment = "NOT (" + fragment + ")"
	}
	conds, window := sqltext.ParseWhere(fragment)
	q.access.Where = append(q.access.Where, conditions(q.Machine, conds, args)...)
	q.access.WhereMore = q.access.WhereMore || len(conds) == 0
	q.lifetime = max(q.lifetime, window)
}

// whereValues reads a column and its value, or else filters that must all hold.
func (q *query) whereValues(args []*sym.Value) {
	if first := args[0].Unboxed(); len(args) == 2 && first.Kind == sym.Text {
		q.whereEqual(tableName(first.Text), args[1])
		return
	}
	for _, arg := range args {
		q.whereValue(arg)
	}
}

// negate turns each comparison round, as gorm's Not does with a map or a struct.
func negate(where []sym.Condition) {
	for i, c := range where {
		where[i].Operator = sqltext.NotEqual
		if c.Operator == sqltext.NotEqual {
			where[i].Operator = sqltext.Equal
		}
	}
}

// fragment spells an argument that may be a piece of SQL.
func (q *query) fragment(v *sym.Value) string {
	if concrete := q.Concrete(v); concrete.Kind == sym.Pointer || concrete.Builder != nil {
		return ""
	}
	return q.Spell(v)
}

func (q *query) whereEqual(column string, v *sym.Value) {
	q.access.Where = append(q.access.Where, sym.Condition{Column: column, Operator: sqltext.Equal, Values: operands(q.Machine, v)})
}

// operands lists the values that a column is compared with: a list's elements, or the value.
func operands(m *eval.Machine, v *sym.Value) []*sym.Value {
	values := []*sym.Value{v}
	if list := m.Concrete(v); list.IsList() {
		values, _ = m.Elements(list)
	}
	for i := range values {
		if values[i] = m.Snapshot(values[i]).Unboxed(); values[i] == sym.Nil && v.Kind != sym.Box {
			values[i] = sym.NewText(sym.Null)
		}
	}
	return values
}

func (q *query) whereValue(v *sym.Value) {
	v = q.Representative(v)
	concrete, pairs := q.Concrete(v), pairsOf(q.Machine, v)
	switch {
	case concrete.MadeBy(catalog.Filter):
		q.whereFilter(q.Recall(concrete.Step()))
	case len(pairs) > 0:
		for _, p := range pairs {
			if q.whereEqual(tableName(p.Name), p.Value); q.Program.Means(v.Type, catalog.Negation) {
				q.access.Where[len(q.access.Where)-1].Operator = sqltext.NotEqual
			}
		}
	case concrete.IsList():
		values, _ := q.Elements(concrete)
		for _, item := range values {
			q.whereValue(item)
		}
	default:
		q.whereStruct(v)
	}
}

func (q *query) whereFilter(filter *eval.Call) {
	f, operator := filter.Entry, sqltext.NotEqual
	if f.Text == "=" {
		operator = sqltext.Equal
	}
	column, values := q.Spell(filter.At(f.Column)), operands(q.Machine, filter.At(f.Value))
	q.access.Where = append(q.access.Where, sym.Condition{Column: column, Operator: operator, Values: values})
}

// whereStruct matches the fields that are set; a plain value is a primary key.
func (q *query) whereStruct(v *sym.Value) {
	columns := columnsOf(q.Machine, v)
	for _, a := range columns {
		if !a.Value.IsEmpty() {
			q.whereEqual(a.Column, a.Value)
			q.access.Where[len(q.access.Where)-1].IfSet = true
		}
	}
	if len(columns) == 0 && !v.Unboxed().IsDerived() {
		q.whereEqual(orm.DefaultKey, v)
	}
}

func (q *query) applySet(step *eval.Call) {
	args, a := step.From(step.Entry.Set), &q.access
	if len(args) == 0 {
		return
	}
	if step.Entry.Column != "" {
		a.Set = append(a.Set, assignment(q.Machine, q.Spell(step.At(step.Entry.Column)), args[0]))
		return
	}
	fragment, isText := args[0].Constant()
	switch pairs := q.stagesOf(args[0]); {
	case q.columns != nil:
		q.setColumns(args)
	case isText && strings.Contains(fragment, "="):
		a.Set = append(a.Set, assignments(q.Machine, sqltext.ParseSet(fragment), args[1:])...)
	case isText && len(args) > 1:
		a.Set = append(a.Set, assignment(q.Machine, fragment, args[1]))
	case len(pairs) == 0:
		q.row = args[0]
	default:
		for _, p := range pairs {
			if isOperator(p.Name) {
				q.applyOperator(p)
			} else {
				a.Set = append(a.Set, assignment(q.Machine, p.Name, p.Value))
			}
		}
	}
}

// applyClause reads one of gorm's clause structs.
func (q *query) applyClause(clause *sym.Value) {
	switch a, typ := &q.access, q.TypeOf(clause); {
	case q.Program.Means(typ, catalog.RowLock):
		a.Locks = !strings.Contains(strings.ToUpper(q.Spell(q.FieldPath(clause, "Strength"))), "SHARE")
	case q.Program.Means(typ, catalog.OnConflict):
		if a.Conflict = sqltext.Overwrite; q.Truth(q.FieldPath(clause, "DoNothing")) == logic.True {
			a.Conflict = sqltext.Ignore
		}
		columns, _ := q.Elements(q.FieldPath(clause, "Columns"))
		for _, column := range columns {
			a.ConflictColumns = append(a.ConflictColumns, q.Spell(q.FieldPath(column, "Name")))
		}
		for _, p := range pairsOf(q.Machine, q.FieldPath(clause, "DoUpdates")) {
			a.ConflictSet = append(a.ConflictSet, assignment(q.Machine, p.Name, p.Value))
		}
		tests, _ := q.Elements(q.FieldPath(clause, "Where.Exprs"))
		for _, test := range tests {
			a.ConflictWhere = append(a.ConflictWhere, q.conflictTests(test)...)
		}
	}
}

// assignment gives a column a value. Whether a Go sum builds on the stored value is left to Conclude.
func assignment(m *eval.Machine, column string, v *sym.Value) sym.Assignment {
	column = tableName(column)
	if concrete := m.Concrete(v); concrete.MadeBy(catalog.Expression) {
		expression := m.Recall(concrete.Step())
		if expression.Entry.Verb == catalog.Increment {
			return sym.Assignment{Column: column, Value: sym.Derive(expression.Data()...), Additive: true}
		}
		args := expression.From(expression.Entry.SQL)
		return assignments(m, []sqltext.Assign{sqltext.ParseAssign(column, m.Spell(args[0]))}, args[1:])[0]
	}
	a := sym.Assignment{Column: column, Value: m.Snapshot(v).Unboxed(), NeverNull: v.Kind == sym.Box && m.Program.Underlying(v.Type).IsBasic()}
	if a.Value == sym.Nil && v.Kind == sym.Box && v.Type == ir.StringType {
		a.Value = sym.NewText("") // unlike nil, it is a value that a unique key compares
	} else if a.Value == sym.Nil && v.Kind == sym.Box && v.Type.IsPointer() {
		a.Value = sym.NewText(sym.Null)
	}
	return a
}
