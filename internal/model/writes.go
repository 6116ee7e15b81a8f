package model

import (
	"slices"
	"strconv"

	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/trace"
)

// This file says what a single store operation does when it is repeated.

// uniqueness says whether a repeated insert meets its first row.
type uniqueness int

const (
	notUnique   uniqueness = iota
	unique                 // on a key that is the same on a repeat
	believed               // no schema shows it, but the code expects a conflict
	unknownKeys            // no schema shows it
)

func isWrite(op *trace.Op) bool {
	return op.Kind == trace.StoreAccess && op.Access.Verb != sqltext.Select
}

func isInsert(op *trace.Op) bool { return isWrite(op) && op.Access.Verb == sqltext.Insert }

func isRead(op *trace.Op) bool {
	return op.Kind == trace.StoreAccess && op.Access.Verb == sqltext.Select
}

func isFresh(v *trace.Value) bool { return v.Origins&trace.FromFresh != 0 }

func assigned(set []trace.Assignment, column string) *trace.Assignment {
	for i, a := range slices.Backward(set) {
		if link.SameColumn(a.Column, column) {
			return &set[i]
		}
	}
	return nil
}

func (m *Model) uniquenessOf(op *trace.Op) uniqueness {
	a := op.Access
	m.declareKeys()
	table, known := m.Tables().Table(a.Table)
	stable := func(key []string) bool {
		supplied := false
		for _, column := range key {
			set := assigned(a.Set, column)
			if set != nil && isFresh(set.Value) || (set == nil || set.Value.IsEmpty()) && (table.Generated[column] || column == "id") {
				return false
			}
			supplied = supplied || set != nil && !set.Value.IsNull() || set == nil && a.SetsMore
		}
		return supplied
	}
	switch {
	case a.Keyed || len(a.ConflictColumns) > 0:
		// A database refuses a conflict target that is not unique.
		if stable(a.ConflictColumns) {
			return unique
		}
		return notUnique
	case slices.ContainsFunc(table.Unique, stable) || slices.ContainsFunc(a.Set, isDocumentID):
		return unique
	case known && !table.Incomplete:
		return notUnique
	case a.Conflict == sqltext.Fail && !op.ConflictTested:
		return unknownKeys
	case !a.SetsMore && !slices.ContainsFunc(a.Set, func(set trace.Assignment) bool { return !isFresh(set.Value) && set.Value.Origins != 0 }):
		return notUnique
	}
	return believed
}

func isDocumentID(a trace.Assignment) bool {
	return a.Column == "_id" && !isFresh(a.Value) && !a.Value.IsEmpty()
}

// recordsOnly reports whether an insert holds nothing but the delivery itself:
// the event's ID, type and raw payload, and the time.
func recordsOnly(a *trace.Access) bool {
	const content = trace.FromPayload | trace.FromStore | trace.FromProvider
	envelope := false
	for _, set := range a.Set {
		// A number such as 100 is an amount; a flag or a count of attempts starts at 0 or 1.
		constant, _ := set.Value.Constant()
		if n, err := strconv.Atoi(constant); set.Value.Origins&content != 0 || err == nil && n > 1 && !a.Keyed {
			return false
		}
		envelope = envelope || set.Value.Origins&trace.FromDelivery != 0
	}
	return envelope && !a.SetsMore
}

// changes returns what a write assigns to a column, unless it writes back what it read.
func changes(a *trace.Access, column string) *trace.Assignment {
	set := assigned(slices.Concat(a.Set, a.ConflictSet), column)
	if set == nil {
		return nil
	}
	if stored := set.Value.Stored(); stored != nil && link.SameColumn(stored.Column, column) && stored.Op.Access != nil && stored.Op.Access.Table == a.Table {
		return nil
	}
	return set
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
func equalValues(written, against *trace.Value) outcome {
	w, writtenKnown := written.Constant()
	a, againstKnown := against.Constant()
	switch {
	case trace.Same(written, against) || written.IsNull() && against.IsNull():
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
func afterWriting(c trace.Condition, set *trace.Assignment) outcome {
	if set.Additive && (len(c.Values) != 1 || c.Operator != sqltext.NotEqual || !trace.Same(set.Value, c.Values[0])) {
		return cannotTell
	}
	if c.Operator == sqltext.Less || c.Operator == sqltext.Greater {
		if len(c.Values) == 1 && !c.Inclusive && trace.Same(set.Value, c.Values[0]) {
			return fails
		}
		return cannotTell
	}
	if c.Operator != sqltext.Equal && c.Operator != sqltext.NotEqual {
		return cannotTell
	}
	// A transition from one computed state to another is taken to move the row.
	equal := slices.ContainsFunc(c.Values, func(v *trace.Value) bool {
		return equalValues(set.Value, v) == holds || c.Operator == sqltext.NotEqual && set.Value.MayBe(v)
	})
	return outcomeOf(equal == (c.Operator == sqltext.Equal))
}

// excludes reports whether a write leaves rows that no longer meet the conditions.
func excludes(write *trace.Access, where []trace.Condition) bool {
	return slices.ContainsFunc(where, func(c trace.Condition) bool {
		set := changes(write, c.Column)
		return !c.Loose && set != nil && !comparesWithStored(c) && afterWriting(c, set) == fails
	})
}

// comparesWithStored recognises optimistic locking: a repeat reads the new
// value first, so the condition holds again.
func comparesWithStored(c trace.Condition) bool {
	return slices.ContainsFunc(c.Values, func(v *trace.Value) bool {
		for part := range v.Walk(trace.FromStore) {
			if stored := part.Stored(); stored != nil && link.SameColumn(stored.Column, c.Column) {
				return true
			}
		}
		return false
	})
}

// guardsItself reports whether a second run of an update or upsert matches no row.
func guardsItself(a *trace.Access) bool {
	return excludes(a, a.Where) || excludes(&trace.Access{Table: a.Table, Set: a.ConflictSet}, a.ConflictWhere)
}

func isAdditive(set []trace.Assignment) bool {
	return slices.ContainsFunc(set, func(a trace.Assignment) bool { return a.Additive })
}

// keyedOnFresh reports whether a lookup or claim is keyed on a value that a repeat will not have.
func keyedOnFresh(a *trace.Access) bool {
	return slices.ContainsFunc(a.Where, func(c trace.Condition) bool {
		return c.Operator == sqltext.Equal && !c.Loose && slices.ContainsFunc(c.Values, isFresh)
	})
}

// countsRevisions recognises the save of a whole row, whose only sum is a fixed step that the store adds.
func countsRevisions(a *trace.Access) bool {
	copied := 0
	for _, set := range a.Set {
		if set.Additive && set.Value.Origins&^trace.FromUnknown != 0 {
			return false
		}
		if set.Value.Origins&trace.FromStore != 0 {
			copied++
		}
	}
	return copied > len(a.Set)/2
}

func isCache(op *trace.Op) bool {
	a := op.Access
	return a != nil && a.KeyValue && a.Conflict != sqltext.Ignore && !isAdditive(a.Set) && !isAdditive(a.ConflictSet)
}

// valuesOf lists an operation's data.
func valuesOf(op *trace.Op) (values []*trace.Value) {
	if op.Access == nil {
		return slices.DeleteFunc([]*trace.Value{op.Value}, func(v *trace.Value) bool { return v == nil })
	}
	for _, set := range op.Access.Set {
		values = append(values, set.Value)
	}
	for _, c := range op.Access.Where {
		values = append(values, c.Values...)
	}
	return values
}

// dataOf is where an operation's data comes from.
func dataOf(op *trace.Op) (origins trace.Origin) {
	for _, v := range valuesOf(op) {
		origins |= v.Origins
	}
	return origins
}
