// Package guard finds what keeps a second run of a trace from an operation.
//
// A guard is a test of stored state whose outcome the first run changes. Each
// such test gives the outcome that a second run would see. If no run with that
// outcome reaches an operation, the test guards it.
package guard

import (
	"time"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Guard is a test of stored state whose outcome the first run changes.
type Guard struct {
	// Test is the lookup or the claim, and Record the write that changes its
	// outcome. For a claim they are one operation.
	Test, Record *sym.Op
	Strength     Strength
	// Backed means that a guard which can be read stands beside one that cannot.
	Backed bool
	// IsStandIn means that it lives in memory only where the program is set up without the store that otherwise keeps it.
	IsStandIn bool
	// Lifetime is how long it remembers; zero if it is not known to forget.
	Lifetime time.Duration
	// Flaw says why it is racy or forgetful.
	Flaw Flaw
	// Repeat is the outcome of the test on a second run.
	Repeat logic.Lit
	// OfColumn means that it tests a value in the row, and not only whether the row is there.
	OfColumn bool
	// Guessed means that Repeat is one of two outcomes, with no telling which.
	Guessed bool
}

// IsCertain reports whether the test and its outcome on a second run can both be read.
func (g Guard) IsCertain() bool { return !g.Guessed && g.Strength != Unreadable }

// AddsRow reports whether its record is a new row. An upsert that changes a tested column serves as an update.
func (g Guard) AddsRow() bool {
	return g.Record.IsInsert() && (!g.OfColumn || len(g.Record.Access.Overwrites()) == 0)
}

// isBetterThan prefers, of two equally strong guards, the later one, unless only the earlier is keyed on the delivery.
func (g Guard) isBetterThan(earlier Guard) bool {
	if g.IsStandIn != earlier.IsStandIn && max(g.Strength, earlier.Strength) < Unreadable {
		return g.IsStandIn // what it stands in for has no flaw
	}
	if g.Strength != earlier.Strength {
		return g.Strength > earlier.Strength
	}
	return g.Strength != Racy || g.isOnDelivery() || !earlier.isOnDelivery()
}

func (g Guard) isOnDelivery() bool { return g.Test != nil && g.Test.Origins()&sym.FromDelivery != 0 }

// Strength orders guards from weakest to strongest.
type Strength int

// The strengths.
const (
	Forgetful  Strength = iota
	Racy                // it stops a repeat, but not two deliveries at once
	Unreadable          // it may be a guard; its store or schema is not in view
	Atomic
)

func (s Strength) String() string {
	return [...]string{"forgetful", "racy", "unreadable", "atomic"}[s]
}

// Flaw is what weakens a guard.
type Flaw int

// The flaws.
const (
	NoFlaw Flaw = iota
	InMemory
	Expires
	Unlocked    // a plain read, and a write later
	IgnoredLock // a lock option that the library ignores
	NotUnique   // a lookup, then an insert on a column that is not unique
	Untested    // a lookup, then an insert whose conflict is ignored
	AbsentRow   // a row lock on a row that is not there yet
	Apart       // the record is in a transaction, and the work is not
	FailsOpen   // the work goes on when the test fails
)
