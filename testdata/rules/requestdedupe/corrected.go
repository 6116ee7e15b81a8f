package requestdedupe

import (
	"database/sql"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

func ConfirmOnce(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		p, err := paymentintent.Get(r.FormValue("payment_intent"), nil)
		if err != nil || p.Status != stripe.PaymentIntentStatusSucceeded {
			w.WriteHeader(http.StatusPaymentRequired)
			return
		}
		if err := creditOnce(db, p); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}
}

func creditOnce(db *sql.DB, p *stripe.PaymentIntent) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	claim, err := tx.Exec(`INSERT INTO payments (intent_id, amount) VALUES ($1, $2) ON CONFLICT (intent_id) DO NOTHING`, p.ID, p.Amount)
	if err != nil {
		return err
	}
	if n, err := claim.RowsAffected(); err != nil || n == 0 {
		return err
	}
	if _, err := tx.Exec(`UPDATE wallets SET balance = balance + $1 WHERE customer_id = $2`, p.Amount, p.Customer.ID); err != nil {
		return err
	}
	return tx.Commit()
}
