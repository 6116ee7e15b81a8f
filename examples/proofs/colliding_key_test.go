package proofs

import (
	"testing"

	"github.com/stripe/stripe-go/v76"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/colliding-key/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/colliding-key/corrected"
)

func TestCollidingKey(t *testing.T) {
	const items = "/v1/invoiceitems"
	products := map[string]int64{"lamp": 4000, "bulb": 300}

	t.Run("bad never bills the second product", func(t *testing.T) {
		api, sc := rig.Stripe(t)
		for range 2 {
			wantRefusal(t, bad.Bill(sc, "ord_1", "cus_1", products), stripe.ErrorTypeIdempotency)
		}
		rig.Equal(t, "products billed", api.Executed(items), 1)
	})
	t.Run("corrected bills each product once", func(t *testing.T) {
		api, sc := rig.Stripe(t)
		for range 2 {
			rig.Must(t, corrected.Bill(sc, "ord_1", "cus_1", products))
		}
		rig.Equal(t, "products billed", api.Executed(items), 2)
	})
}
