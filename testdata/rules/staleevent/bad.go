package staleevent

import (
	"database/sql"
	"net/http"

	"example.com/shop/rules/hook"
)

func CopyStatus(db *sql.DB, secret string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		e, err := hook.Event(r, secret)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		if e.Type != "customer.subscription.updated" && e.Type != "customer.subscription.deleted" {
			return
		}
		_, err = db.Exec(`UPDATE subscriptions SET status = $1 WHERE id = $2`, e.GetObjectValue("status"), e.GetObjectValue("id")) // want `^stale-event: `
		if err != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}
}
