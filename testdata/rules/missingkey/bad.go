package missingkey

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/refund"
)

func Refund(chargeID string) error {
	_, err := refund.New(&stripe.RefundParams{Charge: stripe.String(chargeID)}) // want `^missing-key: `
	return err
}

func RefundKeyedTooLate(chargeID string) error {
	params := &stripe.RefundParams{Charge: stripe.String(chargeID)}
	_, err := refund.New(params) // want `^missing-key: `
	params.SetIdempotencyKey("refund:" + chargeID)
	return err
}
