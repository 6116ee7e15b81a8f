package collidingkey

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

// The loop resends one request, which is what a key is for.
func BillWithRetries(orderID string, amount int64) (err error) {
	for range 3 {
		params := &stripe.InvoiceItemParams{Amount: stripe.Int64(amount)}
		params.SetIdempotencyKey("total:" + orderID)
		if _, err = invoiceitem.New(params); err == nil {
			return nil
		}
	}
	return err
}
