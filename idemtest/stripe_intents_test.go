package idemtest_test

import (
	"testing"

	"github.com/idemlint/idemlint/idemtest"
)

const (
	intent          = "/v1/payment_intents/pi_1"
	unexpectedState = "payment_intent_unexpected_state"
)

// withAuthorizedIntent returns a stand-in on which 700 can be captured from pi_1.
func withAuthorizedIntent(t *testing.T) *idemtest.StripeAPI {
	api := idemtest.NewStripeAPI(t)
	api.Put(intent, `{"amount": 700, "capture_method": "manual"}`)
	post(intent+"/confirm", "", "").want(t, api, 200, `"amount_capturable":700`)
	return api
}

func TestFinishedIntentRefusesEveryStep(t *testing.T) {
	for finish, status := range map[string]string{"capture": "succeeded", "cancel": "canceled"} {
		api := withAuthorizedIntent(t)
		first := post(intent+"/"+finish, "k", "")
		first.want(t, api, 200, status)
		for _, step := range []string{"confirm", "capture", "cancel"} {
			post(intent+"/"+step, "", "metadata[a]=1").want(t, api, 400, unexpectedState)
		}
		first.want(t, api, 200, status)
		get(intent).want(t, api, 200, `"metadata":{},"object":"payment_intent","status":"`+status)
	}
}

func TestAuthorizedIntentIsNotConfirmedAgain(t *testing.T) {
	post(intent+"/confirm", "", "").want(t, withAuthorizedIntent(t), 400, unexpectedState)
}

func TestDeclinedIntentTakesAnotherCard(t *testing.T) {
	api := idemtest.NewStripeAPI(t)
	api.Put(intent, `{"amount": 700}`)
	post(intent+"/confirm", "", "payment_method=pm_card_chargeDeclined").want(t, api, 402, "card_declined")
	post(intent+"/confirm", "", "payment_method=pm_2").want(t, api, 200, `"amount_received":700`)
}

func TestPartialCaptureIsFinalByDefault(t *testing.T) {
	api := withAuthorizedIntent(t)
	capture := post(intent+"/capture", "", "amount_to_capture=200")
	capture.want(t, api, 200, `"amount_capturable":0,"amount_received":200`)
	capture.want(t, api, 400, unexpectedState)
}

func TestCapturesThatAreNotFinalAddUp(t *testing.T) {
	api := withAuthorizedIntent(t)
	capture := func(amount string) call {
		return post(intent+"/capture", "", "final_capture=false&amount_to_capture="+amount)
	}
	capture("300").want(t, api, 200, `"amount_capturable":400,"amount_received":300`)
	capture("300").want(t, api, 200, `"status":"requires_capture"`)
	capture("300").want(t, api, 400, "amount_too_large")
	capture("all").want(t, api, 400, "parameter_invalid_integer")
	capture("100").want(t, api, 200, `"status":"succeeded"`)
}

func TestIntentMadeWithPutCanBeCaptured(t *testing.T) {
	api := idemtest.NewStripeAPI(t)
	api.Put(intent, `{}`)
	post(intent+"/capture", "", "amount_to_capture=200").want(t, api, 200, `"status":"succeeded"`)
}
