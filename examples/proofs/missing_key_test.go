package proofs

import (
	"testing"

	"github.com/stripe/stripe-go/v76"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/missing-key/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/missing-key/corrected"
	"github.com/idemlint/idemlint/idemtest"
)

func TestMissingKey(t *testing.T) {
	const intents = "/v1/payment_intents"
	order := bad.Order{ID: "ord_1", Customer: "cus_1", Card: "pm_1", Cents: 500}

	t.Run("bad charges twice", func(t *testing.T) {
		api, sc := rig.Stripe(t)
		wantFailure(t, "took effect 2 times", func(t idemtest.T) {
			api.Retry(t, intents, func() error { return bad.Charge(sc, order) })
		})
	})
	t.Run("corrected charges once", func(t *testing.T) {
		api, sc := rig.Stripe(t)
		api.Retry(t, intents, func() error { return corrected.Charge(sc, corrected.Order(order)) })
	})
	t.Run("a key on the order alone refuses the other card", func(t *testing.T) {
		api, sc := rig.Stripe(t)
		declined := corrected.Order(order)
		declined.Card = "pm_card_chargeDeclined"
		wantRefusal(t, corrected.Charge(sc, declined), stripe.ErrorTypeCard)
		next := declined
		next.Card = "pm_2"
		wantRefusal(t, corrected.Charge(sc, next), stripe.ErrorTypeIdempotency)
		rig.Equal(t, "charges", api.Executed(intents), 0)
	})
}
