package idemtest

import (
	"fmt"
	"net/http"
	"net/url"
)

// declinedCard is the payment method that Stripe's test mode always declines.
const declinedCard = "pm_card_chargeDeclined"

// refuseIntentStep refuses a step that the intent is already past. One that
// comes too early is let through, so that a test need not confirm an intent
// that it made with Put.
func refuseIntentStep(intent object, action string) (refusal response, refused bool) {
	status := field[string](intent, "status")
	isOver := status == "succeeded" || status == "canceled"
	isConfirmed := isOver || status == "requires_capture"

	// Callers match on this wording, since the code is the same in every case.
	var message string
	switch {
	case action == "capture" && status == "succeeded":
		message = "This PaymentIntent could not be captured because it has already been captured."
	case action == "capture" && isOver:
		message = fmt.Sprintf("This PaymentIntent could not be captured because it has a status of %s.", status)
	case action == "cancel" && isOver, action == "confirm" && isConfirmed:
		message = fmt.Sprintf("You cannot %s this PaymentIntent because it has a status of %s.", action, status)
	default:
		return response{}, false
	}
	return stripeError{
		Type: invalidRequestError, Code: "payment_intent_unexpected_state", Message: message, PaymentIntent: intent,
	}.withStatus(http.StatusBadRequest), true
}

// confirmIntent stores a declined intent too, so that another card can be tried on it.
func (s *resources) confirmIntent(at address, intent object) response {
	s.store(at, intent)
	amount := encode(field[int64](intent, "amount"))
	switch {
	case field[string](intent, "payment_method") == declinedCard:
		return failure(http.StatusPaymentRequired, "card_error", "card_declined", "Your card was declined.")
	case field[string](intent, "capture_method") == "manual":
		intent["status"], intent["amount_capturable"] = encode("requires_capture"), amount
	default:
		intent["status"], intent["amount_received"] = encode("succeeded"), amount
	}
	return success(intent)
}

func (s *resources) captureIntent(at address, intent object, params url.Values) response {
	authorized, received := field[int64](intent, "amount"), field[int64](intent, "amount_received")
	capturable := authorized - received
	amount, err := intParamOr(params, "amount_to_capture", capturable)
	if err != nil {
		return invalidInteger("amount_to_capture", err)
	}
	amountIsKnown := authorized > 0
	if amountIsKnown && amount > capturable {
		return invalidParam("amount_to_capture", "amount_too_large",
			fmt.Sprintf("The amount to capture, %d, is more than the capturable amount, %d.", amount, capturable))
	}

	status, left := "succeeded", int64(0)
	takesTheRest := amountIsKnown && amount == capturable
	if params.Get("final_capture") == "false" && !takesTheRest {
		status, left = "requires_capture", max(capturable-amount, 0)
	}
	intent["status"] = encode(status)
	intent["amount_received"], intent["amount_capturable"] = encode(received+amount), encode(left)
	s.store(at, intent)
	return success(intent)
}
