package shop_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/shop"
	"github.com/idemlint/idemlint/idemtest"
)

func forBothProviders(t *testing.T, test func(*testing.T, idemtest.Event)) {
	t.Run("stripe", func(t *testing.T) { test(t, paidByStripe) })
	t.Run("paddle", func(t *testing.T) { test(t, paidByPaddle) })
}

// No browser comes back in these tests: the customer has closed the tab.
func TestRepeatedEventSettlesOnce(t *testing.T) {
	forBothProviders(t, func(t *testing.T, event idemtest.Event) {
		f := newFixture(t)
		idemtest.Replay(t, f.handler, event, f.timesCredited)
		rig.Equal(t, "paid orders", f.orders("paid"), 1)
		rig.Equal(t, "welcome mails", f.mail.Received(buyer), 1)
	})
}

func TestRacingDeliveriesSettleOnce(t *testing.T) {
	forBothProviders(t, func(t *testing.T, event idemtest.Event) {
		f := fixtureOn(t, rig.RacingDB(t, withOrder, 4))
		idemtest.AtOnce(t, f.handler, event, 4, f.timesCredited)
		rig.Equal(t, "welcome mails", f.mail.Received(buyer), 1)
	})
}

func TestFailedDeliveryIsSettledOnRetry(t *testing.T) {
	forBothProviders(t, func(t *testing.T, event idemtest.Event) {
		f := newFixture(t)
		mend := rig.BreakUpdates(t, f.DB, "orders")
		f.deliver(event, http.StatusInternalServerError)
		mend()
		idemtest.Twice(t, f.handler, event, f.timesCredited)
	})
}

func TestRecordOutlastsRetriesAndResends(t *testing.T) {
	f := newFixture(t)
	f.deliver(paidByStripe, http.StatusOK)
	rig.Must(t, f.Prune(t.Context(), time.Now().AddDate(0, 0, 31)))
	f.deliver(paidByStripe, http.StatusOK)
	rig.Equal(t, "credits", f.credits(), 500)

	rig.Must(t, f.Prune(t.Context(), time.Now().AddDate(1, 0, 0)))
	rig.Equal(t, "records after a year", rig.Int(t, f.DB, `SELECT count(*) FROM completed_work`), 0)
}

func TestTwoEventsForOnePaymentCreditOnce(t *testing.T) {
	f := newFixture(t)
	twin := paidByStripe
	twin.ID = "evt_twin"
	f.deliver(paidByStripe, http.StatusOK)
	f.deliver(twin, http.StatusOK)
	rig.Equal(t, "credits", f.credits(), 500)
}

func TestSecondPaymentGetsNoSecondWelcome(t *testing.T) {
	f := newFixture(t)
	f.deliver(paidByStripe, http.StatusOK)
	f.deliver(paidByPaddle, http.StatusOK)
	rig.Equal(t, "credits", f.credits(), 1000)
	rig.Equal(t, "welcome mails", f.mail.Received(buyer), 1)
}

func TestEventsThatPayForNothing(t *testing.T) {
	f := newFixture(t)
	forStripe, forPaddle := paidByStripe, paidByPaddle
	forStripe.Secret, forPaddle.Secret = "wrong", "wrong"
	f.deliver(forStripe, http.StatusBadRequest)
	f.deliver(forPaddle, http.StatusForbidden)

	forStripe, forPaddle = paidByStripe, paidByPaddle
	forStripe.Type, forPaddle.Type = "payment_intent.created", "transaction.created"
	f.deliver(forStripe, http.StatusOK)
	f.deliver(forPaddle, http.StatusOK)

	f.deliver(paddleEvent(paddleTransaction("txn_short", 499, noon)), http.StatusOK)
	f.deliver(stripeEvent(`{"id": "pi_no_order", "amount": 500, "currency": "usd"}`), http.StatusOK)
	rig.Equal(t, "credits", f.credits(), 0)
	rig.Equal(t, "open orders", f.orders("open"), 1)
}

func TestEmptySecretIsRefused(t *testing.T) {
	if _, err := (&shop.Shop{StripeWebhookSecret: "whsec_test"}).Handler(); err == nil {
		t.Error("the shop started with no Paddle secret")
	}
}
