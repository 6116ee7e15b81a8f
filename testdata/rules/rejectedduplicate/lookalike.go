package rejectedduplicate

import (
	"database/sql"
	"net/http"

	"example.com/shop/rules/hook"
)

// Only a race reaches the unique violation, and its retry is answered with 200.
func Record(db *sql.DB, secret string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		p, err := hook.Read(r, secret)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		var seen bool
		if err := db.QueryRow(`SELECT EXISTS (SELECT 1 FROM payments WHERE intent_id = $1)`, p.ID).Scan(&seen); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		if seen {
			return
		}
		if _, err := db.Exec(`INSERT INTO payments (intent_id, amount) VALUES ($1, $2)`, p.ID, p.Amount); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
	}
}
