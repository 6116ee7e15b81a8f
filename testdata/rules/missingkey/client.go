package missingkey

import (
	"context"

	"github.com/stripe/stripe-go/v82"
)

func PayOut(ctx context.Context, sc *stripe.Client, amount int64) error {
	_, err := sc.V1Payouts.Create(ctx, &stripe.PayoutCreateParams{Amount: stripe.Int64(amount)}) // want `^missing-key: `
	return err
}

func PayOutOnce(ctx context.Context, sc *stripe.Client, batchID string, amount int64) error {
	params := &stripe.PayoutCreateParams{Amount: stripe.Int64(amount)}
	params.SetIdempotencyKey("payout:" + batchID)
	_, err := sc.V1Payouts.Create(ctx, params)
	return err
}
