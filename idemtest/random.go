package idemtest

import (
	"fmt"
	"math/rand/v2"
)

// randomToken has the 26 characters that follow the prefix of a Paddle ID.
// Stripe's IDs are opaque, so it serves for those too.
func randomToken() string {
	return fmt.Sprintf("%013x%013x", rand.Uint64N(1<<52), rand.Uint64N(1<<52))
}
