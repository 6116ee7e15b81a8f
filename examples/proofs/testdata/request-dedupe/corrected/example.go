package corrected

import (
	"context"

	"github.com/stripe/stripe-go/v76"
)

func (s Shop) confirm(ctx context.Context, paymentID string) error {
	payment, err := s.Stripe.PaymentIntents.Get(paymentID, nil)
	if err != nil || payment.Status != stripe.PaymentIntentStatusSucceeded {
		return err
	}
	tx, err := s.DB.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()

	claim, err := tx.ExecContext(ctx, `INSERT INTO fulfilled (payment)
		VALUES (?) ON CONFLICT (payment) DO NOTHING`, payment.ID)
	if err != nil {
		return err
	}
	if n, err := claim.RowsAffected(); err != nil || n == 0 {
		return err // nil for a repeat
	}
	_, err = tx.ExecContext(ctx, `UPDATE wallets SET credits = credits + ?
		WHERE customer = ?`, payment.Amount, payment.Customer.ID)
	if err != nil {
		return err
	}
	return tx.Commit()
}
