package rig

import (
	"testing"

	"github.com/PaddleHQ/paddle-go-sdk/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"

	"github.com/idemlint/idemlint/idemtest"
)

// Stripe returns a stand-in and a real client for it. The client's own retries
// are off, because it sleeps between them.
func Stripe(t *testing.T) (*idemtest.StripeAPI, *client.API) {
	api := idemtest.NewStripeAPI(t)
	return api, client.New("sk_test", stripe.NewBackendsWithConfig(&stripe.BackendConfig{
		HTTPClient:        api.Client(),
		MaxNetworkRetries: stripe.Int64(0),
		LeveledLogger:     &stripe.LeveledLogger{Level: stripe.LevelNull},
	}))
}

// Paddle returns a stand-in and a real client for it.
func Paddle(t *testing.T) (*idemtest.PaddleAPI, *paddle.SDK) {
	t.Helper()
	api := idemtest.NewPaddleAPI(t)
	sdk, err := paddle.New("pdl_test", paddle.WithClient(api.Client()))
	Must(t, err)
	return api, sdk
}
