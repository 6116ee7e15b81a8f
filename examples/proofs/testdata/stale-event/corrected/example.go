package corrected

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"

	"github.com/idemlint/idemlint/examples/proofs/testdata/hook"
)

func Webhook(db *sql.DB, sc *client.API, secret string) http.Handler {
	return hook.Stripe(secret, func(ctx context.Context, e stripe.Event) error {
		switch e.Type {
		case stripe.EventTypeCustomerSubscriptionUpdated,
			stripe.EventTypeCustomerSubscriptionDeleted:
			current, err := sc.Subscriptions.Get(e.GetObjectValue("id"), nil)
			if err != nil {
				return err
			}
			_, err = db.ExecContext(ctx, `UPDATE subscriptions SET status = ?
				WHERE id = ?`, current.Status, current.ID)
			return err
		}
		return nil
	})
}
