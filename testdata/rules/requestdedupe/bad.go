package requestdedupe

import (
	"database/sql"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

func Confirm(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		p, err := paymentintent.Get(r.FormValue("payment_intent"), nil)
		if err != nil || p.Status != stripe.PaymentIntentStatusSucceeded {
			w.WriteHeader(http.StatusPaymentRequired)
			return
		}
		if _, err := db.Exec(`UPDATE wallets SET balance = balance + $1 WHERE customer_id = $2`, p.Amount, p.Customer.ID); err != nil { // want `^request-dedupe: `
			w.WriteHeader(http.StatusInternalServerError)
		}
	}
}
