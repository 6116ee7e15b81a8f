package sym

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// Access is a read or write of a store.
type Access struct {
	Verb  sqltext.Verb
	Table string
	// Namespace is the schema or database that an insert names for its table, if any.
	Namespace string
	Set       []Assignment
	// SetsMore means that it writes columns that could not be listed.
	SetsMore bool
	Where    []Condition
	// WhereMore means that it may have conditions that could not be read.
	WhereMore bool
	// Replaces marks an insert whose row, if it is there, the same run deletes first.
	Replaces bool
	// Conflict is what an insert does about an existing row.
	Conflict        sqltext.Action
	ConflictColumns []string
	// NamedByJSON means that its rows travel as JSON, whose names are those of the columns.
	NamedByJSON bool
	// HidesTarget means that it names conflict columns which could not be read.
	HidesTarget   bool
	ConflictSet   []Assignment
	ConflictWhere []Condition
	// Generated is a column that the library leaves to the store when it is empty.
	Generated string
	// PrimaryKey is the column that no row leaves empty, if one is known.
	PrimaryKey string
	// Identity is a column that the store keeps unique, whatever the schema says.
	Identity string
	// Keyed means that the store itself keeps keys unique, as a map does.
	Keyed bool
	// KeyValue marks a key-value store, which may be only a cache.
	KeyValue bool
	// Locks marks a read that locks its rows; FakeLock one that only seems to.
	Locks, FakeLock bool
	Outputs         []sqltext.Output
}

// Overwrites lists what a write puts in a row that is already there. An upsert that names no columns for that sets them all.
func (a *Access) Overwrites() []Assignment {
	isWholeRow := a.Conflict == sqltext.Overwrite && len(a.ConflictSet) == 0
	if a.Verb == sqltext.Update || isWholeRow {
		return a.Set
	}
	return a.ConflictSet
}

// The columns of a key-value store.
const (
	KeyColumn   = "key"
	ValueColumn = "value"
)

// Assignment gives a column a value.
type Assignment struct {
	Column string
	Value  *Value
	// Additive means that the new value builds on the stored one.
	Additive bool
	// OnlyAddsArg means that the statement adds the first part of Value to the column, and does nothing else.
	OnlyAddsArg bool
	// Joins means that the statement puts something after the column with ||.
	Joins bool
	// Conditional means that the statement chooses it by what the row holds.
	Conditional bool
	// NeverNull means that the value's Go type has no nil, so that an unset one is stored as "" or 0.
	NeverNull bool
}

// Condition compares a column.
type Condition struct {
	Column   string
	Operator sqltext.Operator
	Values   []*Value
	// Loose means that rows may match without it.
	Loose bool
	// IfSet marks a field of an example row, which is no condition if it turns out to be empty.
	IfSet bool
	// Inclusive makes Less and Greater hold for equal values too.
	Inclusive bool
}

// ComparesWithClock reports whether a condition tests its column against a value that is new on each run.
func (c Condition) ComparesWithClock() bool { return slices.ContainsFunc(c.Values, (*Value).IsFresh) }

// TakesOverByAge recognises an upsert that replaces an existing row only once some time has passed, as a lease does.
func (a *Access) TakesOverByAge() bool {
	return slices.ContainsFunc(a.ConflictWhere, Condition.ComparesWithClock)
}

func (a *Access) selectsAllColumns() bool {
	return a != nil && len(a.Outputs) == 1 && a.Outputs[0].Kind == sqltext.Star
}

// Counts reports whether a read asks only whether, or how many, rows match.
func (a *Access) Counts() bool {
	return len(a.Outputs) == 1 && a.Outputs[0].Kind >= sqltext.Count && a.Outputs[0].Kind != sqltext.Aggregate
}

// AddsAmount reports whether an assignment adds more than a constant step, which only counts something.
func (a Assignment) AddsAmount() bool { return a.Additive && !a.Value.OnlyFrom(FromUnknown) }

// AnyAdditive reports whether some assignment builds on the stored value.
func AnyAdditive(set []Assignment) bool {
	return slices.ContainsFunc(set, func(a Assignment) bool { return a.Additive })
}

// IsRead reports whether an operation reads a store.
func (op *Op) IsRead() bool { return op.Kind == StoreAccess && op.Access.Verb == sqltext.Select }

// IsWrite reports whether an operation changes a store.
func (op *Op) IsWrite() bool { return op.Kind == StoreAccess && op.Access.Verb != sqltext.Select }

// IsInsert reports whether an operation adds a row or sets a key.
func (op *Op) IsInsert() bool { return op.Kind == StoreAccess && op.Access.Verb == sqltext.Insert }

// IsUpdate reports whether an operation changes rows that are there.
func (op *Op) IsUpdate() bool { return op.Kind == StoreAccess && op.Access.Verb == sqltext.Update }

// IsDelete reports whether an operation removes rows.
func (op *Op) IsDelete() bool { return op.Kind == StoreAccess && op.Access.Verb == sqltext.Delete }

// IsKey reports whether a column is the table's primary key.
func (a *Access) IsKey(column string) bool { return orm.SameColumn(column, a.PrimaryKey) }

// OnlyReads reports whether an operation changes nothing that lasts: it reads without a lock, or fills a cache.
func (op *Op) OnlyReads() bool {
	switch op.Kind {
	case StoreAccess:
		return op.IsRead() && !op.Access.Locks || op.fillsCache()
	case Lock:
		return op.InMemory
	case ProviderCall, Post:
		return op.Request != nil && op.Request.Class == catalog.Reads
	}
	return slices.Contains([]OpKind{NoChange, Wait, Expire, Begin, Commit, Unlock, Doomed, SendBatch, Session}, op.Kind)
}

// fillsCache recognises a key that is set to data. A constant or the time would be a mark.
func (op *Op) fillsCache() bool {
	a := op.Access
	overwrites := op.IsInsert() && a.KeyValue && a.Conflict == sqltext.Overwrite && !AnyAdditive(a.ConflictSet)
	return overwrites && a.Set[1].Value.Origins&^FromFresh != 0
}
