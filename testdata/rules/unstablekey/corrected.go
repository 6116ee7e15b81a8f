package unstablekey

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/refund"
)

func RefundOnce(chargeID string) error {
	params := &stripe.RefundParams{Charge: stripe.String(chargeID)}
	params.SetIdempotencyKey("refund:" + chargeID)
	_, err := refund.New(params)
	return err
}
