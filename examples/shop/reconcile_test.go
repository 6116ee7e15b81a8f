package shop_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/idemlint/idemlint/examples/internal/rig"
)

func TestReconcileNamesEachMismatch(t *testing.T) {
	f := newFixture(t)
	from, to := noon.Add(-time.Hour), noon.Add(time.Hour)

	// More than fit on one page of Stripe's list.
	for i := range 12 {
		id := fmt.Sprint("pi_agreed_", i)
		f.stripeAPI.Put(intents+"/"+id, stripeIntent(id, 500, noon))
		f.deliver(stripeEvent(stripeIntent(id, 500, noon)), http.StatusOK)
	}
	f.stripeAPI.Put(intents+"/pi_missed", stripeIntent("pi_missed", 500, from))
	f.stripeAPI.Put(intents+"/pi_later", stripeIntent("pi_later", 500, to))
	f.stripeAPI.Put(intents+"/pi_unpaid", fmt.Sprintf(`{"created": %d}`, noon.Unix()))
	f.deliver(stripeEvent(stripeIntent("pi_unknown", 500, noon)), http.StatusOK)

	f.deliver(paddleEvent(paddleTransaction("txn_agreed", 500, noon)), http.StatusOK)
	f.deliver(paddleEvent(paddleTransaction("txn_differs", 500, noon)), http.StatusOK)
	f.paddleAPI.HandleFunc("GET /transactions", func(w http.ResponseWriter, r *http.Request) {
		rig.Equal(t, "order", r.FormValue("order_by"), "created_at[DESC]")
		_, _ = fmt.Fprintf(w, `{"data": [%s, %s, %s, %s]}`,
			paddleTransaction("txn_later", 500, to),
			paddleTransaction("txn_agreed", 500, noon),
			paddleTransaction("txn_differs", 700, noon),
			paddleTransaction("txn_earlier", 500, from.Add(-time.Second)))
	})

	got, err := f.Reconcile(t.Context(), from, to)
	rig.Must(t, err)
	want := []string{
		"paddle txn_differs: collected 700 usd, but booked 500 usd",
		"stripe pi_missed: collected 500 usd, but not in the ledger",
		"stripe pi_unknown: booked 500 usd, but not collected",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReconcileFailsIfAProviderIsDown(t *testing.T) {
	f := newFixture(t)
	f.paddleAPI.HandleFunc("GET /transactions", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusInternalServerError)
		_, _ = io.WriteString(w, `{"error": {"type": "api_error", "code": "internal_error"}}`)
	})
	if got, err := f.Reconcile(t.Context(), noon, noon.Add(time.Hour)); err == nil {
		t.Errorf("got %q, want an error", got)
	}
}
