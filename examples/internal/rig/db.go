// Package rig gives the examples' tests a database, a mail server and SDK
// clients, none of which reaches beyond this machine.
package rig

import (
	"database/sql"
	"path/filepath"
	"testing"

	_ "modernc.org/sqlite"

	"github.com/idemlint/idemlint/idemtest"
)

// DSN names a new SQLite file in which writers wait for each other.
func DSN(t *testing.T) string {
	return filepath.Join(t.TempDir(), "test.db") + "?_pragma=busy_timeout(60000)&_pragma=synchronous(off)"
}

// DB returns a new database in which the statements have run.
func DB(t *testing.T, statements string) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", DSN(t))
	Must(t, err)
	t.Cleanup(func() { Must(t, db.Close()) })
	Exec(t, db, statements)
	return db
}

// Exec runs statements that must succeed.
func Exec(t *testing.T, db *sql.DB, statements string) {
	t.Helper()
	_, err := db.Exec(statements)
	Must(t, err)
}

// Int returns the number that a query selects.
func Int(t *testing.T, db *sql.DB, query string) int {
	t.Helper()
	var n int
	Must(t, db.QueryRow(query).Scan(&n))
	return n
}

// Outage makes one kind of write fail, such as "UPDATE ON orders".
func Outage(t *testing.T, db *sql.DB, write string) idemtest.Outage {
	return func() (mend func()) {
		Exec(t, db, `CREATE TRIGGER outage BEFORE `+write+` BEGIN SELECT RAISE(ABORT, 'outage'); END`)
		return func() { Exec(t, db, `DROP TRIGGER outage`) }
	}
}
