package bad

import (
	"context"
	"database/sql"
	"net/http"
	"sync"

	"github.com/stripe/stripe-go/v76"

	"github.com/idemlint/idemlint/examples/proofs/testdata/hook"
)

func Webhook(db *sql.DB, secret string) http.Handler {
	var seen sync.Map
	return hook.Stripe(secret, func(ctx context.Context, e stripe.Event) error {
		if e.Type != stripe.EventTypeInvoicePaid {
			return nil
		}
		if _, duplicate := seen.LoadOrStore(e.ID, true); duplicate {
			return nil
		}
		_, err := db.ExecContext(ctx, `UPDATE wallets SET credits = credits + 100
			WHERE customer = ?`, e.GetObjectValue("customer"))
		if err != nil {
			seen.Delete(e.ID)
		}
		return err
	})
}
