package webhookdedupe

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
		if _, err := db.Exec(`UPDATE wallets SET balance = balance + $1 WHERE customer_id = $2`, p.Amount, p.Customer); err != nil { // want `^webhook-dedupe: `
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
	}
}
