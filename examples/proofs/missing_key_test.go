package proofs

import (
	"testing"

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
	t.Run("corrected charges each order once", func(t *testing.T) {
		api, sc := rig.Stripe(t)
		for _, id := range []string{"ord_1", "ord_2"} {
			order := corrected.Order(order)
			order.ID = id
			api.Retry(t, intents, func() error { return corrected.Charge(sc, order) })
		}
	})
}
