package shop_test

import (
	"net/http"
	"strings"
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
	for _, write := range []string{
		"INSERT ON completed_work", "INSERT ON ledger", "UPDATE ON orders", "INSERT ON accounts", "UPDATE OF welcomed ON accounts",
	} {
		t.Run(write, func(t *testing.T) {
			forBothProviders(t, func(t *testing.T, event idemtest.Event) {
				f := newFixture(t)
				idemtest.Recovers(t, f.handler, event, rig.Outage(t, f.DB, write), f.timesCredited)
				rig.Equal(t, "paid orders", f.orders("paid"), 1)
				rig.Equal(t, "welcome mails", f.mail.Received(buyer), 1)
			})
		})
	}
}

func TestEqualOrdersOfOneBuyerBothSettle(t *testing.T) {
	forSecondOrder := strings.NewReplacer("ord_1", "ord_2").Replace
	for provider, paid := range map[string][2]idemtest.Event{
		"stripe": {paidByStripe, stripeEvent(forSecondOrder(stripeIntent("pi_2", 500, noon)))},
		"paddle": {paidByPaddle, paddleEvent(forSecondOrder(paddleTransaction("txn_2", 500, noon)))},
	} {
		t.Run(provider, func(t *testing.T) {
			f := newFixture(t)
			f.request(http.MethodPut, "/orders/ord_2", "cents=500&email="+buyer)
			idemtest.Distinct(t, f.handler, paid[0], paid[1], f.timesCredited)
			rig.Equal(t, "paid orders", f.orders("paid"), 2)
		})
	}
}

func TestOrderOfEventsDoesNotMatter(t *testing.T) {
	type books struct{ paidOrders, payments, credits, welcomeMails int }
	start := func() (http.Handler, func() books) {
		f := newFixture(t)
		return f.handler, func() books {
			return books{f.orders("paid"), rig.Int(t, f.DB, `SELECT count(*) FROM ledger`), f.credits(), f.mail.Received(buyer)}
		}
	}
	failedAtStripe := stripeEvent(strings.Replace(paidByStripe.Object, "succeeded", "requires_payment_method", 1))
	failedAtPaddle := paddleEvent(strings.Replace(paidByPaddle.Data, "completed", "ready", 1))
	failedAtStripe.Type, failedAtPaddle.Type = "payment_intent.payment_failed", "transaction.payment_failed"

	idemtest.Reversed(t, start, failedAtStripe, paidByStripe)
	idemtest.Reversed(t, start, failedAtPaddle, paidByPaddle)
	idemtest.Reversed(t, start, paidByStripe, paidByPaddle)
}

func TestLateEventLeavesARefundedOrderAlone(t *testing.T) {
	f := newFixture(t)
	f.deliver(paidByStripe, http.StatusOK)
	rig.Must(t, f.Refund(t.Context(), "ord_1"))
	f.deliver(paidByStripe, http.StatusOK)
	rig.Equal(t, "refunded orders", f.orders("refunded"), 1)
	rig.Equal(t, "credits", f.credits(), 0)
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
