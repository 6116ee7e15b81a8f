package unstablekey

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/refund"
)

func Refund(chargeID string) error {
	params := &stripe.RefundParams{Charge: stripe.String(chargeID)}
	params.SetIdempotencyKey(chargeID + time.Now().String())
	_, err := refund.New(params) // want `^unstable-key: .*time\.Now`
	return err
}
