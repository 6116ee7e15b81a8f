package rig

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"modernc.org/sqlite"
)

// RacingDB is like DB, but holds each write until n are waiting, and none after
// that. So n racers have all done their reading before the first one writes.
func RacingDB(t *testing.T, statements string, n int) *sql.DB {
	t.Helper()
	gate := &barrier{t: t, open: make(chan struct{})}
	db := sql.OpenDB(racingConnector{DSN(t), gate})
	t.Cleanup(func() { Must(t, db.Close()) })
	Exec(t, db, statements)
	gate.missing.Store(int64(n))
	return db
}

type barrier struct {
	t       *testing.T
	missing atomic.Int64
	open    chan struct{}
}

func (b *barrier) wait() error {
	switch missing := b.missing.Add(-1); {
	case missing == 0:
		close(b.open)
	case missing > 0:
		select {
		case <-b.open:
		case <-time.After(time.Minute): // Only so that a wrong test fails instead of hanging.
			err := errors.New("too few writers reached the barrier")
			b.t.Error(err)
			return err
		}
	}
	return nil
}

type racingConnector struct {
	dsn  string
	gate *barrier
}

func (racingConnector) Driver() driver.Driver { return &sqlite.Driver{} }

func (c racingConnector) Connect(context.Context) (driver.Conn, error) {
	conn, err := c.Driver().Open(c.dsn)
	return racingConn{conn, c.gate}, err
}

// racingConn hides the driver's optional methods, so that database/sql sends
// every statement through Prepare.
type racingConn struct {
	driver.Conn
	gate *barrier
}

func (c racingConn) Prepare(query string) (driver.Stmt, error) {
	if !strings.HasPrefix(query, "SELECT") {
		if err := c.gate.wait(); err != nil {
			return nil, err
		}
	}
	return c.Conn.Prepare(query)
}
