package ignores

import (
	"github.com/stripe/stripe-go/v76/customer"
)

func OnTheLine() {
	customer.New(nil) //idemlint:ignore missing-key sandbox data
	customer.New(nil) // want `^missing-key: `
}

func OnTheLineAbove() {
	//idemlint:ignore missing-key sandbox data
	customer.New(nil)
	customer.New(nil) // want `^missing-key: `
}

// InTheDocComment seeds a sandbox.
//
//idemlint:ignore missing-key sandbox data
func InTheDocComment() {
	customer.New(nil)
	customer.New(nil)
}

func OfAnotherRule() {
	//idemlint:ignore unstable-key sandbox data
	customer.New(nil) // want `^missing-key: `
}

func Malformed() {
	/* want `^bad-ignore: .*no reason` */ //idemlint:ignore missing-key
	customer.New(nil)                     // want `^missing-key: `

	/* want `^bad-ignore: .*unknown rule "missing-keys"` */ //idemlint:ignore missing-keys sandbox data
	customer.New(nil)                                       // want `^missing-key: `
}
