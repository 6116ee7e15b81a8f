package trace

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// This file reads the filters and assignments that builders take, as SQL
// fragments, maps, documents or structs.

func (q *query) applyWhere(step *libraryCall) {
	args := step.from(step.f.Where)
	switch {
	case len(args) == 0:
		return
	case step.f.Column != "":
		q.whereEqual(q.spell(step.at(step.f.Column)), args[0])
		return
	case step.f.Has(catalog.Document):
		if !q.whereDocument(args[0], false) {
			q.whereEqual("_id", args[0])
		}
		return
	}
	if fragment := q.spell(args[0]); strings.ContainsAny(fragment, " =<>") {
		conds, window := sqltext.ParseWhere(fragment)
		q.Where = append(q.Where, q.conditions(conds, args[1:])...)
		q.lifetime = max(q.lifetime, window, q.window(q.Where))
		return
	}
	for _, arg := range args {
		q.whereValue(arg)
	}
}

func (q *query) whereEqual(column string, v *Value) {
	q.Where = append(q.Where, Condition{Column: column, Operator: sqltext.Equal, Values: q.operands(v)})
}

// operands lists the values that a column is compared with: a list's elements, or the value.
func (m *machine) operands(v *Value) []*Value {
	values := []*Value{v}
	if list := m.likeliest(v).unboxed(); list.kind == pointer && len(list.cell.items) > 0 {
		values, _ = m.elements(list)
	}
	for i := range values {
		if values[i] = m.snapshot(values[i]).unboxed(); values[i] == zero && v.kind != box {
			values[i] = text(null)
		}
	}
	return values
}

const null = "null"

func (q *query) whereValue(v *Value) {
	v = q.likeliest(v)
	if step := v.unboxed().call; step != nil && step.f.Does == catalog.Filter {
		operator := sqltext.Equal
		if step.f.Text != "=" {
			operator = sqltext.NotEqual
		}
		q.Where = append(q.Where, Condition{Column: q.spell(step.at(step.f.Column)), Operator: operator, Values: q.operands(step.at(step.f.Value))})
		return
	}
	if pairs, ok := q.pairs(v); ok {
		for _, p := range pairs {
			q.whereEqual(tableName(p.name), p.value)
			if q.program.Means(v.typ, catalog.Negation) {
				q.Where[len(q.Where)-1].Operator = sqltext.NotEqual
			}
		}
		return
	}
	if list := v.unboxed(); list.kind == pointer && len(list.cell.items) > 0 {
		values, _ := q.elements(list)
		for _, item := range values {
			q.whereValue(item)
		}
		return
	}
	columns := q.columnsOf(v)
	for _, a := range columns {
		if !a.Value.IsEmpty() {
			q.whereEqual(a.Column, a.Value)
		}
	}
	if len(columns) == 0 && v.unboxed().kind != derived {
		q.whereEqual("id", v)
	}
}

var documentOperators = map[string]sqltext.Operator{
	"$eq": sqltext.Equal, "$in": sqltext.Equal, "$ne": sqltext.NotEqual, "$nin": sqltext.NotEqual,
	"$lt": sqltext.Less, "$lte": sqltext.Less, "$gt": sqltext.Greater, "$gte": sqltext.Greater,
}

func (q *query) whereDocument(filter *Value, loose bool) bool {
	pairs, ok := q.pairs(filter)
	for _, p := range pairs {
		if strings.HasPrefix(p.name, "$") {
			branches, _ := q.elements(p.value)
			for _, branch := range branches {
				q.whereDocument(branch, loose || p.name != "$and")
			}
			continue
		}
		tests, isDocument := q.pairs(p.value)
		if !isDocument {
			tests = []pair{{"$eq", p.value}}
		}
		for _, test := range tests {
			c := Condition{Column: p.name, Operator: documentOperators[test.name], Values: q.operands(test.value), Loose: loose, Inclusive: strings.HasSuffix(test.name, "te")}
			if test.name == "$exists" {
				if c.Operator, c.Values = sqltext.NotEqual, []*Value{text(null)}; test.value.IsEmpty() {
					c.Operator = sqltext.Equal
				}
			}
			q.Where = append(q.Where, c)
		}
	}
	return ok
}

func (q *query) applySet(step *libraryCall) {
	args := step.from(step.f.Set)
	if len(args) == 0 {
		return
	}
	if step.f.Column != "" {
		q.Set = append(q.Set, q.assignment(q.spell(step.at(step.f.Column)), args[0]))
		return
	}
	if fragment, ok := args[0].Constant(); ok && strings.Contains(fragment, "=") {
		q.Set = append(q.Set, q.assignments(sqltext.ParseSet(fragment), args[1:])...)
		return
	} else if ok && len(args) > 1 {
		q.Set = append(q.Set, q.assignment(fragment, args[1]))
		return
	}
	pairs, ok := q.pairs(args[0])
	if !ok {
		q.row = args[0]
	}
	for _, p := range pairs {
		if strings.HasPrefix(p.name, "$") {
			q.applyOperator(p)
		} else {
			q.Set = append(q.Set, q.assignment(p.name, p.value))
		}
	}
}

// applyOperator reads one operator of an update document.
func (q *query) applyOperator(operator pair) {
	var set []Assignment
	fields, ok := q.pairs(operator.value)
	if !ok {
		set = q.columnsOf(operator.value)
		q.SetsMore = q.SetsMore || len(set) == 0
	}
	for _, field := range fields {
		set = append(set, q.assignment(field.name, field.value))
	}
	for _, a := range set {
		switch operator.name {
		case "$inc", "$mul", "$push":
			a.Additive = true
		case "$unset":
			a.Value = text(null)
		case "$setOnInsert":
			continue
		}
		q.Set = append(q.Set, a)
	}
}

// setRow writes a struct's columns. An update that lists its own columns writes only those.
func (q *query) setRow(row *Value) {
	if q.Verb == sqltext.Update && len(q.Set) > 0 || q.Verb == sqltext.Select || q.Verb == sqltext.Delete {
		return
	}
	columns := q.columnsOf(row)
	if q.Verb == sqltext.Update && q.isNew(row) {
		columns = slices.DeleteFunc(columns, func(a Assignment) bool { return a.Value == zero })
	}
	if q.Verb == sqltext.Insert && q.Conflict != sqltext.Fail && len(q.Set) > 0 {
		q.Conflict, q.ConflictSet, q.Set = sqltext.Overwrite, q.Set, nil
	}
	q.Set, q.SetsMore = append(q.Set, columns...), len(columns) == 0
}

// columnsOf lists the columns of a struct, or of the first in a list.
func (m *machine) columnsOf(row *Value) (set []Assignment) {
	typ := m.typeOf(row)
	if strings.HasPrefix(strings.TrimLeft(typ, "*"), "[]") {
		list := m.likeliest(row).unboxed()
		if strings.HasPrefix(typ, "*") {
			list = m.load(list)
		}
		rows, _ := m.elements(list)
		if len(rows) == 0 {
			return nil
		}
		return m.columnsOf(boxed(strings.TrimLeft(typ, "*[]"), rows[0]).typed(m.typeOf(rows[0])))
	}
	for _, column := range m.program.Columns(typ) {
		v := row
		for _, field := range column.Path {
			v = m.field(v, field, m.program.Field(field).Type)
		}
		set = append(set, m.assignment(column.Name, v))
	}
	return set
}

// typed names an element's type when its list's says only "any".
func (v *Value) typed(typ string) *Value {
	if v.typ == "any" {
		v.typ = typ
	}
	return v
}

func (m *machine) assignment(column string, v *Value) Assignment {
	column = tableName(column)
	if step := m.likeliest(v).unboxed().call; step != nil && step.f.Does == catalog.Expression {
		args := step.from(step.f.SQL)
		return m.assignments([]sqltext.Assign{sqltext.ParseAssign(column, m.spell(args[0]))}, args[1:])[0]
	}
	a := Assignment{Column: column, Value: m.snapshot(v).unboxed()}
	if a.Value == zero && v.kind == box && v.typ == "string" {
		a.Value = text("") // unlike nil, it is a value that a unique key compares
	}
	a.Additive = slices.ContainsFunc(a.Value.Summands(), func(s *Source) bool { return link.SameColumn(s.Column, column) || s.Column == keyedValue })
	return a
}
