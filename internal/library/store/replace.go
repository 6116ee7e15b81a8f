package store

import (
	"slices"

	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// markReplacing finds the inserts whose row the run always deletes first. A repeat
// of one neither meets the earlier row nor adds a second.
func markReplacing(t *effect.Trace) {
	deletes := map[string][]*sym.Op{}
	for _, op := range t.Ops {
		switch {
		case op.IsDelete() && !op.Access.KeyValue:
			deletes[op.Access.Table] = append(deletes[op.Access.Table], op)
		case op.IsInsert():
			op.Access.Replaces = slices.ContainsFunc(deletes[op.Access.Table], func(removal *sym.Op) bool {
				return selectsRow(removal.Access, op.Access) && alwaysFollows(t, op, removal)
			})
		}
	}
}

// selectsRow reports whether the row that an insert makes meets all of a statement's conditions on a repeat.
func selectsRow(statement, insert *sym.Access) bool {
	isMissed := func(c sym.Condition) bool {
		return c.Operator != sqltext.Equal || !slices.ContainsFunc(insert.Set, func(set sym.Assignment) bool {
			isInserted := func(v *sym.Value) bool { return sym.Same(v, set.Value) }
			return orm.SameColumn(set.Column, c.Column) && !set.Value.IsFresh() && slices.ContainsFunc(c.Values, isInserted)
		})
	}
	// An ORM's delete with no conditions in view goes by the key of its struct.
	hasNoneToRead := len(statement.Where) == 0 && statement.Generated != ""
	return !statement.WhereMore && !hasNoneToRead && !slices.ContainsFunc(statement.Where, isMissed)
}
