package corrected

import (
	"database/sql"
	"net/http"

	"github.com/stripe/stripe-go/v76/client"
)

type Shop struct {
	DB     *sql.DB
	Stripe *client.API
}

func (s Shop) Routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /confirm", func(w http.ResponseWriter, r *http.Request) {
		if err := s.confirm(r.Context(), r.FormValue("payment_intent")); err != nil {
			http.Error(w, "try again", http.StatusInternalServerError)
			return
		}
		http.Redirect(w, r, "/wallet", http.StatusSeeOther)
	})
	return mux
}
