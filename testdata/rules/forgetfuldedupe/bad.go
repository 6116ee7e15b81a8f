package forgetfuldedupe

import (
	"database/sql"
	"net/http"
	"sync"

	"example.com/shop/rules/hook"
)

var seen sync.Map

func Credit(db *sql.DB, secret string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		p, err := hook.Read(r, secret)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		if _, loaded := seen.LoadOrStore(p.EventID, true); loaded {
			return
		}
		if _, err := db.Exec(`UPDATE wallets SET balance = balance + $1 WHERE customer_id = $2`, p.Amount, p.Customer); err != nil { // want `^forgetful-dedupe: `
			seen.Delete(p.EventID)
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
	}
}
