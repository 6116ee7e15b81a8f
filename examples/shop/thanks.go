package shop

import (
	"io"
	"net/http"

	"github.com/stripe/stripe-go/v76"
)

// thanks marks the order paid, so that the customer need not wait for the
// webhook to see it. Nothing depends on this page: they may never open it.
func (s *Shop) thanks(w http.ResponseWriter, r *http.Request) {
	params := &stripe.PaymentIntentParams{}
	params.Context = r.Context()
	intent, err := s.Stripe.PaymentIntents.Get(r.FormValue("payment_intent"), params)
	if err != nil {
		tryAgain(w, r, err)
		return
	}
	if intent.Status != stripe.PaymentIntentStatusSucceeded {
		http.Error(w, "The payment has not gone through.", http.StatusPaymentRequired)
		return
	}
	_, err = s.DB.ExecContext(r.Context(),
		`UPDATE orders SET status = 'paid' WHERE id = ? AND status = 'open'`, intent.Metadata["order"])
	if err != nil {
		tryAgain(w, r, err)
		return
	}
	_, _ = io.WriteString(w, "Thank you. Your credits are on their way.\n")
}
