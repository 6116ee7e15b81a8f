package shop

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
)

// Refund returns an order's Stripe payment in full and takes back its credits.
// After any error, call it again.
func (s *Shop) Refund(ctx context.Context, orderID string) error {
	o, err := s.order(ctx, orderID)
	if err != nil {
		return fmt.Errorf("order %q: %w", orderID, err)
	}
	var intentID string
	err = s.DB.QueryRowContext(ctx, `SELECT transaction_id FROM ledger WHERE provider = 'stripe' AND order_id = ?`, o.id).
		Scan(&intentID)
	if err != nil {
		return fmt.Errorf("the Stripe payment of order %q: %w", o.id, err)
	}
	key, err := s.refundKey(ctx, o.id)
	if err != nil {
		return err
	}

	params := &stripe.RefundParams{PaymentIntent: stripe.String(intentID)}
	params.Context = ctx
	params.SetIdempotencyKey(key)
	if _, err := s.Stripe.Refunds.New(params); err != nil {
		// This is the answer to a retry that comes after Stripe has forgotten the key.
		if refusal, ok := errors.AsType[*stripe.Error](err); !ok || refusal.Code != stripe.ErrorCodeChargeAlreadyRefunded {
			return err
		}
	}

	return s.transact(ctx, func(tx *sql.Tx) error {
		first, err := changed(tx.ExecContext(ctx, `UPDATE orders SET status = 'refunded' WHERE id = ? AND status = 'paid'`, o.id))
		if err != nil || !first {
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE accounts SET credits = credits - ? WHERE email = ?`, o.cents, o.email)
		return err
	})
}

// refundKey stores a random key before Stripe sees it. Every caller reads back
// the one that was stored first, whichever it minted itself.
func (s *Shop) refundKey(ctx context.Context, orderID string) (string, error) {
	_, err := s.DB.ExecContext(ctx, `INSERT INTO refunds (order_id, idempotency_key)
		VALUES (?, ?) ON CONFLICT (order_id) DO NOTHING`, orderID, uuid.NewString())
	if err != nil {
		return "", err
	}
	var key string
	err = s.DB.QueryRowContext(ctx, `SELECT idempotency_key FROM refunds WHERE order_id = ?`, orderID).Scan(&key)
	return key, err
}
