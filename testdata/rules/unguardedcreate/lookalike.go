package unguardedcreate

import (
	"context"

	paddle "github.com/PaddleHQ/paddle-go-sdk/v4"
)

// Paddle refuses a second customer with the same address.
func Register(ctx context.Context, sdk *paddle.SDK, email string) error {
	_, err := sdk.CreateCustomer(ctx, &paddle.CreateCustomerRequest{Email: email})
	return err
}
