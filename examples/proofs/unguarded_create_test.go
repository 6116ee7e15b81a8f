package proofs

import (
	"io"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/PaddleHQ/paddle-go-sdk/v4"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/unguarded-create/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/unguarded-create/corrected"
)

func TestUnguardedCreate(t *testing.T) {
	addon := bad.Addon{ID: "add_1", Subscription: "sub_1", Price: "pri_1"}
	ordered := schema(t, "unguarded-create/corrected") + `INSERT INTO addons VALUES ('add_1', 'ordered');`

	// provider charges for every request, as Paddle does, and loses its first answers.
	provider := func(t *testing.T, lost int64) (*paddle.SDK, *atomic.Int64) {
		charges := new(atomic.Int64)
		return rig.Paddle(t, func(w http.ResponseWriter, r *http.Request) {
			rig.Equal(t, "request", r.Method+" "+r.URL.Path, "POST /subscriptions/sub_1/charge")
			if charges.Add(1) <= lost {
				panic(http.ErrAbortHandler)
			}
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, `{"data": {"id": "sub_1"}}`)
		}), charges
	}

	t.Run("bad charges twice", func(t *testing.T) {
		sdk, charges := provider(t, 1)
		rig.Equal(t, "first run failed", bad.ChargeAddon(t.Context(), sdk, addon) != nil, true)
		rig.Must(t, bad.ChargeAddon(t.Context(), sdk, addon))
		rig.Equal(t, "charges", charges.Load(), 2)
	})
	t.Run("corrected charges once after a lost response", func(t *testing.T) {
		sdk, charges := provider(t, 1)
		db := rig.DB(t, ordered)
		charge := func() error { return corrected.ChargeAddon(t.Context(), db, sdk, corrected.Addon(addon)) }
		rig.Equal(t, "first run failed", charge() != nil, true)
		rig.Equal(t, "second run", charge(), corrected.ErrSubmitted)
		rig.Equal(t, "charges", charges.Load(), 1)
	})
	t.Run("corrected charges another add-on of the same subscription", func(t *testing.T) {
		sdk, charges := provider(t, 0)
		db := rig.DB(t, ordered+`INSERT INTO addons VALUES ('add_2', 'ordered');`)
		for _, id := range []string{"add_1", "add_2"} {
			next := corrected.Addon(addon)
			next.ID = id
			rig.Must(t, corrected.ChargeAddon(t.Context(), db, sdk, next))
		}
		rig.Equal(t, "charges", charges.Load(), 2)
	})
	t.Run("corrected charges once in a race", func(t *testing.T) {
		sdk, charges := provider(t, 0)
		db := rig.RacingDB(t, ordered, 2)
		results := make(chan error)
		for range 2 {
			go func() { results <- corrected.ChargeAddon(t.Context(), db, sdk, corrected.Addon(addon)) }()
		}
		got := []error{<-results, <-results}
		if !slices.Contains(got, nil) || !slices.Contains(got, corrected.ErrSubmitted) {
			t.Errorf("got %v, want one success and one ErrSubmitted", got)
		}
		rig.Equal(t, "charges", charges.Load(), 1)
	})
}
