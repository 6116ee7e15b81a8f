package ignores

import (
	"github.com/stripe/stripe-go/v76/customer"
)

// Test files get no findings, not even for this comment.
//
//idemlint:ignore
func seed() {
	customer.New(nil)
}
