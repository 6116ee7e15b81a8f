package proofs

import (
	"testing"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/unstable-key/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/unstable-key/corrected"
	"github.com/idemlint/idemlint/idemtest"
)

func TestUnstableKey(t *testing.T) {
	const refunds = "/v1/refunds"

	t.Run("bad refunds twice", func(t *testing.T) {
		api, sc := rig.Stripe(t)
		wantFailure(t, "took effect 2 times", func(t idemtest.T) {
			api.Retry(t, refunds, func() error { return bad.RefundReturn(sc, "ret_1", "pi_1", 200) })
		})
	})
	t.Run("corrected refunds once", func(t *testing.T) {
		api, sc := rig.Stripe(t)
		api.Retry(t, refunds, func() error { return corrected.RefundReturn(sc, "ret_1", "pi_1", 200) })
	})
	t.Run("a key on the payment alone reports a second refund that is never made", func(t *testing.T) {
		api, sc := rig.Stripe(t)
		for range 2 {
			rig.Must(t, corrected.RefundReturn(sc, "pi_1", "pi_1", 200))
		}
		rig.Equal(t, "refunds", api.Executed(refunds), 1)
	})
}
