package rejectedduplicate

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
		tx, err := db.Begin()
		if err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		defer tx.Rollback()
		claim, err := tx.Exec(`INSERT INTO events (id) VALUES ($1) ON CONFLICT DO NOTHING`, p.EventID) // want `^rejected-duplicate: `
		if err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		if n, _ := claim.RowsAffected(); n == 0 {
			w.WriteHeader(http.StatusConflict)
			return
		}
		if _, err := tx.Exec(`UPDATE wallets SET balance = balance + $1 WHERE customer_id = $2`, p.Amount, p.Customer); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		if err := tx.Commit(); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}
}
