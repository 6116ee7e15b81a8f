package rawcarddata

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentmethod"
)

// A constant is one of Stripe's test numbers, not a customer's.
func SaveTestCard() error {
	params := &stripe.PaymentMethodParams{Card: &stripe.PaymentMethodCardParams{Number: stripe.String("4242424242424242")}}
	_, err := paymentmethod.New(params)
	return err
}
