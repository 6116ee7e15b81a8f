package racydedupe

import (
	"database/sql"
	"net/http"

	"example.com/shop/rules/hook"
)

// The loser of a race violates the primary key, which rolls its credit back.
func CreditInTransaction(db *sql.DB, secret string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		p, err := hook.Read(r, secret)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		tx, err := db.Begin()
		if err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		defer tx.Rollback()
		var seen bool
		if err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM events WHERE id = $1)`, p.EventID).Scan(&seen); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		if seen {
			return
		}
		if _, err := tx.Exec(`UPDATE wallets SET balance = balance + $1 WHERE customer_id = $2`, p.Amount, p.Customer); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		if _, err := tx.Exec(`INSERT INTO events (id) VALUES ($1)`, p.EventID); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		if err := tx.Commit(); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}
}
