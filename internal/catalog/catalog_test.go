package catalog_test

import (
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/idemlint/idemlint/internal/catalog"
)

func parse(t *testing.T, text string) (spec catalog.Spec) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &spec); err != nil {
		t.Fatal(err)
	}
	return spec
}

func open(t *testing.T, text string) *catalog.Catalog {
	t.Helper()
	c, err := catalog.New(parse(t, text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestInvalidEntriesNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		`providers: [{hosts: [api.example.com]}]`:                                      `provider "": name is empty`,
		`providers: [{name: Acme, endpoints: [{call: /charges, class: money}]}]`:       `provider "Acme": call is "/charges"`,
		`providers: [{name: Acme, endpoints: [{call: POST /charges, class: costly}]}]`: `class is "costly"`,
		`functions: [{does: safe}]`:                                                    `name is empty`,
		`functions: [{name: a.F, does: charges}]`:                                      `function "a.F": does is "charges"`,
		`functions: [{name: "a.{F,G", does: safe}]`:                                    `braces do not pair up`,
		`functions: [{name: "a.{F,{G,H}}", does: safe}]`:                               `braces do not pair up`,
		`functions: [{name: "a.` + strings.Repeat("{x,y}", 64) + `", does: safe}]`:     `more than 1000 names`,
		`functions: [{name: a.F, does: call, provider: Acme, call: POST /charges}]`:    `provider is "Acme"`,
		`functions: [{name: a.F, does: call, provider: Stripe}]`:                       `write a verb and a path`,
		`functions: [{name: a.F, does: webhook}]`:                                      `provider is ""`,
		`functions: [{name: a.F, does: guard}]`:                                        `a guard needs key`,
		`functions: [{name: a.F, does: key}]`:                                          `a key carrier needs value`,
		`functions: [{name: a.F, does: guard, key: arg0}]`:                             `"arg0" names no value`,
		`functions: [{name: a.F, does: guard, key: arg1, traits: [atomic]}]`:           `a trait is "atomic"`,
		`functions: [{name: a.F, does: query, verb: merge}]`:                           `verb is "merge"`,
		`types: [{name: a.T, is: payload}]`:                                            `type "a.T": is is "payload"`,
		`types: [{name: a.T, is: event}]`:                                              `provider is ""`,
	} {
		if _, err := catalog.New(parse(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", text, err, want)
		}
	}
}

func TestUnversioned(t *testing.T) {
	for name, want := range map[string]string{
		"github.com/stripe/stripe-go/v82":            "github.com/stripe/stripe-go",
		"github.com/stripe/stripe-go/v82/refund.New": "github.com/stripe/stripe-go/refund.New",
		"github.com/stripe/stripe-go/v82.Params.Key": "github.com/stripe/stripe-go.Params.Key",
		"github.com/stripe/stripe-go/refund.New":     "github.com/stripe/stripe-go/refund.New",
		"gopkg.in/gomail.v2.Dialer":                  "gopkg.in/gomail.Dialer",
		"example.com/api/v1.Client":                  "example.com/api/v1.Client",
		"example.com/api/v2beta.Client":              "example.com/api/v2beta.Client",
		"example.com/vault.v2":                       "example.com/vault.v2",
		"":                                           "",
	} {
		if got := catalog.Unversioned(name); got != want {
			t.Errorf("Unversioned(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestEndpoint(t *testing.T) {
	c := open(t, "")
	for _, test := range []struct {
		provider, call string
		class          catalog.Class
		known          bool
	}{
		{"Stripe", "POST /v1/refunds", catalog.Money, true},
		{"Stripe", "POST /v1/transfers/tr_1/reversals", catalog.Money, true},
		{"Stripe", "POST /v1/customers", catalog.Duplicate, true},
		{"Stripe", "POST /v1/customers/*", catalog.Harmless, true},
		{"Stripe", "GET /v1/customers/*", catalog.Reads, true},
		{"Stripe", "POST /v1/invoices/create_preview", catalog.Reads, true},
		{"Stripe", "POST /v1/no_such_thing", catalog.Harmless, false},
		{"Paddle", "POST /subscriptions/*/charge", catalog.Money, true},
		{"Paddle", "POST /v1/refunds", catalog.Harmless, false},
		{"PayPal", "POST /v1/payments/payouts", catalog.Money, true},
		{"PayPal", "POST /v2/checkout/orders/*/capture", catalog.Harmless, true},
	} {
		if e, known := c.Endpoint(c.Provider(test.provider), test.call); e.Class != test.class || known != test.known {
			t.Errorf("%+v: got class %s, known %t", test, e.Class, known)
		}
	}
}

func TestIsProviderSDK(t *testing.T) {
	c := open(t, "")
	for path, want := range map[string]bool{
		"github.com/stripe/stripe-go":            true,
		"github.com/stripe/stripe-go/v82/refund": true,
		"github.com/stripe/stripe-go-extras":     false,
		"example.com/stripe":                     false,
	} {
		if got := c.IsProviderSDK(path); got != want {
			t.Errorf("IsProviderSDK(%q) = %t", path, got)
		}
	}
}

func TestOwnEntriesWinAndLeaveTheBuiltInOnesAlone(t *testing.T) {
	const call, function = "POST /v1/customers", "github.com/stripe/stripe-go/v82.NewIdempotencyKey"
	own := open(t, `
providers: [{name: stripe, endpoints: [{call: `+call+`, class: harmless}]}]
functions: [{name: `+function+`, does: stable}]`)
	for _, test := range []struct {
		catalog *catalog.Catalog
		class   catalog.Class
		role    catalog.Role
	}{{own, catalog.Harmless, catalog.Stable}, {open(t, ""), catalog.Duplicate, catalog.Fresh}} {
		stripe := test.catalog.Provider("Stripe")
		e, _ := test.catalog.Endpoint(stripe, call)
		if role := test.catalog.Function(function).Does; e.Class != test.class || role != test.role || stripe.KeyHeader != "Idempotency-Key" {
			t.Errorf("got %s, %s and header %q, want %s and %s", e.Class, role, stripe.KeyHeader, test.class, test.role)
		}
	}
}
