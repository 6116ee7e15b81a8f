// Package idemtest checks, by running it, that payment code survives a retry.
//
// Four checks deliver signed events, a [StripeEvent], [StripeThinEvent] or
// [PaddleEvent], to a webhook handler:
//
//   - [Replay]: one event, delivered many times, has its effect once.
//   - [Distinct]: two different events both count.
//   - [Recovers]: a delivery that fails takes effect when it is sent again.
//   - [Reversed]: events in reverse order end in the same state.
//
// [StripeAPI] and [PaddleAPI] are loopback stand-ins for the providers. They
// treat a repeated request as the provider does, and can lose a response after
// doing the work.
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
