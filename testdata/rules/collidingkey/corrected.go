package collidingkey

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

func BillEachLine(orderID string, amounts map[string]int64) error {
	for lineID, amount := range amounts {
		params := &stripe.InvoiceItemParams{Amount: stripe.Int64(amount)}
		params.SetIdempotencyKey("item:" + orderID + ":" + lineID)
		if _, err := invoiceitem.New(params); err != nil {
			return err
		}
	}
	return nil
}
