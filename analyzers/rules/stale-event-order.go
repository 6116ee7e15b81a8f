package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds what keeps an old event from a write of state.

// keepsOrder reports whether a write rests on the event's time or a version, or cannot leave some state, or may do either unseen.
func keepsOrder(e *delivery.Entry, w stateWrite, columns []string) bool {
	isState := func(column string) bool {
		return slices.ContainsFunc(columns, func(own string) bool { return orm.SameColumn(own, column) })
	}
	pinsState := func(c sym.Condition) bool {
		return isState(c.Column) && !slices.ContainsFunc(c.Values, func(v *sym.Value) bool { return !v.IsConstant() || w.stores(c.Column, v) })
	}
	if w.Access.WhereMore || slices.ContainsFunc(conditionsOf(w.Op), pinsState) {
		return true
	}
	for _, op := range e.OfKind(sym.StoreAccess) {
		decides := func() bool {
			return op == w.Op || op.MayPrecede(w.Op) && e.Normally(w.When, op.When) && e.Decides(op.Exists, w.When)
		}
		if slices.ContainsFunc(conditionsOf(op), comparesOrder) && decides() || isOnlyForNew(e, op, w.Op) {
			return true
		}
	}
	inOtherState := logic.True
	isDecided := e.AnyTestIn(w.When, func(test *eval.Test) bool {
		stored := test.Subject.Stored()
		testsState := stored != nil && isState(stored.Column) && test.Against != nil && test.Against.IsConstant() && !w.stores(stored.Column, test.Against)
		if testsState {
			inOtherState = e.And(inOtherState, test.Holds.Not())
		}
		return testsState && e.Decides(test.Holds, w.When) || testsOrder(test)
	})
	// Where a write may start from any of several states, no one test decides.
	return isDecided || inOtherState != logic.True && !e.Normally(w.When, inOtherState)
}

// onlyMovesOn recognises a value that the code picks by comparing the stored one with the event's, as max does.
func onlyMovesOn(e *delivery.Entry, set sym.Assignment) bool {
	isOldValue := func(v *sym.Value) bool {
		return v.Stored() != nil && orm.SameColumn(v.Stored().Column, set.Column)
	}
	v := set.Value.Unboxed()
	if v.Kind == sym.Choice {
		return v.Contains(sym.FromStore, isOldValue) && e.AnyTestIn(v.Cond, testsOrder)
	}
	return v.Kind == sym.Derived && slices.ContainsFunc(v.Args, func(arg *sym.Value) bool {
		return isOldValue(arg) && e.Program.Underlying(arg.Type).IsNumeric()
	})
}

// isOnlyForNew reports whether an upsert runs only when a lookup by the subscription's ID has found nothing.
func isOnlyForNew(e *delivery.Entry, lookup, upsert *sym.Op) bool {
	isByObject := upsert.IsInsert() && lookup.IsRead() && slices.ContainsFunc(sym.Derive(e.Tables.KeyOf(lookup)...).Sources(), e.IsObjectsID)
	return isByObject && e.Needs(upsert.When, lookup) && !e.Normally(upsert.When, lookup.Exists)
}

func conditionsOf(op *sym.Op) []sym.Condition {
	return slices.Concat(op.Access.Where, op.Access.ConflictWhere)
}

// stores reports whether a constant is all that the write puts in a column.
func (w stateWrite) stores(column string, v *sym.Value) bool {
	constant, _ := v.Constant()
	return slices.ContainsFunc(w.states, func(s state) bool {
		return orm.SameColumn(s.column, column) && slices.Equal(s.constants, []string{constant})
	})
}

func comparesOrder(c sym.Condition) bool {
	isOrder := c.Operator == sqltext.Less || c.Operator == sqltext.Greater || c.Operator == sqltext.OtherOperator
	return isOrder && sym.OriginsOf(c.Values...)&sym.FromEvent != 0
}

// testsOrder recognises a comparison, other than for equality, of what is stored with what the event says.
func testsOrder(test *eval.Test) bool {
	origins := test.Subject.Origins
	if test.Against != nil {
		origins |= test.Against.Origins
	}
	isComparison := test.Ordered || test.Against == nil && test.Subject.Kind == sym.Derived
	return isComparison && origins&sym.FromEvent != 0 && origins&(sym.FromStore|sym.FromOpaque) != 0
}
