package fix

import "slices"

// A key that is too wide is as harmful as none: the provider answers the next
// operation with the result of the first. The analysis cannot see that, so the
// names decide here, in line with the catalog's advice for each endpoint.

var (
	// parties pay or are paid, and do so many times.
	parties = []string{
		"user", "customer", "account", "team", "org", "organization", "organisation", "tenant", "workspace", "company", "member",
		"owner", "client", "seller", "merchant", "vendor", "buyer", "payer", "payee", "recipient", "destination", "wallet",
	}
	// commonThings are shared by the operations of many parties, or by all those of one.
	commonThings = []string{"plan", "price", "product", "sku", "coupon", "method", "card", "source", "currency", "trace", "span"}
	// purchases may take several attempts to pay.
	purchases = []string{"order", "cart", "booking", "purchase", "invoice", "subscription", "sub"}
	// payments may be refunded, captured or shared out several times.
	payments = slices.Concat(purchases, []string{"payment", "charge", "intent", "pi", "session", "checkout", "transaction"})
)

// seenSeveralTimesBy lists, for the last word of an endpoint, the things that may rightly get several such calls.
func seenSeveralTimesBy(resource string) []string {
	switch resource {
	case "payment_intents", "charges", "subscriptions", "subscription_schedules", "sessions", "setup_intents":
		return purchases
	case "refunds", "transfers", "payouts", "topups", "capture", "confirm", "credit_notes", "credit_grants", "balance_transactions",
		"invoiceitems", "add_lines", "usage_records", "meter_events":
		return payments
	case "reversals":
		return append([]string{"transfer"}, payments...)
	}
	return nil
}

// suitableKeys lists the values, and the pairs of an ID and a counter, that stand for one call to an endpoint.
func suitableKeys(resource string, values []value) (keys [][]value) {
	if resource == "customers" || resource == "accounts" {
		return ownerKeys(values)
	}
	for _, id := range values {
		switch {
		case id.isCounter || slices.Contains(commonThings, id.noun):
		case slices.Contains(parties, id.noun) || slices.Contains(seenSeveralTimesBy(resource), id.noun):
			keys = append(keys, withEachCounter(id, values)...)
		default:
			keys = append(keys, []value{id})
		}
	}
	return keys
}

// ownerKeys lists the IDs of those for whom a customer or an account may be created, once each.
func ownerKeys(values []value) (keys [][]value) {
	var tenants [][]value
	for _, id := range values {
		// The provider's own ID for them is what the call is about to make.
		isProviders := slices.Contains(wordsOf(id.text), "stripe")
		switch {
		case id.isCounter || isProviders:
		case id.noun == "tenant":
			tenants = append(tenants, []value{id})
		case slices.Contains(parties, id.noun) || id.noun == "" || id.noun == "key":
			keys = append(keys, []value{id})
		}
	}
	// Where a tenant has users or customers of its own, its ID would make one customer of them all.
	if len(keys) == 0 {
		return tenants
	}
	return keys
}

// withEachCounter pairs an ID with the counters that may belong to it: those
// of its own record, and those of no record.
func withEachCounter(id value, values []value) (keys [][]value) {
	isOwnID := id.record == nil || len(wordsOf(id.text[len(id.record.Name()):])) == 1
	for _, counter := range values {
		if counter.isCounter && isOwnID && (counter.record == nil || counter.record == id.record) {
			keys = append(keys, []value{id, counter})
		}
	}
	return keys
}
