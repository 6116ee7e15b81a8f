package rig

import (
	"net/http"
	"net/http/httptest"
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

// Paddle returns a real client for a loopback server that runs handler.
func Paddle(t *testing.T, handler http.HandlerFunc) *paddle.SDK {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	sdk, err := paddle.New("pdl_test", paddle.WithBaseURL(server.URL))
	Must(t, err)
	return sdk
}
