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
		_, err := db.ExecContext(ctx, `INSERT INTO grants (invoice, customer, credits)
			VALUES (?, ?, 100) ON CONFLICT (invoice) DO NOTHING`,
			e.GetObjectValue("id"), e.GetObjectValue("customer"))
		return err
	})
}
