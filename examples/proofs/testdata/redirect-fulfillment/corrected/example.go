package corrected

import (
	"context"
	"net/http"

	"github.com/stripe/stripe-go/v76"

	"github.com/idemlint/idemlint/examples/proofs/testdata/hook"
)

func (s Shop) Routes(secret string) *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /orders/{id}/checkout", s.checkout)
	mux.HandleFunc("GET /thanks", s.thanks) // the SuccessURL; calls confirm
	mux.Handle("POST /webhook", hook.Stripe(secret, s.onEvent))
	return mux
}

func (s Shop) onEvent(ctx context.Context, e stripe.Event) error {
	switch e.Type {
	case stripe.EventTypeCheckoutSessionCompleted,
		stripe.EventTypeCheckoutSessionAsyncPaymentSucceeded:
		return s.confirm(ctx, e.GetObjectValue("id"))
	}
	return nil
}
