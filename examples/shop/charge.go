package shop

import (
	"database/sql"
	"errors"
	"net/http"
	"time"

	"github.com/stripe/stripe-go/v76"
)

// payableFor is shorter than the 24 hours for which Stripe keeps a key, so no
// retry can come after the order's key is forgotten.
const payableFor = 12 * time.Hour

// chargeOrder charges a payment method that Stripe.js made in the browser. An
// order has one key and so one attempt: after a decline, place a new order.
func (s *Shop) chargeOrder(w http.ResponseWriter, r *http.Request) {
	o, err := s.order(r.Context(), r.PathValue("id"))
	switch {
	case errors.Is(err, sql.ErrNoRows):
		http.NotFound(w, r)
		return
	case err != nil:
		tryAgain(w, r, err)
		return
	case o.status != "open":
		w.WriteHeader(http.StatusNoContent)
		return
	case time.Since(o.created) > payableFor:
		http.Error(w, "this order has expired", http.StatusGone)
		return
	}

	params := &stripe.PaymentIntentParams{
		Amount:        stripe.Int64(o.cents),
		Currency:      stripe.String("usd"),
		PaymentMethod: stripe.String(r.FormValue("payment_method")),
		Confirm:       stripe.Bool(true),
		ReturnURL:     stripe.String(s.BaseURL + "/thanks"),
		Metadata:      map[string]string{"order": o.id},
	}
	params.Context = r.Context()
	params.SetIdempotencyKey("charge:" + o.id)
	intent, err := s.Stripe.PaymentIntents.New(params)

	refusal, refused := errors.AsType[*stripe.Error](err)
	switch {
	case refused && refusal.Type == stripe.ErrorTypeCard:
		http.Error(w, "declined; place a new order to use another card", http.StatusPaymentRequired)
	case refused && refusal.Type == stripe.ErrorTypeIdempotency:
		http.Error(w, "this order was already submitted with another card", http.StatusConflict)
	case refused && refusal.HTTPStatusCode == http.StatusBadRequest:
		http.Error(w, "Stripe cannot charge this amount to this payment method", http.StatusBadRequest)
	case err != nil:
		tryAgain(w, r, err)
	case intent.NextAction != nil && intent.NextAction.RedirectToURL != nil:
		// The bank wants to see the customer first, and sends them on to ReturnURL.
		http.Redirect(w, r, intent.NextAction.RedirectToURL.URL, http.StatusSeeOther)
	default:
		http.Redirect(w, r, "/thanks?payment_intent="+intent.ID, http.StatusSeeOther)
	}
}
