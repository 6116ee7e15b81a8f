package shop_test

import (
	"database/sql"
	"errors"
	"net/http"
	"testing"

	"github.com/idemlint/idemlint/examples/internal/rig"
)

func TestRetriedRefundHappensOnce(t *testing.T) {
	f := newFixture(t)
	f.deliver(paidByStripe, http.StatusOK)
	f.stripeAPI.Retry(t, refunds, func() error { return f.Refund(t.Context(), "ord_1") })
	rig.Must(t, f.Refund(t.Context(), "ord_1"))
	rig.Equal(t, "refunds", f.stripeAPI.Executed(refunds), 1)
	rig.Equal(t, "credits", f.credits(), 0)
	rig.Equal(t, "refunded orders", f.orders("refunded"), 1)
}

func TestRefundFinishesAfterStripeForgetsTheKey(t *testing.T) {
	f := newFixture(t)
	f.deliver(paidByStripe, http.StatusOK)
	f.stripeAPI.DropResponses(refunds, 1)
	rig.Equal(t, "first run failed", f.Refund(t.Context(), "ord_1") != nil, true)
	f.stripeAPI.ExpireKeys()
	rig.Must(t, f.Refund(t.Context(), "ord_1"))
	rig.Equal(t, "refunds", f.stripeAPI.Executed(refunds), 1)
	rig.Equal(t, "credits", f.credits(), 0)
}

func TestUnpaidOrderIsNotRefunded(t *testing.T) {
	f := newFixture(t)
	rig.Equal(t, "payment not found", errors.Is(f.Refund(t.Context(), "ord_1"), sql.ErrNoRows), true)
	rig.Equal(t, "requests to Stripe", len(f.stripeAPI.Requests()), 0)
}
