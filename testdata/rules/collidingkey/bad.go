package collidingkey

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

func Bill(orderID string, amounts map[string]int64) error {
	for _, amount := range amounts {
		params := &stripe.InvoiceItemParams{Amount: stripe.Int64(amount)}
		params.SetIdempotencyKey("item:" + orderID)
		if _, err := invoiceitem.New(params); err != nil { // want `^colliding-key: `
			return err
		}
	}
	return nil
}
