package unstablekey

import (
	"database/sql"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/refund"
)

// The key may have been random once, but every retry reads the same row.
func RefundUnderStoredKey(db *sql.DB, orderID, chargeID string) error {
	var key string
	if err := db.QueryRow(`SELECT refund_key FROM orders WHERE id = $1`, orderID).Scan(&key); err != nil {
		return err
	}
	params := &stripe.RefundParams{Charge: stripe.String(chargeID)}
	params.SetIdempotencyKey(key)
	_, err := refund.New(params)
	return err
}
