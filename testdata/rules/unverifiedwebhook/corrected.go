package unverifiedwebhook

import (
	"database/sql"
	"io"
	"net/http"

	"github.com/stripe/stripe-go/v76/webhook"
)

func MarkPaidIfSigned(db *sql.DB, secret string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		e, err := webhook.ConstructEvent(body, r.Header.Get("Stripe-Signature"), secret)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		if _, err := db.Exec(`UPDATE orders SET status = 'paid' WHERE id = $1`, e.GetObjectValue("client_reference_id")); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
	}
}
