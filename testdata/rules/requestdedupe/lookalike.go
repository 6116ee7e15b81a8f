package requestdedupe

import (
	"database/sql"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

// There is no guard, but the route only sets an absolute value.
func MarkPaid(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		p, err := paymentintent.Get(r.FormValue("payment_intent"), nil)
		if err != nil || p.Status != stripe.PaymentIntentStatusSucceeded {
			w.WriteHeader(http.StatusPaymentRequired)
			return
		}
		if _, err := db.Exec(`UPDATE orders SET status = 'paid' WHERE id = $1`, p.Metadata["order"]); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}
}

// It adds on every request, but confirms no payment.
func GrantBonus(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if _, err := db.Exec(`UPDATE wallets SET balance = balance + 100 WHERE customer_id = $1`, r.FormValue("customer")); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}
}
