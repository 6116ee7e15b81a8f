package guard

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file says what a single store operation does when it is repeated.

func assigned(set []sym.Assignment, column string) *sym.Assignment {
	for i, a := range slices.Backward(set) {
		if orm.SameColumn(a.Column, column) {
			return &set[i]
		}
	}
	return nil
}

// changes returns what a write assigns to a column, unless it writes back what it read.
func changes(a *sym.Access, column string) *sym.Assignment {
	set := cmp.Or(assigned(a.ConflictSet, column), assigned(a.Set, column))
	if set == nil || writesBack(a, *set) {
		return nil
	}
	return set
}

// writesBack reports whether a column gets the value that was read from it, or from a cached copy of its row.
func writesBack(a *sym.Access, set sym.Assignment) bool {
	isRead, seen := false, map[*sym.Value]bool{}
	var isUnchanged func(v *sym.Value) bool
	isUnchanged = func(v *sym.Value) bool {
		if v = v.Unboxed(); seen[v] || v.Kind == sym.Zero {
			return true
		}
		stored := v.Stored()
		if seen[v] = true; stored == nil || stored.Op.Access == nil {
			return v.Kind == sym.Choice && v.From(sym.FromStore) && isUnchanged(v.Args[0]) && isUnchanged(v.Args[1])
		}
		isSameTable := stored.Op.Access.Table == a.Table
		isRead = isRead || isSameTable
		if stored.Op.Access.KeyValue && stored.Member.Owner != "" && stored.Column == sym.ValueColumn {
			return true // a field of a row in a cache that takes any value, and so has no columns
		}
		return orm.SameColumn(stored.Column, set.Column) && (isSameTable || stored.Op.Access.KeyValue)
	}
	return set.Value.From(sym.FromStore) && isUnchanged(set.Value) && isRead
}

// outcome is a three-valued truth.
type outcome int

const (
	cannotTell outcome = iota
	holds
	fails
)

func outcomeOf(truth bool) outcome {
	if truth {
		return holds
	}
	return fails
}

// equalValues compares a written value with one that it is tested against.
func equalValues(written, against *sym.Value) outcome {
	w, writtenKnown := written.Constant()
	a, againstKnown := against.Constant()
	switch {
	case sym.Same(written, against) || written.IsNull() && against.IsNull():
		return holds
	case writtenKnown && againstKnown:
		return outcomeOf(canonical(w) == canonical(a))
	case against.IsNull() || against.IsEmpty():
		return fails // what is written is taken to be something
	}
	return cannotTell
}

// canonical makes SQL's and Go's spellings of a truth value agree.
func canonical(constant string) string {
	switch constant {
	case "true", "t":
		return "1"
	case "false", "f", "0":
		return ""
	}
	return constant
}

// afterWriting says whether a row meets a condition once a value is written to its column.
func afterWriting(c sym.Condition, set *sym.Assignment) outcome {
	comparesWithIt := len(c.Values) == 1 && sym.Same(set.Value, c.Values[0])
	isOrder := c.Operator == sqltext.Less || c.Operator == sqltext.Greater
	switch {
	case c.Operator == sqltext.Contains || c.Operator == sqltext.Lacks:
		return afterAppending(c, set)
	case set.Additive && (c.Operator != sqltext.NotEqual || !comparesWithIt):
		return cannotTell
	case isOrder && comparesWithIt && !c.Inclusive:
		return fails
	case c.Operator != sqltext.Equal && c.Operator != sqltext.NotEqual:
		return cannotTell
	}
	// A transition from one computed state to another is taken to move the row.
	equal := slices.ContainsFunc(c.Values, func(v *sym.Value) bool {
		return equalValues(set.Value, v) == holds || keepsMatch(*set, v) || c.Operator == sqltext.NotEqual && set.Value.MayBe(v)
	})
	return outcomeOf(equal == (c.Operator == sqltext.Equal))
}

// keepsMatch recognises a struct's field that held the value sought, and that a read then filled with the same column.
func keepsMatch(set sym.Assignment, sought *sym.Value) bool {
	v := set.Value.Unboxed()
	if v.Kind != sym.Choice {
		return false
	}
	stored := v.Args[0].Stored()
	return stored != nil && orm.SameColumn(stored.Column, set.Column) && sym.Same(v.Args[1], sought)
}

// afterAppending is afterWriting for a test of whether an array holds an element.
func afterAppending(c sym.Condition, set *sym.Assignment) outcome {
	if len(c.Values) == 0 {
		return cannotTell
	}
	element := c.Values[0]
	isElement := func(part *sym.Value) bool { return sym.Same(part, element) }
	// Literals in an expression are not kept, so one that has no parameters is taken to append the literal.
	appendsLiteral := element.IsConstant() && set.Value.OnlyFrom(sym.FromUnknown)
	if !set.Additive || !appendsLiteral && !set.Value.Contains(element.Origins, isElement) {
		return cannotTell
	}
	return outcomeOf(c.Operator == sqltext.Contains)
}

// excludes reports whether a write leaves rows that no longer meet the conditions.
func excludes(write *sym.Access, where []sym.Condition) bool {
	return slices.ContainsFunc(where, func(c sym.Condition) bool {
		set := changes(write, c.Column)
		return !c.Loose && set != nil && afterWriting(c, set) == fails && !comparesWithStored(c)
	})
}

// includes reports whether a write makes rows meet one of the conditions.
func includes(write *sym.Access, where []sym.Condition) bool {
	return slices.ContainsFunc(where, func(c sym.Condition) bool {
		set := changes(write, c.Column)
		return set != nil && afterWriting(c, set) == holds
	})
}

// comparesWithStored recognises optimistic locking: a repeat reads the new
// value first, so the condition holds again.
func comparesWithStored(c sym.Condition) bool {
	isColumn := func(part *sym.Value) bool {
		stored := part.Stored()
		return stored != nil && orm.SameColumn(stored.Column, c.Column)
	}
	return slices.ContainsFunc(c.Values, func(v *sym.Value) bool { return v.From(sym.FromStore) && v.Contains(sym.FromStore, isColumn) })
}

// GuardsItself reports whether a second run of an update or upsert matches no row.
func GuardsItself(a *sym.Access) bool {
	return excludes(a, a.Where) || excludes(&sym.Access{Table: a.Table, Set: a.ConflictSet}, a.ConflictWhere)
}

// CountsRevisions recognises the save of a row that was read, whose only sum is
// a fixed step that the store adds.
func CountsRevisions(a *sym.Access) bool {
	isSaved := func(set sym.Assignment) bool {
		return set.Value.Contains(sym.FromStore, func(part *sym.Value) bool {
			return writesBack(a, sym.Assignment{Column: set.Column, Value: part})
		})
	}
	return !slices.ContainsFunc(a.Set, sym.Assignment.AddsAmount) && slices.ContainsFunc(a.Set, isSaved)
}

// MayFind reports whether a lookup can find the row that an insert makes.
func MayFind(read, insert *sym.Access) bool {
	keyed := len(read.Where) == 0
	for _, c := range read.Where {
		set := assigned(insert.Set, c.Column)
		isByDelivery := c.Operator == sqltext.Equal && !c.Loose && len(c.Values) == 1 && c.Values[0].From(sym.FromDelivery)
		if isByDelivery && set != nil && leavesEmpty(*set) {
			return false
		}
		if set == nil || c.Operator != sqltext.Equal || c.Loose {
			keyed = keyed || set != nil || insert.SetsMore
			continue
		}
		if set.Value.IsFresh() || len(c.Values) == 1 && equalValues(set.Value, c.Values[0]) == fails {
			return false
		}
		keyed = true
	}
	return keyed
}

// StaysHidden reports whether a lookup rules out the row that an insert makes, by a column that no update of the trace may set right.
func (a *Analysis) StaysHidden(insert, lookup *sym.Op) bool {
	return slices.ContainsFunc(lookup.Access.Where, func(c sym.Condition) bool {
		set := assigned(insert.Access.Set, c.Column)
		maySetRight := func(write *sym.Op) bool {
			later := changes(write.Access, c.Column)
			return write.IsUpdate() && later != nil && (!later.Value.IsConstant() || afterWriting(c, later) == holds)
		}
		isRuledOut := set != nil && !c.Loose && set.Value.IsConstant() && afterWriting(c, set) == fails
		return isRuledOut && !slices.ContainsFunc(a.writes[insert.Access.Table], maySetRight)
	})
}

// leavesEmpty recognises NULL and "". A driver's own type also looks unset once its Scan has filled it, so that does not count.
func leavesEmpty(set sym.Assignment) bool {
	v := set.Value.Unboxed()
	return v.Kind == sym.Text && (v.IsNull() || v.IsEmpty()) || v.Kind == sym.Zero && set.NeverNull
}

// isKeyedOnFresh reports whether a lookup or claim is keyed on a value that a repeat will not have.
func isKeyedOnFresh(a *sym.Access) bool {
	return slices.ContainsFunc(a.Where, func(c sym.Condition) bool {
		return c.Operator == sqltext.Equal && !c.Loose && slices.ContainsFunc(c.Values, (*sym.Value).IsFresh)
	})
}

// MayBeCache reports whether an operation reads or overwrites a key, and neither claims it nor adds to it.
func MayBeCache(op *sym.Op) bool {
	a := op.Access
	return a != nil && a.KeyValue && a.Conflict != sqltext.Ignore && !sym.AnyAdditive(a.Set) && !sym.AnyAdditive(a.ConflictSet)
}
