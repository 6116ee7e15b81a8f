// Package sdks holds idemtest against the real Stripe and Paddle SDKs, which
// its own module does not require.
package sdks
