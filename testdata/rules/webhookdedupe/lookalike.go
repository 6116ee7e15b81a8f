package webhookdedupe

import (
	"database/sql"
	"net/http"

	"example.com/shop/rules/hook"
)

// There is no guard, but the handler only sets an absolute value.
func MarkPaid(db *sql.DB, secret string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		p, err := hook.Read(r, secret)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		if _, err := db.Exec(`UPDATE orders SET status = 'paid' WHERE id = $1`, p.ID); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
	}
}
