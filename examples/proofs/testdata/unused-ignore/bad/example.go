package bad

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func CreateCustomer(sc *client.API, userID string) error {
	params := &stripe.CustomerParams{}
	params.SetIdempotencyKey("customer:" + userID)
	//idemlint:ignore missing-key sign-up has no user ID yet
	_, err := sc.Customers.New(params)
	return err
}
