package corrected

import (
	"database/sql"
	"fmt"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/checkout/session"

	"example.com/shop/rules/hook"
)

type Shop struct {
	DB     *sql.DB
	Secret string
}

func (s *Shop) Routes(mux *http.ServeMux) {
	mux.HandleFunc("POST /orders/{id}/pay", s.pay)
	mux.HandleFunc("GET /thanks", s.thanks)
	mux.HandleFunc("POST /stripe", s.paid)
}

func (s *Shop) pay(w http.ResponseWriter, r *http.Request) {
	cs, err := session.New(&stripe.CheckoutSessionParams{
		ClientReferenceID: stripe.String(r.PathValue("id")),
		SuccessURL:        stripe.String("https://shop.example.com/thanks?session={CHECKOUT_SESSION_ID}"),
	})
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	http.Redirect(w, r, cs.URL, http.StatusSeeOther)
}

func (s *Shop) thanks(w http.ResponseWriter, r *http.Request) {
	cs, err := session.Get(r.FormValue("session"), nil)
	if err != nil || cs.PaymentStatus != stripe.CheckoutSessionPaymentStatusPaid {
		w.WriteHeader(http.StatusPaymentRequired)
		return
	}
	if _, err := s.DB.Exec(`UPDATE orders SET status = 'paid' WHERE id = $1`, cs.ClientReferenceID); err != nil {
		w.WriteHeader(http.StatusInternalServerError)
		return
	}
	fmt.Fprintln(w, "Thank you.")
}

func (s *Shop) paid(w http.ResponseWriter, r *http.Request) {
	p, err := hook.Read(r, s.Secret)
	if err != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	if _, err := s.DB.Exec(`UPDATE orders SET status = 'paid' WHERE id = $1`, p.ID); err != nil {
		w.WriteHeader(http.StatusInternalServerError)
		return
	}
}
