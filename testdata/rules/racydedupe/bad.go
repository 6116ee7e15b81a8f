package racydedupe

import (
	"database/sql"
	"net/http"

	"example.com/shop/rules/hook"
)

func Credit(db *sql.DB, secret string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		p, err := hook.Read(r, secret)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		var seen bool
		if err := db.QueryRow(`SELECT EXISTS (SELECT 1 FROM events WHERE id = $1)`, p.EventID).Scan(&seen); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		if seen {
			return
		}
		if _, err := db.Exec(`UPDATE wallets SET balance = balance + $1 WHERE customer_id = $2`, p.Amount, p.Customer); err != nil { // want `^racy-dedupe: `
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		if _, err := db.Exec(`INSERT INTO events (id) VALUES ($1)`, p.EventID); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
	}
}
