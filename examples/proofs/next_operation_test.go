package proofs

import (
	"database/sql"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/PaddleHQ/paddle-go-sdk/v4"
	"github.com/aws/aws-lambda-go/events"
	"github.com/stripe/stripe-go/v76"

	"github.com/idemlint/idemlint/analyzers/rules"
	"github.com/idemlint/idemlint/examples/internal/rig"
	badignore "github.com/idemlint/idemlint/examples/proofs/testdata/bad-ignore/corrected"
	collidingkey "github.com/idemlint/idemlint/examples/proofs/testdata/colliding-key/corrected"
	forgetfuldedupe "github.com/idemlint/idemlint/examples/proofs/testdata/forgetful-dedupe/corrected"
	jobdedupe "github.com/idemlint/idemlint/examples/proofs/testdata/job-dedupe/corrected"
	lostevent "github.com/idemlint/idemlint/examples/proofs/testdata/lost-event/corrected"
	missingkey "github.com/idemlint/idemlint/examples/proofs/testdata/missing-key/corrected"
	overlappingevents "github.com/idemlint/idemlint/examples/proofs/testdata/overlapping-events/corrected"
	racydedupe "github.com/idemlint/idemlint/examples/proofs/testdata/racy-dedupe/corrected"
	rawcarddata "github.com/idemlint/idemlint/examples/proofs/testdata/raw-card-data/corrected"
	redirectfulfillment "github.com/idemlint/idemlint/examples/proofs/testdata/redirect-fulfillment/corrected"
	rejectedduplicate "github.com/idemlint/idemlint/examples/proofs/testdata/rejected-duplicate/corrected"
	requestdedupe "github.com/idemlint/idemlint/examples/proofs/testdata/request-dedupe/corrected"
	staleevent "github.com/idemlint/idemlint/examples/proofs/testdata/stale-event/corrected"
	unguardedcreate "github.com/idemlint/idemlint/examples/proofs/testdata/unguarded-create/corrected"
	unstablekey "github.com/idemlint/idemlint/examples/proofs/testdata/unstable-key/corrected"
	unusedignore "github.com/idemlint/idemlint/examples/proofs/testdata/unused-ignore/corrected"
	unverifiedwebhook "github.com/idemlint/idemlint/examples/proofs/testdata/unverified-webhook/corrected"
	webhookdedupe "github.com/idemlint/idemlint/examples/proofs/testdata/webhook-dedupe/corrected"
	"github.com/idemlint/idemlint/idemtest"
)

// Code that refuses everything after the first operation would survive every
// retry too. So each page's advice must be shown to let real work through.
func TestCorrectedCodeAllowsTheNextOperation(t *testing.T) {
	proofs := map[string]func(*testing.T){
		"bad-ignore":           seedsAnotherCustomer,
		"colliding-key":        billsTheSameProductsOnAnotherOrder,
		"forgetful-dedupe":     creditsAnotherInvoice("forgetful-dedupe", "", forgetfuldedupe.Webhook),
		"job-dedupe":           welcomesAnotherAddress,
		"lost-event":           creditsAnotherInvoice("lost-event", emptyWallet, lostevent.Webhook),
		"missing-key":          chargesAnotherCardAndAnotherOrder,
		"overlapping-events":   creditsAnotherInvoice("overlapping-events", emptyWallet, overlappingevents.Webhook),
		"racy-dedupe":          creditsAnotherInvoice("racy-dedupe", emptyWallet, racydedupe.Webhook),
		"raw-card-data":        savesAnotherCard,
		"redirect-fulfillment": confirmsAnotherCheckout,
		"rejected-duplicate":   licensesAnotherInvoice,
		"request-dedupe":       creditsAnotherPayment,
		"stale-event":          storesEachLaterStatus,
		"unguarded-create":     chargesAnotherAddon,
		"unstable-key":         makesAnotherPartialRefund,
		"unused-ignore":        createsAnotherUsersCustomer,
		"unverified-webhook":   marksAnotherTransactionPaid,
		"webhook-dedupe":       creditsAnotherInvoice("webhook-dedupe", emptyWallet, webhookdedupe.Webhook),
	}
	for _, rule := range rules.All() {
		if proof, ok := proofs[rule.ID]; ok {
			t.Run(rule.ID, proof)
		} else {
			t.Errorf("%s: nothing shows that its corrected code allows the next operation", rule.ID)
		}
	}
}

func chargesAnotherCardAndAnotherOrder(t *testing.T) {
	api, sc := rig.Stripe(t)
	order := missingkey.Order{ID: "ord_1", Customer: "cus_1", Card: "pm_card_chargeDeclined", Cents: 500}
	charge := func() error { return missingkey.Charge(sc, order) }
	wantRefusal(t, charge(), stripe.ErrorTypeCard)

	order.Card, order.Attempt = "pm_2", order.Attempt+1
	api.Retry(t, "/v1/payment_intents", charge)
	order.ID = "ord_2"
	api.Retry(t, "/v1/payment_intents", charge)
}

func makesAnotherPartialRefund(t *testing.T) {
	api, sc := rig.Stripe(t)
	api.Put("/v1/payment_intents/pi_1", `{"status": "succeeded", "amount": 500}`)
	for _, id := range []string{"ret_1", "ret_2"} {
		api.Retry(t, "/v1/refunds", func() error { return unstablekey.RefundReturn(sc, id, "pi_1", 200) })
	}
}

func billsTheSameProductsOnAnotherOrder(t *testing.T) {
	api, sc := rig.Stripe(t)
	for _, order := range []string{"ord_1", "ord_2"} {
		rig.Must(t, collidingkey.Bill(sc, order, "cus_1", map[string]int64{"lamp": 4000, "bulb": 300}))
	}
	rig.Equal(t, "products billed", api.Executed("/v1/invoiceitems"), 4)
}

func chargesAnotherAddon(t *testing.T) {
	api, sdk := rig.Paddle(t)
	db := rig.DB(t, schema(t, "unguarded-create/corrected")+`INSERT INTO addons VALUES ('add_1', 'ordered'), ('add_2', 'ordered');`)
	for _, id := range []string{"add_1", "add_2"} {
		addon := unguardedcreate.Addon{ID: id, Subscription: "sub_1", Price: "pri_1"}
		rig.Must(t, unguardedcreate.ChargeAddon(t.Context(), db, sdk, addon))
	}
	rig.Equal(t, "charges", api.Executed("/subscriptions/sub_1/charge"), 2)
}

func savesAnotherCard(t *testing.T) {
	api, sc := rig.Stripe(t)
	for _, card := range []string{"pm_1", "pm_2"} {
		api.Put("/v1/payment_methods/"+card, `{}`)
		body := strings.NewReader(`{"PaymentMethod": "` + card + `"}`)
		rig.Must(t, rawcarddata.SaveCard(sc, "cus_1", httptest.NewRequest(http.MethodPost, "/", body)))
		rig.Equal(t, "attachments of "+card, api.Executed("/v1/payment_methods/"+card+"/attach"), 1)
	}
}

func seedsAnotherCustomer(t *testing.T) {
	api, sc := rig.Stripe(t)
	for range 2 {
		rig.Must(t, badignore.SeedCustomer(sc))
	}
	rig.Equal(t, "customers", api.Executed("/v1/customers"), 2)
}

func createsAnotherUsersCustomer(t *testing.T) {
	api, sc := rig.Stripe(t)
	for _, user := range []string{"usr_1", "usr_2"} {
		api.Retry(t, "/v1/customers", func() error { return unusedignore.CreateCustomer(sc, user) })
	}
}

// nextInvoicePaid shares all but its ID with invoicePaid.
func nextInvoicePaid() idemtest.StripeEvent {
	next := invoicePaid
	next.Object = strings.Replace(next.Object, "in_1", "in_2", 1)
	return next
}

func creditsAnotherInvoice(rule, rows string, webhook func(*sql.DB, string) http.Handler) func(*testing.T) {
	return func(t *testing.T) {
		db := rig.DB(t, schema(t, rule+"/corrected")+rows)
		idemtest.Distinct(t, webhook(db, secret), invoicePaid, nextInvoicePaid(), timesCredited(t, db))
	}
}

func licensesAnotherInvoice(t *testing.T) {
	db := rig.DB(t, schema(t, "rejected-duplicate/corrected"))
	licences := func() int { return rig.Int(t, db, `SELECT count(*) FROM licences`) }
	idemtest.Distinct(t, rejectedduplicate.Webhook(db, secret), invoicePaid, nextInvoicePaid(), licences)
}

func marksAnotherTransactionPaid(t *testing.T) {
	db := rig.DB(t, schema(t, "unverified-webhook/corrected")+`INSERT INTO orders VALUES ('txn_1', 'open'), ('txn_2', 'open');`)
	completed := func(id string) idemtest.Event {
		return idemtest.PaddleEvent{Secret: secret, Type: "transaction.completed", Data: `{"id": "` + id + `"}`}
	}
	handler := unverifiedwebhook.Webhook(db, paddle.NewWebhookVerifier(secret))
	idemtest.Distinct(t, handler, completed("txn_1"), completed("txn_2"), func() int { return rig.Int(t, db, paidOrders) })
}

func confirmsAnotherCheckout(t *testing.T) {
	api, sc := rig.Stripe(t)
	db := rig.DB(t, schema(t, "redirect-fulfillment/corrected")+`INSERT INTO orders VALUES ('ord_1', 'open'), ('ord_2', 'open');`)
	site := redirectfulfillment.Shop{DB: db, Stripe: sc}.Routes(secret)
	first, second := payAtCheckout(t, api, sc, site, "ord_1"), payAtCheckout(t, api, sc, site, "ord_2")
	idemtest.Distinct(t, site, checkoutCompleted(first), checkoutCompleted(second), func() int { return rig.Int(t, db, paidOrders) })
}

func creditsAnotherPayment(t *testing.T) {
	api, sc := rig.Stripe(t)
	db := rig.DB(t, schema(t, "request-dedupe/corrected")+emptyWallet)
	site := requestdedupe.Shop{DB: db, Stripe: sc}.Routes()
	for _, payment := range []string{"pi_1", "pi_2"} {
		api.Put("/v1/payment_intents/"+payment, paidIntent)
		visit(t, site, http.MethodPost, "/confirm?payment_intent="+payment)
	}
	rig.Equal(t, "times credited", timesCredited(t, db)(), 2)
}

// A subscription may return to a status that it had before.
func storesEachLaterStatus(t *testing.T) {
	api, sc := rig.Stripe(t)
	db := rig.DB(t, schema(t, "stale-event/corrected")+trialSubscription)
	handler := staleevent.Webhook(db, sc, secret)
	for _, status := range []string{"active", "past_due", "active"} {
		api.Put("/v1/subscriptions/sub_1", `{"status": "`+status+`"}`)
		deliver(t, handler, subscriptionEvent("updated", status))
		rig.Equal(t, "stored status", storedStatus(t, db), status)
	}
}

// The second batch starts with a duplicate, which must not hold up the new job behind it.
func welcomesAnotherAddress(t *testing.T) {
	mail := rig.NewMailServer(t)
	welcomer := jobdedupe.Welcomer{Relay: mail.Addr, DB: rig.DB(t, schema(t, "job-dedupe/corrected"))}
	first := events.SQSMessage{MessageId: "msg_1", Body: "first@example.com"}
	second := events.SQSMessage{MessageId: "msg_2", Body: "second@example.com"}
	for _, batch := range [][]events.SQSMessage{{first}, {first, second}} {
		rig.Must(t, welcomer.Handle(t.Context(), events.SQSEvent{Records: batch}))
	}
	rig.Equal(t, "mails to the first", mail.Received(first.Body), 1)
	rig.Equal(t, "mails to the second", mail.Received(second.Body), 1)
}
