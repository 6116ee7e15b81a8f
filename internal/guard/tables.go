package guard

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/library/orm"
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
	// Imports reports whether the program imports a driver of a kind.
	Imports func(catalog.Meaning) bool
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
	ExpectsConflict            // a key is assumed: the code handles a conflict, or the schema leaves it in doubt
	UnknownKeys                // no schema shows a key
)

// uniqueness translates whether a row conflicts.
var uniqueness = [...]Uniqueness{holds: Conflicts, fails: NeverConflicts, cannotTell: ExpectsConflict}

// UniquenessOf judges an insert.
func (t *Tables) UniquenessOf(op *sym.Op) Uniqueness {
	a, table := op.Access, t.tableOf(op)
	row := newRow{insert: a, table: table}
	variesByDelivery := func(set sym.Assignment) bool { return !set.Value.IsFresh() && set.Value.Origins != 0 }
	switch {
	case a.Replaces:
		return Conflicts
	case namesItsKey(a):
		return uniqueness[row.conflictsOnTarget()]
	case setsIdentity(a):
		return Conflicts
	}
	switch conflicts := row.conflictsOnAny(table.Keys); {
	case conflicts != fails:
		return uniqueness[conflicts]
	case !table.Incomplete && !a.HidesTarget:
		return NeverConflicts
	case a.Conflict == sqltext.Fail && !op.ConflictTested:
		return UnknownKeys
	case !a.SetsMore && !slices.ContainsFunc(a.Set, variesByDelivery):
		return NeverConflicts
	}
	return ExpectsConflict
}

func namesItsKey(insert *sym.Access) bool { return insert.Keyed || len(insert.ConflictColumns) > 0 }

func (t *Tables) tableOf(op *sym.Op) *schema.Table {
	return t.Table(strings.TrimPrefix(op.Access.Namespace+"."+op.Access.Table, "."))
}

// ConflictsOnSameDay reports whether a unique key admits only one of two inserts on one day, as one that holds today's date does.
func (t *Tables) ConflictsOnSameDay(insert *sym.Op) bool {
	row := newRow{insert: insert.Access, table: t.tableOf(insert), isSameDay: true}
	if namesItsKey(insert.Access) {
		return row.conflictsOnTarget() == holds
	}
	return row.conflictsOnAny(row.table.Keys) == holds
}

// AssumesKey reports whether an operation is an insert whose unique key no schema shows for certain.
func (t *Tables) AssumesKey(op *sym.Op) bool {
	return op != nil && op.IsInsert() && t.UniquenessOf(op) >= ExpectsConflict
}

// RestsOnAssumedKey reports whether a guard's claim, or each lock around its lookup, is such an insert.
func (a *Analysis) RestsOnAssumedKey(g *Guard) bool {
	locks := a.locks[g.Test]
	isCertain := func(lock *sym.Op) bool { return !a.Tables.AssumesKey(lock) }
	return a.Tables.AssumesKey(g.Test) || len(locks) > 0 && !slices.ContainsFunc(locks, isCertain)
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

// commitsWithout reports whether the database commits a transaction in which a write has failed.
func (t *Tables) commitsWithout(write *sym.Op) bool {
	isLenient := t.Imports(catalog.LenientDriver) || write.Access != nil && t.Table(write.Access.Table).ForMySQL
	return isLenient && !t.Imports(catalog.StrictDriver)
}

// KeyOf lists the values by which a lookup or a claim tells one delivery from another.
func (t *Tables) KeyOf(op *sym.Op) (values []*sym.Value) {
	a := op.Access
	if !op.IsInsert() {
		for _, c := range a.Where {
			if c.Operator == sqltext.Equal {
				values = append(values, c.Values...)
			}
		}
		return values
	}
	columns := a.ConflictColumns
	if len(columns) == 0 {
		columns = append(slices.Concat(t.Table(a.Table).Unique...), a.Identity)
	}
	for _, set := range a.Set {
		if slices.Contains(columns, set.Column) || len(a.Set) == 1 {
			values = append(values, set.Value)
		}
	}
	return values
}

// MayAskForKey reports whether a read may pick its rows by a column of one of the table's unique keys.
func (t *Tables) MayAskForKey(read *sym.Access) bool {
	keyColumns := slices.Concat(t.Table(read.Table).Unique...)
	isOnKey := func(c sym.Condition) bool { return slices.Contains(keyColumns, c.Column) }
	return len(keyColumns) == 0 || len(read.Where) == 0 || read.WhereMore || slices.ContainsFunc(read.Where, isOnKey)
}

// LacksUniqueKey reports whether the schema shows that no unique key stands behind a lookup by some columns.
func (t *Tables) LacksUniqueKey(table string, columns []string) bool {
	// A key may have more columns, such as a tenant's, by which the database filters on its own.
	isCovered := func(key []string) bool {
		return slices.ContainsFunc(key, func(column string) bool { return slices.Contains(columns, column) })
	}
	known := t.Table(table)
	return len(columns) > 0 && !known.Incomplete && !slices.ContainsFunc(known.Unique, isCovered)
}

// IsSecondKey reports whether a column is part of a unique key other than the table's primary one.
func (t *Tables) IsSecondKey(table, column string) bool {
	known := t.Table(table)
	return column != cmp.Or(known.PrimaryKey, orm.DefaultKey) && slices.ContainsFunc(known.Unique, func(key []string) bool { return slices.Contains(key, column) })
}
