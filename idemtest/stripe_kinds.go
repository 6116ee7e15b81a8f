package idemtest

import (
	"maps"
	"net/url"
)

// kind describes the objects of one collection.
type kind struct {
	name, idPrefix string
	status         string // of a new object, if it has one
	// actions maps each POST below an object to the status that it leaves. It is
	// empty if the status stays, or depends on the request.
	actions map[string]string
}

// kinds is keyed by the collection's path below /v1/.
var kinds = map[string]kind{
	"charges":           {"charge", "ch", "succeeded", nil},
	"checkout/sessions": {"checkout.session", "cs", "open", map[string]string{"expire": "expired"}},
	"credit_notes":      {"credit_note", "cn", "issued", nil},
	"customers":         {"customer", "cus", "", nil},
	"invoiceitems":      {"invoiceitem", "ii", "", nil},
	"invoices":          {"invoice", "in", "draft", map[string]string{"finalize": "open", "pay": "paid", "void": "void"}},
	"payment_intents": {"payment_intent", "pi", "requires_payment_method",
		map[string]string{"confirm": "", "capture": "", "cancel": "canceled"}},
	"payment_methods": {"payment_method", "pm", "", map[string]string{"attach": "", "detach": ""}},
	"payouts":         {"payout", "po", "pending", nil},
	"prices":          {"price", "price", "", nil},
	"products":        {"product", "prod", "", nil},
	"refunds":         {"refund", "re", "succeeded", nil},
	"subscriptions":   {"subscription", "sub", "active", nil},
	"transfers":       {"transfer", "tr", "", nil},
}

// echoed lists the text params that come back as fields of the same name and
// type. Echoing every param would give SDKs fields that they cannot decode.
var echoed = []string{
	"capture_method", "charge", "client_reference_id", "currency", "customer", "description", "destination",
	"email", "mode", "name", "payment_intent", "payment_method", "success_url",
}

// withParams returns a copy of o that holds the params.
func withParams(o object, params url.Values) (object, error) {
	o = maps.Clone(o)
	for _, name := range echoed {
		if params.Has(name) {
			o[name] = encode(params.Get(name))
		}
	}
	if params.Has("amount") {
		amount, err := intParam(params, "amount")
		if err != nil {
			return nil, err
		}
		o["amount"] = encode(amount)
	}
	metadata := map[string]string{}
	maps.Copy(metadata, field[map[string]string](o, "metadata"))
	maps.Copy(metadata, mapParam(params, "metadata"))
	o["metadata"] = encode(metadata)
	return o, nil
}
