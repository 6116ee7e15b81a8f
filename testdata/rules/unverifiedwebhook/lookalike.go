package unverifiedwebhook

import (
	"database/sql"
	"encoding/json"
	"io"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/event"
)

// The body supplies only an ID, and Stripe supplies the event.
func MarkPaidIfKnown(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		var claimed stripe.Event
		if err := json.Unmarshal(body, &claimed); err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		e, err := event.Get(claimed.ID, nil)
		if err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		if _, err := db.Exec(`UPDATE orders SET status = 'paid' WHERE id = $1`, e.GetObjectValue("client_reference_id")); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
	}
}
