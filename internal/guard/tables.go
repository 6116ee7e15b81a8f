package guard

import (
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/memo"
	"github.com/idemlint/idemlint/internal/sql/schema"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// Tables is what the whole program says of its stores. It is safe for concurrent use.
type Tables struct {
	// Declared returns the schema, and the lifetime of the rows in each table that an index prunes.
	Declared func() (*schema.Schema, map[string]time.Duration)
	// Deletes returns the program's DELETE statements.
	Deletes func() []sqltext.Statement
	known   memo.Map[string, *schema.Table]
}

// Table returns a table's keys. One that no schema shows is Incomplete.
func (t *Tables) Table(name string) *schema.Table {
	return t.known.Get(name, func() *schema.Table {
		all, _ := t.Declared()
		table, found := all.Table(name)
		table.Incomplete = table.Incomplete || !found
		return &table
	})
}

// Uniqueness says whether a repeated insert meets its first row.
type Uniqueness int

// The answers.
const (
	NeverConflicts  Uniqueness = iota
	Conflicts                  // on a key that is the same on a repeat
	ExpectsConflict            // no schema shows a key, but the code handles a conflict
	UnknownKeys                // no schema shows a key
)

// UniquenessOf judges an insert.
func (t *Tables) UniquenessOf(op *sym.Op) Uniqueness {
	a, table := op.Access, t.Table(op.Access.Table)
	isStable := func(key []string) bool { return isStableKey(a, table, key) }
	variesByDelivery := func(set sym.Assignment) bool { return !set.Value.IsFresh() && set.Value.Origins != 0 }
	switch {
	case a.Replaces:
		return Conflicts
	case a.Keyed || len(a.ConflictColumns) > 0:
		// A database refuses a conflict target that is not unique.
		if isStable(a.ConflictColumns) {
			return Conflicts
		}
		return NeverConflicts
	case slices.ContainsFunc(table.Unique, isStable) || setsIdentity(a):
		return Conflicts
	case !table.Incomplete:
		return NeverConflicts
	case a.Conflict == sqltext.Fail && !op.ConflictTested:
		return UnknownKeys
	case !a.SetsMore && !slices.ContainsFunc(a.Set, variesByDelivery):
		return NeverConflicts
	}
	return ExpectsConflict
}

// isStableKey reports whether a repeated insert gives a key's columns the same values.
func isStableKey(a *sym.Access, table *schema.Table, key []string) (supplied bool) {
	for _, column := range key {
		set := assigned(a.Set, column)
		isLeftToStore := (set == nil || set.Value.IsEmpty()) && (table.Generated[column] || column == a.Generated)
		if isLeftToStore || set != nil && set.Value.IsFresh() {
			return false
		}
		supplied = supplied || set != nil && (set.NeverNull || !set.Value.IsNull()) || set == nil && a.SetsMore
	}
	return supplied
}

func setsIdentity(a *sym.Access) bool {
	return slices.ContainsFunc(a.Set, func(set sym.Assignment) bool {
		return a.Identity != "" && set.Column == a.Identity && !set.Value.IsFresh() && !set.Value.IsEmpty()
	})
}

// retention is how long the program keeps the row that a write makes; zero if
// nothing is seen to remove it by age.
func (t *Tables) retention(record *sym.Op) time.Duration {
	if !record.IsInsert() {
		return 0
	}
	_, expiring := t.Declared()
	kept := expiring[record.Access.Table]
	for _, prune := range t.Deletes() {
		if prune.Table != record.Access.Table || len(prune.Where) != 1 || prune.Where[0].Operator != sqltext.Less {
			continue
		}
		age := prune.Window
		if set := assigned(record.Access.Set, prune.Where[0].Column); set != nil && age == 0 {
			age = set.Value.Offset() // the row holds its own expiry
		}
		if age > 0 && (kept == 0 || age < kept) {
			kept = age
		}
	}
	return kept
}
