package bad

import (
	"context"

	"github.com/stripe/stripe-go/v76"
)

func (s Shop) confirm(ctx context.Context, paymentID string) error {
	payment, err := s.Stripe.PaymentIntents.Get(paymentID, nil)
	if err != nil || payment.Status != stripe.PaymentIntentStatusSucceeded {
		return err
	}
	_, err = s.DB.ExecContext(ctx, `UPDATE wallets SET credits = credits + ?
		WHERE customer = ?`, payment.Amount, payment.Customer.ID)
	return err
}
