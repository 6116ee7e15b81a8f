package overlappingevents

import (
	"database/sql"
	"net/http"

	"example.com/shop/rules/hook"
)

// Both types add under the event's ID, but a session that starts a subscription is left to its invoice.
func CreditPurchasesAndRenewals(db *sql.DB, secret string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		e, err := hook.Event(r, secret)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		switch e.Type {
		case "checkout.session.completed":
			if e.GetObjectValue("mode") == "payment" {
				err = creditOnce(db, e.ID, e.GetObjectValue("customer"))
			}
		case "invoice.paid":
			err = creditOnce(db, e.ID, e.GetObjectValue("customer"))
		}
		if err != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}
}
