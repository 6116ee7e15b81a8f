package corrected

import (
	"fmt"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

type Order struct {
	ID, Customer, Card string
	Cents              int64
	// Attempt is stored, and goes up when Stripe declines a card.
	Attempt int
}

func Charge(sc *client.API, order Order) error {
	params := &stripe.PaymentIntentParams{
		Amount:        stripe.Int64(order.Cents),
		Currency:      stripe.String("usd"),
		Customer:      stripe.String(order.Customer),
		PaymentMethod: stripe.String(order.Card),
		Confirm:       stripe.Bool(true),
		OffSession:    stripe.Bool(true),
	}
	params.SetIdempotencyKey(fmt.Sprintf("charge:%s:%d", order.ID, order.Attempt))
	_, err := sc.PaymentIntents.New(params)
	return err
}
