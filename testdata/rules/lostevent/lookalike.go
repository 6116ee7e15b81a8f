package lostevent

import (
	"database/sql"
	"log"
	"net/http"
	"net/smtp"

	"example.com/shop/rules/hook"
)

// Only the receipt can be lost, after the work is stored.
func MarkPaid(db *sql.DB, secret string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		p, err := hook.Read(r, secret)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		paid, err := db.Exec(`UPDATE orders SET status = 'paid' WHERE id = $1 AND status = 'open'`, p.ID)
		if err != nil {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		if n, _ := paid.RowsAffected(); n == 0 {
			return
		}
		if err := smtp.SendMail("mail.example.com:25", nil, "shop@example.com", []string{p.Customer}, nil); err != nil {
			log.Print(err)
		}
	}
}
