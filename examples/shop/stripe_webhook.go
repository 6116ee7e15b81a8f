package shop

import (
	"encoding/json"
	"io"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/webhook"
)

func (s *Shop) stripeWebhook(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
	if err != nil {
		http.Error(w, "unreadable body", http.StatusBadRequest)
		return
	}
	event, err := webhook.ConstructEvent(body, r.Header.Get("Stripe-Signature"), s.StripeWebhookSecret)
	if err != nil {
		http.Error(w, "bad signature or API version", http.StatusBadRequest)
		return
	}
	if event.Type != stripe.EventTypePaymentIntentSucceeded {
		return
	}
	var intent stripe.PaymentIntent
	if err := json.Unmarshal(event.Data.Raw, &intent); err != nil {
		http.Error(w, "malformed payment intent", http.StatusBadRequest)
		return
	}
	if err := s.settle(r.Context(), stripePayment(&intent)); err != nil {
		tryAgain(w, r, err)
	}
}
