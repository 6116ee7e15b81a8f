package store

import (
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// Conclude reads what depends on values from other functions: whether a write
// builds on the stored value, and how long a record counts.
func Conclude(t *effect.Trace) {
	// Only a trace shows whether a map in memory is keyed on the delivery, or on a row that it leads to.
	t.Drop(func(op *sym.Op) bool {
		return op.InMemory && op.Access != nil && !keyOf(op.Access).From(sym.FromDelivery|sym.FromProvider|sym.FromStore)
	})
	resolveSessions(t)
	joinOpenTransactions(t)
	joinBatches(t)
	markReplacing(t)
	keys, summands := map[string][]*sym.Op{}, sym.Summands{}
	for _, op := range t.Ops {
		if op.Kind == sym.Expire {
			for _, set := range keys[op.Text] {
				set.Lifetime = op.Lifetime
			}
		}
		if op.Kind != sym.StoreAccess {
			continue
		}
		a := op.Access
		if slices.ContainsFunc(a.Where, isUnsetField) {
			a.Where = slices.DeleteFunc(slices.Clone(a.Where), isUnsetField)
		}
		if a.Table == referredTable {
			settleReferredTable(a)
		}
		if op.IsInsert() && a.Keyed && a.HidesTarget {
			settleItemKey(t.Machine, a)
		}
		markAdditive(op, a.Set, summands)
		markAdditive(op, a.ConflictSet, summands)
		if op.IsInsert() && len(a.ConflictSet) == 0 && addsToOwnRow(a, summands) {
			a.ConflictSet = a.Set
		}
		if op.HidesAssignments() {
			addHiddenSums(op, summands)
		}
		if op.Lifetime = max(op.Lifetime, window(a.Where)); op.IsInsert() && a.Keyed {
			keys[a.Table] = append(keys[a.Table], op)
		}
	}
}

func isUnsetField(c sym.Condition) bool {
	return c.IfSet && !slices.ContainsFunc(c.Values, func(v *sym.Value) bool { return !v.IsEmpty() })
}

// alwaysFollows reports whether a normal run that reaches an operation has run an earlier one.
func alwaysFollows(t *effect.Trace, op, earlier *sym.Op) bool {
	return !t.Possible(t.And(op.When, earlier.When.Not()), t.Normal)
}

func markAdditive(write *sym.Op, set []sym.Assignment, summands sym.Summands) {
	for i, a := range set {
		buildsOn := func(read sym.StoredColumn) bool { return isReplacedBy(read, write.Access, a.Column) }
		// In memory a step of one keeps a statistic, not a balance.
		isTally := write.InMemory && a.Value.Kind == sym.Sum && a.Value.Args[len(a.Value.Args)-1].Text == "1"
		set[i].Additive = (a.Additive || !isTally && slices.ContainsFunc(summands.Of(a.Value), buildsOn)) && !addsZero(a)
	}
}

// addsToOwnRow reports whether an upsert overwrites a column with a sum that is built on the same table.
func addsToOwnRow(upsert *sym.Access, summands sym.Summands) bool {
	isOwn := func(read sym.StoredColumn) bool { return read.Table == upsert.Table }
	return slices.ContainsFunc(upsert.Overwrites(), func(set sym.Assignment) bool {
		isCachedRow := upsert.KeyValue && set.Value.IsCopy()
		return set.Additive && !isCachedRow && slices.ContainsFunc(summands.Of(set.Value), isOwn)
	})
}

// addHiddenSums takes a sum that is built on a column of the updated table to be written back, where the text does not say where it goes.
func addHiddenSums(update *sym.Op, summands sym.Summands) {
	a := update.Access
	for _, read := range summands.Of(update.Value) {
		if read.Table == a.Table && !sym.AnyAdditive(a.Set) {
			a.Set = append(slices.Clone(a.Set), sym.Assignment{Column: read.Name, Value: update.Value, Additive: true})
		}
	}
}

// addsZero recognises a shared statement that this caller gives no amount.
func addsZero(a sym.Assignment) bool {
	if !a.OnlyAddsArg || len(a.Value.Args) == 0 {
		return false
	}
	amount := a.Value.Args[0].Unboxed()
	return amount.Kind == sym.Number && amount.IsEmpty()
}

// isReplacedBy reports whether a write to a column may overwrite what was read. A row may have been read from a cache of its table.
func isReplacedBy(read sym.StoredColumn, write *sym.Access, column string) bool {
	if write.KeyValue {
		return read.KeyValue && read.Table == write.Table && column != sym.KeyColumn
	}
	return orm.SameColumn(read.Name, column) || read.KeyValue && read.Name == sym.ValueColumn
}

// window is how far back a lookup sees, when its cut-off is the clock less a constant.
func window(where []sym.Condition) time.Duration {
	for _, c := range where {
		if c.Operator == sqltext.Greater && len(c.Values) == 1 && c.Values[0].Offset() < 0 {
			return -c.Values[0].Offset()
		}
	}
	return 0
}

func keyOf(a *sym.Access) *sym.Value {
	switch {
	case a.Verb == sqltext.Insert && len(a.Set) > 0:
		return a.Set[0].Value
	case len(a.Where) > 0 && len(a.Where[0].Values) > 0:
		return a.Where[0].Values[0]
	}
	return sym.Nil
}
