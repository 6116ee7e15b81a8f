package staleevent

import (
	"database/sql"
	"net/http"

	"example.com/shop/rules/hook"
)

// The status is copied from the event, but nothing undoes a cancellation.
func CopyStatusUntilCanceled(db *sql.DB, secret string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		e, err := hook.Event(r, secret)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		if e.Type != "customer.subscription.updated" && e.Type != "customer.subscription.deleted" {
			return
		}
		_, err = db.Exec(`UPDATE subscriptions SET status = $1 WHERE id = $2 AND status <> 'canceled'`,
			e.GetObjectValue("status"), e.GetObjectValue("id"))
		if err != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}
}
