package store

import (
	"regexp"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file reads the conditions under which gorm's upsert updates a row.

// clauseOperators holds the comparisons among gorm's clause structs, by the name of their type.
var clauseOperators = map[string]string{"Eq": "=", "Neq": "<>", "Lt": "<", "Lte": "<=", "Gt": ">", "Gte": ">="}

// conflictTests reads one condition of an upsert's update.
func (q *query) conflictTests(test *sym.Value) []sym.Condition {
	fragment, args := "", []*sym.Value(nil)
	if operator := clauseOperators[ir.SplitMethod(string(q.TypeOf(test))).Name]; operator != "" {
		column := q.FieldPath(test, "Column")
		if q.TypeOf(column) != ir.StringType {
			column = q.FieldPath(column, "Name")
		}
		fragment, args = q.Spell(column)+" "+operator+" ?", []*sym.Value{q.FieldPath(test, "Value")}
	} else if built := q.Concrete(test); built.MadeBy(catalog.Expression) {
		args = q.Recall(built.Step()).AllArgs()
		fragment, args = q.Spell(args[0]), args[1:]
	} else {
		args, _ = q.Elements(q.FieldPath(test, "Vars"))
		fragment = q.Spell(q.FieldPath(test, "SQL"))
	}
	// The row that is offered comes with a later step, so its columns are named arguments.
	conds, _ := sqltext.ParseWhere(offeredColumn.ReplaceAllString(fragment, "@$1"))
	tests := conditions(q.Machine, conds, args)
	for i, cond := range conds {
		if len(cond.Values) == 1 && len(cond.Values[0].Args) == 1 && cond.Values[0].Args[0].Name != "" {
			q.offered = append(q.offered, offeredValue{tests[i].Values, cond.Values[0].Args[0].Name})
		}
	}
	return tests
}

var offeredColumn = regexp.MustCompile(`(?i)"?\bexcluded"?\."?(\w+)"?`)

// offeredValue is a place in a condition for what an upsert offers in a column.
type offeredValue struct {
	place  []*sym.Value
	column string
}

// fillOffered completes those conditions, once the row is known.
func (q *query) fillOffered() {
	for _, offered := range q.offered {
		for _, set := range q.access.Set {
			if orm.SameColumn(set.Column, offered.column) {
				offered.place[0] = set.Value
			}
		}
	}
}
