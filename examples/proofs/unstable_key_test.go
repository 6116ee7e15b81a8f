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
	t.Run("corrected refunds each return once", func(t *testing.T) {
		api, sc := rig.Stripe(t)
		for _, id := range []string{"ret_1", "ret_2"} {
			api.Retry(t, refunds, func() error { return corrected.RefundReturn(sc, id, "pi_1", 200) })
		}
	})
}
