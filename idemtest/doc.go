// Package idemtest checks, by running it, that payment code survives a retry.
//
// [Replay] delivers one signed [StripeEvent] or [PaddleEvent] to a webhook
// handler many times, and fails the test unless the effect happened once.
//
// [StripeAPI] is a loopback stand-in for Stripe that follows its rules for
// idempotency keys and can lose a response after doing the work.
//
// The package imports only the standard library.
package idemtest

// T is the part of [testing.TB] that this package uses.
type T interface {
	Helper()
	Cleanup(func())
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}
