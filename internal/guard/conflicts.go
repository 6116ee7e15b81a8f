package guard

import (
	"slices"

	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/sql/schema"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file says whether the row of a repeated insert conflicts on a unique key.

// newRow is the row that an insert adds to a table.
type newRow struct {
	insert *sym.Access
	table  *schema.Table
	// isSameDay means that the repeat runs on the same day, as a concurrent one does.
	isSameDay bool
}

// conflictsOnTarget judges an insert that names its key. A database refuses a
// target that is not unique, so the schema only adds what kind of key it is.
func (r newRow) conflictsOnTarget() outcome {
	target := r.insert.ConflictColumns
	isOutsideTarget := func(column string) bool {
		return !slices.ContainsFunc(target, func(named string) bool { return orm.SameColumn(named, column) })
	}
	var keys []schema.Key
	for _, key := range r.table.Keys {
		if len(key.Columns) == len(target) && !slices.ContainsFunc(key.Columns, isOutsideTarget) {
			key.Disputed = false
			keys = append(keys, key)
		}
	}
	if keys == nil {
		keys = []schema.Key{{Columns: target, NullsConflict: true}}
	}
	return r.conflictsOnAny(keys)
}

func (r newRow) conflictsOnAny(keys []schema.Key) outcome {
	best := fails
	for _, key := range keys {
		switch r.conflictsOn(key) {
		case holds:
			return holds
		case cannotTell:
			best = cannotTell
		case fails:
		}
	}
	return best
}

func (r newRow) conflictsOn(key schema.Key) outcome {
	// A document store has an Identity, and its indexes compare missing fields like any value.
	nullsDiffer := !key.NullsConflict && r.insert.Identity == ""
	if !r.repeats(key.Columns) || nullsDiffer && slices.ContainsFunc(key.Columns, r.leavesNull) {
		return fails
	}
	result := holds
	if key.Disputed {
		result = cannotTell
	}
	for _, condition := range key.Where {
		switch r.meets(condition) {
		case fails:
			return fails
		case cannotTell:
			result = cannotTell
		case holds:
		}
	}
	return result
}

// repeats reports whether a repeated insert gives the columns the same values.
func (r newRow) repeats(columns []string) (supplied bool) {
	for _, column := range columns {
		set := assigned(r.insert.Set, column)
		isLeftToStore := (set == nil || set.Value.IsEmpty()) && (r.table.Generated[column] || column == r.insert.Generated)
		if isLeftToStore || set != nil && r.differsOnRepeat(set.Value) {
			return false
		}
		supplied = supplied || set != nil && (set.NeverNull || !set.Value.IsNull()) || set == nil && r.insert.SetsMore
	}
	return supplied
}

func (r newRow) differsOnRepeat(v *sym.Value) bool {
	isFinerThanDay := func(part *sym.Value) bool { return part.Kind == sym.Symbol && part.IsFresh() && !part.Source.Coarse }
	return v.IsFresh() && (!r.isSameDay || v.Contains(sym.FromFresh, isFinerThanDay))
}

func (r newRow) leavesNull(column string) bool {
	value := r.valueOf(column)
	return value != nil && value.IsNull()
}

// valueOf returns what the row holds in a column, or nil if that is not known.
func (r newRow) valueOf(column string) *sym.Value {
	set := assigned(r.insert.Set, column)
	byDefault, isKnown := r.table.Default(column)
	switch {
	case set == nil && isKnown && !r.insert.SetsMore:
		return sym.NewText(byDefault)
	case set == nil:
		return nil
	case !set.Value.IsEmpty():
		return set.Value
	}
	isBuiltByORM := r.insert.Generated != ""
	isUnset := set.Value.Unboxed().Kind == sym.Zero
	hasDefault := isKnown && byDefault != sym.Null && canonical(byDefault) != ""
	refusesNull := slices.Contains(r.table.Columns, column) && byDefault != sym.Null
	switch {
	case isBuiltByORM && hasDefault:
		return nil // some ORMs leave an empty field to the column's default
	case isUnset && set.NeverNull:
		return sym.NewText("")
	case isUnset && (refusesNull || !isBuiltByORM):
		return nil // a driver's type, such as pgtype.UUID, also looks unset once its Scan has filled it
	}
	return set.Value
}

// meets says whether the row meets one condition of a partial index.
func (r newRow) meets(condition sqltext.Cond) outcome {
	value := r.valueOf(condition.Column)
	if value == nil || condition.Operator != sqltext.Equal && condition.Operator != sqltext.NotEqual {
		return cannotTell
	}
	equal := fails
	for _, against := range condition.Values {
		switch equalsLiteral(value, against) {
		case holds:
			return outcomeOf(condition.Operator == sqltext.Equal)
		case cannotTell:
			equal = cannotTell
		case fails:
		}
	}
	// A computed value passes IS NOT NULL and <> '', but may still be nil or empty.
	isRuledOutOnGuess := condition.Operator == sqltext.Equal && !value.IsConstant() && !value.IsFresh()
	if equal == cannotTell || isRuledOutOnGuess {
		return cannotTell
	}
	return outcomeOf(condition.Operator == sqltext.NotEqual)
}

func equalsLiteral(value *sym.Value, against sqltext.Expr) outcome {
	if !against.IsLiteral {
		return cannotTell
	}
	return equalValues(value, sym.NewText(against.Literal))
}
