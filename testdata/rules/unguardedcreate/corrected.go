package unguardedcreate

import (
	"context"
	"database/sql"

	paddle "github.com/PaddleHQ/paddle-go-sdk/v4"
)

func ChargeAddonOnce(ctx context.Context, db *sql.DB, sdk *paddle.SDK, orderID, subscriptionID string) error {
	claim, err := db.ExecContext(ctx, `INSERT INTO addon_charges (order_id) VALUES ($1) ON CONFLICT DO NOTHING`, orderID)
	if err != nil {
		return err
	}
	if n, err := claim.RowsAffected(); err != nil || n == 0 {
		return err
	}
	_, err = sdk.CreateSubscriptionCharge(ctx, &paddle.CreateSubscriptionChargeRequest{SubscriptionID: subscriptionID})
	return err
}
