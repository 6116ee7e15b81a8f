package missingkey

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/customer"
	"github.com/stripe/stripe-go/v76/refund"
)

// An update sets absolute values, so a repeat changes nothing.
func Rename(customerID, name string) error {
	_, err := customer.Update(customerID, &stripe.CustomerParams{Name: stripe.String(name)})
	return err
}

// The params, and so the key, are the business of callers that are not in sight.
func Send(params *stripe.RefundParams) error {
	_, err := refund.New(params)
	return err
}
