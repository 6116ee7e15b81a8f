package lookalike

import (
	"fmt"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/checkout/session"
)

type Shop struct{}

func (s *Shop) Routes(mux *http.ServeMux) {
	mux.HandleFunc("POST /orders/{id}/pay", s.pay)
	mux.HandleFunc("GET /thanks", s.thanks)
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
	// The page only shows the payment, so closing the tab loses nothing.
	fmt.Fprintln(w, "Thank you for order", cs.ClientReferenceID)
}
