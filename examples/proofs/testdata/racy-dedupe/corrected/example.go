package corrected

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/stripe/stripe-go/v76"

	"github.com/idemlint/idemlint/examples/proofs/testdata/hook"
)

func Webhook(db *sql.DB, secret string) http.Handler {
	return hook.Stripe(secret, func(ctx context.Context, e stripe.Event) error {
		if e.Type != stripe.EventTypeInvoicePaid {
			return nil
		}
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }()

		claim, err := tx.ExecContext(ctx, `INSERT INTO handled_events (id)
			VALUES (?) ON CONFLICT (id) DO NOTHING`, e.ID)
		if err != nil {
			return err
		}
		if n, err := claim.RowsAffected(); err != nil || n == 0 {
			return err // nil for a duplicate
		}
		_, err = tx.ExecContext(ctx, `UPDATE wallets SET credits = credits + 100
			WHERE customer = ?`, e.GetObjectValue("customer"))
		if err != nil {
			return err
		}
		return tx.Commit()
	})
}
