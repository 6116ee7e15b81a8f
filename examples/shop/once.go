package shop

import (
	"context"
	"database/sql"
	"time"
)

// rememberFor outlasts the three days for which both providers retry, and the
// 30 days in which a Stripe event can be resent by hand.
const rememberFor = 100 * 24 * time.Hour

// once does the named work unless it was done before. The insert is the check,
// so of two racing callers one waits and then skips. It shares the work's
// transaction, so a failure leaves no record and the retry starts afresh.
func (s *Shop) once(ctx context.Context, name string, work func(*sql.Tx) error) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		first, err := changed(tx.ExecContext(ctx, `INSERT INTO completed_work (name, expires_at)
			VALUES (?, ?) ON CONFLICT (name) DO NOTHING`, name, time.Now().Add(rememberFor).Unix()))
		if err != nil {
			return err
		}
		if !first {
			return nil // A duplicate is a success, or the provider would keep sending it.
		}
		return work(tx)
	})
}

// Prune deletes the records that have expired by now.
func (s *Shop) Prune(ctx context.Context, now time.Time) error {
	_, err := s.DB.ExecContext(ctx, `DELETE FROM completed_work WHERE expires_at < ?`, now.Unix())
	return err
}
