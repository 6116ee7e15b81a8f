// Package buggy sells passes to a gym. It has three defects that each cost
// money on a retry, for idemlint to find. The shop beside it shows the remedies.
package buggy

import (
	"fmt"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
	"github.com/stripe/stripe-go/v76/refund"
)

// Pass is an order for ten visits.
type Pass struct {
	ID, Customer, Card string
	Cents              int64
}

// Charge bills the member's saved card.
func Charge(pass Pass) (*stripe.PaymentIntent, error) {
	return paymentintent.New(&stripe.PaymentIntentParams{
		Amount:        stripe.Int64(pass.Cents),
		Currency:      stripe.String("usd"),
		Customer:      stripe.String(pass.Customer),
		PaymentMethod: stripe.String(pass.Card),
		Confirm:       stripe.Bool(true),
		OffSession:    stripe.Bool(true),
	})
}

// RefundUnused pays back the visits that are left on a pass.
func RefundUnused(pass Pass, payment string, visits int64) (*stripe.Refund, error) {
	params := &stripe.RefundParams{
		PaymentIntent: stripe.String(payment),
		Amount:        stripe.Int64(pass.Cents * visits / 10),
	}
	params.SetIdempotencyKey(newKey(pass.ID))
	return refund.New(params)
}

func newKey(id string) string {
	return fmt.Sprintf("%s-%d", id, time.Now().UnixNano())
}
