package unguardedcreate

import (
	"context"

	paddle "github.com/PaddleHQ/paddle-go-sdk/v4"
)

func ChargeAddon(ctx context.Context, sdk *paddle.SDK, subscriptionID string) error {
	_, err := sdk.CreateSubscriptionCharge(ctx, &paddle.CreateSubscriptionChargeRequest{SubscriptionID: subscriptionID}) // want `^unguarded-create: `
	return err
}
