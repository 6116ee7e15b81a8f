package bad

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
		var seen bool
		err := db.QueryRowContext(ctx, `SELECT EXISTS
			(SELECT 1 FROM handled_events WHERE id = ?)`, e.ID).Scan(&seen)
		if err != nil || seen {
			return err
		}
		_, err = db.ExecContext(ctx, `UPDATE wallets SET credits = credits + 100
			WHERE customer = ?`, e.GetObjectValue("customer"))
		if err != nil {
			return err
		}
		_, err = db.ExecContext(ctx,
			`INSERT INTO handled_events (id) VALUES (?)`, e.ID)
		return err
	})
}
