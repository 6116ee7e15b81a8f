package corrected

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

// Bill adds one invoice item for each product of an order.
func Bill(sc *client.API, orderID, customer string, cents map[string]int64) error {
	for product, amount := range cents {
		params := &stripe.InvoiceItemParams{
			Customer:    stripe.String(customer),
			Description: stripe.String(product),
			Amount:      stripe.Int64(amount),
			Currency:    stripe.String("usd"),
		}
		params.SetIdempotencyKey("item:" + orderID + ":" + product)
		if _, err := sc.InvoiceItems.New(params); err != nil {
			return err
		}
	}
	return nil
}
