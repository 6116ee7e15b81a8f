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
		switch e.Type {
		case stripe.EventTypeCustomerSubscriptionUpdated,
			stripe.EventTypeCustomerSubscriptionDeleted:
			_, err := db.ExecContext(ctx, `UPDATE subscriptions SET status = ?
				WHERE id = ?`, e.GetObjectValue("status"), e.GetObjectValue("id"))
			return err
		}
		return nil
	})
}
