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
		switch e.Type {
		case stripe.EventTypeInvoicePaid, stripe.EventTypeInvoicePaymentSucceeded:
			invoice := e.GetObjectValue("id")
			return creditOnce(ctx, db, invoice, e.GetObjectValue("customer"))
		}
		return nil
	})
}
