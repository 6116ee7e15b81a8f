package overlappingevents

import (
	"database/sql"
	"net/http"

	"example.com/shop/rules/hook"
)

func CreditEachInvoice(db *sql.DB, secret string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		e, err := hook.Event(r, secret)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		if e.Type == "invoice.paid" || e.Type == "invoice.payment_succeeded" {
			err = creditOnce(db, e.GetObjectValue("id"), e.GetObjectValue("customer"))
		}
		if err != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}
}

func creditOnce(db *sql.DB, id, customer string) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	claim, err := tx.Exec(`INSERT INTO events (id) VALUES ($1) ON CONFLICT DO NOTHING`, id)
	if err != nil {
		return err
	}
	if n, err := claim.RowsAffected(); err != nil || n == 0 {
		return err
	}
	if _, err := tx.Exec(`UPDATE wallets SET balance = balance + 100 WHERE customer_id = $1`, customer); err != nil {
		return err
	}
	return tx.Commit()
}
