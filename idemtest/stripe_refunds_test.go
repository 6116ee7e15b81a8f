package idemtest_test

import (
	"testing"

	"github.com/idemlint/idemlint/idemtest"
)

const alreadyRefunded = "charge_already_refunded"

func refundOf(params string) call { return post("/v1/refunds", "", params) }

func TestUnknownPaymentIsRefundedInFullOnce(t *testing.T) {
	for _, payment := range []string{"charge=ch_1", "payment_intent=pi_1"} {
		api := idemtest.NewStripeAPI(t)
		refundOf(payment+"&amount=200").want(t, api, 200, "re_")
		refundOf(payment).want(t, api, 200, "re_")
		refundOf(payment).want(t, api, 400, alreadyRefunded)
		refundOf(payment+"&amount=1").want(t, api, 400, alreadyRefunded)
		refundOf(payment+"_other").want(t, api, 200, "re_")
	}
}

func TestRefundsStopAtTheCapturedAmount(t *testing.T) {
	api := withAuthorizedIntent(t)
	post(intent+"/capture", "", "amount_to_capture=500").want(t, api, 200, "succeeded")
	partial := refundOf("payment_intent=pi_1&amount=200")
	partial.want(t, api, 200, "re_")
	partial.want(t, api, 200, "re_")
	partial.want(t, api, 400, `(100)","param":"amount"`)
	refundOf("payment_intent=pi_1").want(t, api, 200, `"amount":100`)
	partial.want(t, api, 400, alreadyRefunded)
}

func TestChargeAndItsIntentAreOnePayment(t *testing.T) {
	for path, link := range map[string]string{
		intent:             `{"latest_charge": "ch_1"}`,
		"/v1/charges/ch_1": `{"payment_intent": "pi_1"}`,
	} {
		for first, second := range map[string]string{"charge=ch_1": "payment_intent=pi_1", "payment_intent=pi_1": "charge=ch_1"} {
			api := idemtest.NewStripeAPI(t)
			api.Put(path, link)
			refundOf(first).want(t, api, 200, "re_")
			refundOf(second).want(t, api, 400, "Charge ch_1 has already been refunded.")
		}
	}
}

func TestRefusalIsReplayedAfterItsCauseIsGone(t *testing.T) {
	api := idemtest.NewStripeAPI(t)
	api.Put("/v1/refunds/re_1", `{"charge": "ch_1"}`)
	keyed := post("/v1/refunds", "k", "charge=ch_1")
	keyed.want(t, api, 400, alreadyRefunded)

	api.Put("/v1/refunds/re_1", `{"status": "failed"}`)
	keyed.want(t, api, 400, alreadyRefunded)
	refundOf("charge=ch_1").want(t, api, 200, "re_")
}

func TestRefundCanBeUpdated(t *testing.T) {
	api := idemtest.NewStripeAPI(t)
	api.Put("/v1/refunds/re_1", `{"charge": "ch_1"}`)
	post("/v1/refunds/re_1", "", "metadata[a]=1").want(t, api, 200, `"metadata":{"a":"1"}`)
}
