package bad

import (
	"context"

	"github.com/PaddleHQ/paddle-go-sdk/v4"
)

func ChargeAddon(ctx context.Context, sdk *paddle.SDK, a Addon) error {
	_, err := sdk.CreateSubscriptionCharge(ctx, a.chargeRequest())
	return err
}
