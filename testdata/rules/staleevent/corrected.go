package staleevent

import (
	"database/sql"
	"net/http"

	"github.com/stripe/stripe-go/v76/subscription"

	"example.com/shop/rules/hook"
)

func FetchStatus(db *sql.DB, secret string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		e, err := hook.Event(r, secret)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		if e.Type != "customer.subscription.updated" && e.Type != "customer.subscription.deleted" {
			return
		}
		current, err := subscription.Get(e.GetObjectValue("id"), nil)
		if err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		_, err = db.Exec(`UPDATE subscriptions SET status = $1 WHERE id = $2`, current.Status, current.ID)
		if err != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}
}

func CopyNewerStatus(db *sql.DB, secret string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		e, err := hook.Event(r, secret)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		if e.Type != "customer.subscription.updated" && e.Type != "customer.subscription.deleted" {
			return
		}
		_, err = db.Exec(`UPDATE subscriptions SET status = $1, event_at = $2 WHERE id = $3 AND event_at <= $2`,
			e.GetObjectValue("status"), e.Created, e.GetObjectValue("id"))
		if err != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}
}
