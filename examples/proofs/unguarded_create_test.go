package proofs

import (
	"slices"
	"testing"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/unguarded-create/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/unguarded-create/corrected"
	"github.com/idemlint/idemlint/idemtest"
)

func TestUnguardedCreate(t *testing.T) {
	const charges = "/subscriptions/sub_1/charge"
	addon := bad.Addon{ID: "add_1", Subscription: "sub_1", Price: "pri_1"}
	ordered := schema(t, "unguarded-create/corrected") + `INSERT INTO addons VALUES ('add_1', 'ordered');`

	t.Run("bad charges twice", func(t *testing.T) {
		api, sdk := rig.Paddle(t)
		charge := func() error { return bad.ChargeAddon(t.Context(), sdk, addon) }
		wantFailure(t, "took effect 2 times", func(t idemtest.T) { api.Retry(t, charges, charge) })
	})
	t.Run("corrected charges once after a lost response", func(t *testing.T) {
		api, sdk := rig.Paddle(t)
		db := rig.DB(t, ordered)
		charge := func() error { return corrected.ChargeAddon(t.Context(), db, sdk, corrected.Addon(addon)) }
		api.Retry(t, charges, charge)
		rig.Equal(t, "a later run", charge(), corrected.ErrSubmitted)
	})
	t.Run("corrected charges once in a race", func(t *testing.T) {
		api, sdk := rig.Paddle(t)
		db := rig.RacingDB(t, ordered, 2)
		results := make(chan error)
		for range 2 {
			go func() { results <- corrected.ChargeAddon(t.Context(), db, sdk, corrected.Addon(addon)) }()
		}
		got := []error{<-results, <-results}
		if !slices.Contains(got, nil) || !slices.Contains(got, corrected.ErrSubmitted) {
			t.Errorf("got %v, want one success and one ErrSubmitted", got)
		}
		rig.Equal(t, "charges", api.Executed(charges), 1)
	})
}
