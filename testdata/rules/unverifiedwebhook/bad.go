package unverifiedwebhook

import (
	"database/sql"
	"encoding/json"
	"io"
	"net/http"

	"github.com/stripe/stripe-go/v76"
)

func MarkPaid(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		var e stripe.Event
		if err := json.Unmarshal(body, &e); err != nil { // want `^unverified-webhook: `
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		if _, err := db.Exec(`UPDATE orders SET status = 'paid' WHERE id = $1`, e.GetObjectValue("client_reference_id")); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
	}
}
