package shop_test

import (
	"errors"
	"net/http"
	"testing"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/idemtest"
)

func TestSecondClickPlacesNoSecondOrder(t *testing.T) {
	f := newFixture(t)
	place := func(form string) int { return f.request(http.MethodPut, "/orders/ord_2", form).Code }
	for range 2 {
		rig.Equal(t, "same order", place("cents=900&email="+buyer), http.StatusNoContent)
	}
	rig.Equal(t, "other order under the ID", place("cents=100&email="+buyer), http.StatusConflict)
	rig.Equal(t, "no amount", place("email="+buyer), http.StatusBadRequest)
	rig.Equal(t, "open orders", f.orders("open"), 2)
}

func TestRetriedChargeHappensOnce(t *testing.T) {
	f := newFixture(t)
	f.stripeAPI.Retry(t, intents, func() error {
		if answer := f.charge("ord_1", "pm_1"); answer.Code != http.StatusSeeOther {
			return errors.New(answer.Body.String())
		}
		return nil
	})
}

func TestOrderHasOneAttempt(t *testing.T) {
	f := newFixture(t)
	rig.Equal(t, "declined card", f.charge("ord_1", "pm_card_chargeDeclined").Code, http.StatusPaymentRequired)
	rig.Equal(t, "another card", f.charge("ord_1", "pm_1").Code, http.StatusConflict)
	rig.Equal(t, "unknown order", f.charge("ord_2", "pm_1").Code, http.StatusNotFound)
	rig.Equal(t, "charges", f.stripeAPI.Executed(intents), 0)
}

func TestNoChargeAfterStripeForgetsTheKey(t *testing.T) {
	f := newFixture(t)
	f.charge("ord_1", "pm_1")
	rig.Exec(t, f.DB, `UPDATE orders SET created_at = created_at - 24 * 3600`)
	f.stripeAPI.ExpireKeys()
	rig.Equal(t, "status", f.charge("ord_1", "pm_1").Code, http.StatusGone)
	rig.Equal(t, "charges", f.stripeAPI.Executed(intents), 1)
}

func TestThanksPageAndWebhookCreditOnce(t *testing.T) {
	f := newFixture(t)
	thanks := f.charge("ord_1", "pm_1").Header().Get("Location")
	rig.Equal(t, "status", f.request(http.MethodGet, thanks, "").Code, http.StatusOK)
	rig.Equal(t, "paid orders", f.orders("paid"), 1)
	idemtest.Twice(t, f.handler, paidByStripe, f.timesCredited)
	f.request(http.MethodGet, thanks, "")
	rig.Equal(t, "credits", f.credits(), 500)
}
