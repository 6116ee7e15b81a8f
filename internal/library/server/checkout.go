package server

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/sym"
)

// Some providers sign a payment for the buyer's browser, which posts that to the shop. Checking
// the signature confirms the payment as fetching it would. The route is no webhook: nobody redelivers there.

// checkCheckout is an SDK's check of such a signature.
func checkCheckout(c *eval.Call) *sym.Value {
	if !c.Mode.Delivers() {
		return nil
	}
	check := c.Attempt(&sym.Op{Kind: sym.Verify})
	confirmPayment(check, c.Program.Catalog.Provider(c.Entry.Provider))
	return sym.NewBool(check.Fails.Not())
}

func confirmPayment(check *sym.Op, provider *catalog.Provider) {
	check.Provider, check.ConfirmsPayment, check.Text = provider, true, "check of "+provider.Name+"'s checkout signature"
}

// findCheckouts marks the hand-written checks, which are known by the field that brings the signature.
func findCheckouts(t *effect.Trace) {
	for _, check := range t.Ops {
		_, brought := sidesOf(check)
		for _, provider := range t.Program.Catalog.Providers() {
			isSignature := func(v *sym.Value) bool { return isNamed(t.Machine, v, provider.CheckoutField) }
			if provider.CheckoutField != "" && slices.ContainsFunc(brought, isSignature) {
				confirmPayment(check, provider)
			}
		}
	}
}

// isNamed reports whether a part of the request is the field of a form, a map or a struct that has a name.
func isNamed(m *eval.Machine, v *sym.Value, name string) bool {
	switch {
	case isReadByName(v):
		return v.Args[1].Text == name
	case v.Source.Key != nil:
		return v.Source.Key.Text == name
	}
	return IsPostedField(m, v, name) || orm.JSONName(m.Program.Field(v.Source.Member)) == name
}
