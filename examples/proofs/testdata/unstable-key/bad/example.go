package bad

import (
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

// RefundReturn pays back one stored return. A payment may have several.
func RefundReturn(sc *client.API, returnID, payment string, cents int64) error {
	params := &stripe.RefundParams{
		PaymentIntent: stripe.String(payment),
		Amount:        stripe.Int64(cents),
	}
	params.SetIdempotencyKey(returnID + ":" + uuid.NewString())
	_, err := sc.Refunds.New(params)
	return err
}
