// Package sqltext says what a SQL statement or fragment does, in the
// PostgreSQL, MySQL and SQLite dialects. What it cannot read is Unknown.
package sqltext

import (
	"time"

	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

// Hole stands for text that the program computes at run time.
const Hole = sqltoken.Gap

// Verb is the kind of a statement.
type Verb int

// The verbs. Other is understood and changes no rows: DDL, SET, PRAGMA.
const (
	Unknown Verb = iota
	Select
	Insert
	Update
	Delete
	Begin
	Commit
	Rollback
	Other
)

// Statement is one statement, or one data-changing part of a WITH query.
// Names are lower case, without quotes, schema or table prefix.
type Statement struct {
	Verb  Verb
	Table string // empty when it is a Hole
	// Namespace is the archive of INSERT INTO archive.events.
	Namespace string
	// Set holds an insert's columns and values, or an update's SET list. An
	// insert that names no columns has values with an empty Column.
	Set []Assign
	// SetIncomplete means that a Hole hides part of Set.
	SetIncomplete bool
	Where         []Cond
	// WhereIncomplete means that a Hole may hide further conditions.
	WhereIncomplete bool
	Conflict        Conflict
	// NotExists looks for the rows that must be absent. It is the subquery of NOT
	// EXISTS or NOT IN, or the table of an outer join that is tested for NULL.
	NotExists *Statement
	// After is 1 + the index of an earlier WITH part whose returned rows feed
	// this one, so that it changes nothing unless that part did; otherwise 0.
	After int
	// Outputs is the select list or the RETURNING list.
	Outputs []Output
	// RowLock is FOR UPDATE or FOR NO KEY UPDATE.
	RowLock bool
	// Advisory is set for pg_advisory_lock, GET_LOCK and their relatives.
	Advisory Advisory
	// Window is the constant age in a condition such as
	// created_at > now() - interval '24 hours', or for a delete
	// created_at < now() - interval '24 hours'; otherwise 0.
	Window time.Duration
}

// Advisory is what a statement does to an advisory lock.
type Advisory int

// The advisory lock calls. TryLock returns whether it got the lock.
const (
	NoAdvisory Advisory = iota
	Lock
	TryLock
	Unlock
	// TransactionLock and TryTransactionLock last until their transaction ends, or else their statement.
	TransactionLock
	TryTransactionLock
)

// Action is what an insert does about a row that is already there.
type Action int

// The conflict actions. REPLACE and INSERT OR REPLACE are Overwrite.
const (
	Fail Action = iota
	Ignore
	Overwrite
)

// Conflict is an insert's conflict clause. MySQL's no-op
// ON DUPLICATE KEY UPDATE id = id is Ignore.
type Conflict struct {
	Action Action
	// Insists marks SQLite's INSERT OR ABORT and the like, which fail whatever the table says.
	Insists bool
	Columns []string
	Set     []Assign
	Where   []Cond
}

// Assign gives a column a value.
type Assign struct {
	Column string
	Value  Expr
	// Additive means that the new value builds on the column's stored value,
	// so that a repeat changes it again: n = n + 1, n = COALESCE(n, 0) - ?,
	// tags = tags || ?. COALESCE(?, n) and GREATEST(n, ?) are not additive.
	Additive bool
	// OnlyAddsArg means that the expression is the column plus or minus one placeholder.
	OnlyAddsArg bool
	// Joins means that it starts with the column and ||.
	Joins bool
}

// Expr says what an expression is made of.
type Expr struct {
	Args []Arg
	// Literal is the value of a lone string, number, boolean ("true", "false")
	// or NULL ("null"), casts aside, when IsLiteral is set.
	Literal   string
	IsLiteral bool
	// Columns are the stored columns it reads; excluded.x and VALUES(x) are not:
	// they stand for the inserted value.
	Columns []string
	// Fresh means that it calls now(), gen_random_uuid(), nextval or the like.
	Fresh bool
	// OnlyDate means that all that is fresh in it is today's date.
	OnlyDate bool
	// Picks means that it chooses among values by comparing them, as CASE and GREATEST do.
	Picks bool
	// Computes means that it does arithmetic, so it need not equal any of its inputs.
	Computes bool
	// Hidden means that it contains a Hole.
	Hidden bool
}

// Arg is a placeholder. Index counts from 0, for $n and ? alike, across the
// whole text; a named one (:name, @name) has Index -1.
type Arg struct {
	Index int
	Name  string
}

// Operator compares a column.
type Operator int

// The operators. IN is Equal with several values, NOT IN is NotEqual. IS NULL
// is Equal to the literal "null", and a bare boolean column Equal to "true", or
// under NOT to "false".
const (
	OtherOperator Operator = iota
	Equal
	NotEqual
	Less
	Greater
	Contains // the column is an array that holds the value
	Lacks
)

// Cond is one comparison in a WHERE clause, with its column on the left.
type Cond struct {
	Column   string
	Operator Operator
	Values   []Expr
	// Alternative means that it stands under an OR, so rows may match without it.
	Alternative bool
	// Inclusive marks <= and >=.
	Inclusive bool
	// Foreign means that the column belongs to a joined table.
	Foreign bool
}

// OutputKind is the shape of a returned column.
type OutputKind int

// The output kinds.
const (
	OtherOutput OutputKind = iota
	Column                 // a column, possibly cast or in COALESCE
	Star
	Count  // COUNT(...): the query always returns a row
	Exists // EXISTS (subquery), whose table and conditions become the statement's
	NotExists
	Aggregate // SUM, MAX and the like: the query always returns a row
)

// Output is one returned column.
type Output struct {
	Kind   OutputKind
	Column string // the first column it reads
}
