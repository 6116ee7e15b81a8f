package store

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/sql/schema"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file reads an insert that a builder is given in parts: its columns, their values, and a conflict clause as text.

func (q *query) applyColumns(step *eval.Call) {
	if step.Entry.Verb != catalog.Insert {
		return
	}
	for _, name := range step.From(step.Entry.Column) {
		q.columns = append(q.columns, q.Spell(name))
	}
}

// setColumns gives the columns their values. Of several rows, the first stands for all.
func (q *query) setColumns(values []*sym.Value) {
	a := &q.access
	if len(a.Set) > 0 || len(values) != len(q.columns) {
		return
	}
	for i, column := range q.columns {
		a.Set = append(a.Set, assignment(q.Machine, column, values[i]))
		a.SetsMore = a.SetsMore || strings.Contains(column, sqltext.Hole)
	}
}

// applyConflictText reads the end of an insert, by parsing it behind the columns that were given so far.
func (q *query) applyConflictText(suffix []*sym.Value) {
	if len(suffix) == 0 {
		return
	}
	a := &q.access
	// A spare column keeps the list from being empty.
	columns, args := []string{"_"}, []*sym.Value{sym.Nil}
	for _, set := range a.Set {
		columns, args = append(columns, `"`+set.Column+`"`), append(args, set.Value)
	}
	start := "INSERT INTO " + a.Table + " (" + strings.Join(columns, ",") + ") VALUES (?" + strings.Repeat(",?", len(a.Set)) + ") "
	statement := q.Statements(start + q.Spell(suffix[0]))[0]
	if statement.Verb != sqltext.Insert {
		q.isUnreadable = true
		return
	}
	end := q.statement(statement, append(args, suffix[1:]...))
	a.Outputs = end.Outputs
	if end.Conflict != sqltext.Fail {
		a.Conflict, a.ConflictColumns, a.ConflictSet, a.ConflictWhere = end.Conflict, end.ConflictColumns, end.ConflictSet, end.ConflictWhere
	}
}

// applyTableConflict gives a plain insert the action that its table declares, if all the keys that it writes agree on one.
func applyTableConflict(a *sym.Access, table schema.Table) {
	if a.Verb != sqltext.Insert || a.Conflict != sqltext.Fail {
		return
	}
	isLeftOut := func(column string) bool {
		return !slices.ContainsFunc(a.Set, func(set sym.Assignment) bool { return set.Column == column && !set.Value.IsEmpty() })
	}
	var actions []sqltext.Action
	for _, key := range table.Keys {
		if !slices.ContainsFunc(key.Columns, isLeftOut) {
			actions = append(actions, key.OnConflict)
		}
	}
	if actions = slices.Compact(actions); len(actions) == 1 {
		a.Conflict = actions[0]
	}
}
