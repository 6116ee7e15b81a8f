package proofs

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/PaddleHQ/paddle-go-sdk/v4"
	"github.com/PaddleHQ/paddle-go-sdk/v4/pkg/paddlenotification"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
	"github.com/stripe/stripe-go/v76/webhook"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/idemtest"
)

// These tests hold idemtest against the real SDKs, which its own module cannot import.

func TestStripeVerifierAcceptsEvents(t *testing.T) {
	construct := func(event idemtest.StripeEvent) (got stripe.Event, err error) {
		idemtest.Deliver(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			var body []byte
			if body, err = io.ReadAll(r.Body); err == nil {
				got, err = webhook.ConstructEvent(body, r.Header.Get("Stripe-Signature"), secret)
			}
		}), event)
		return got, err
	}

	got, err := construct(invoicePaid)
	rig.Must(t, err)
	rig.Equal(t, "type", got.Type, stripe.EventTypeInvoicePaid)
	rig.Equal(t, "customer", got.GetObjectValue("customer"), "cus_1")

	otherSecret, noVersion := invoicePaid, invoicePaid
	otherSecret.Secret, noVersion.APIVersion = "whsec_other", ""
	_, err = construct(otherSecret)
	rig.Equal(t, "with another secret", err, webhook.ErrNoValidSignature)
	if _, err = construct(noVersion); err == nil || !strings.Contains(err.Error(), "API version") {
		t.Errorf("with no version: got %v, want an API version error", err)
	}
}

func TestPaddleVerifierAcceptsEvents(t *testing.T) {
	var got paddlenotification.TransactionCompleted
	verifier := paddle.NewWebhookVerifier(secret, paddle.VerifierWithTimestampTolerance(time.Minute))
	handler := verifier.Middleware(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := json.NewDecoder(r.Body).Decode(&got); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		}
	}))

	event := idemtest.PaddleEvent{Secret: secret, ID: "evt_1", Type: "transaction.completed", Data: `{"id": "txn_1"}`}
	rig.Equal(t, "status", idemtest.Deliver(t, handler, event).Code, http.StatusOK)
	rig.Equal(t, "event", got.EventID, "evt_1")
	rig.Equal(t, "transaction", got.Data.ID, "txn_1")
	event.Secret = "pdl_other"
	rig.Equal(t, "with another secret", idemtest.Deliver(t, handler, event).Code, http.StatusForbidden)
}

// The client is set up as docs/idemtest.md says, so it retries by itself.
func TestStripeClientRetriesDroppedResponse(t *testing.T) {
	const intents = "/v1/payment_intents"
	api := idemtest.NewStripeAPI(t)
	sc := client.New("sk_test", stripe.NewBackends(api.Client()))
	api.DropResponses(intents, 1)

	intent, err := sc.PaymentIntents.New(&stripe.PaymentIntentParams{
		Amount: stripe.Int64(500), Customer: stripe.String("cus_1"), Confirm: stripe.Bool(true),
	})
	rig.Must(t, err)
	rig.Equal(t, "status", intent.Status, stripe.PaymentIntentStatusSucceeded)
	rig.Equal(t, "amount", intent.Amount, 500)
	rig.Equal(t, "customer", intent.Customer.ID, "cus_1")
	rig.Equal(t, "replayed", intent.LastResponse.Header.Get("Idempotent-Replayed"), "true")
	rig.Equal(t, "requests", len(api.Requests()), 2)
	rig.Equal(t, "charges", api.Executed(intents), 1)
}

func TestStripeClientDecodesEveryCollection(t *testing.T) {
	_, sc := rig.Stripe(t)
	var params stripe.Params
	for _, name := range []string{"currency", "customer", "description", "destination", "charge", "payment_intent", "payment_method"} {
		params.AddExtra(name, "x_1")
	}
	params.AddExtra("amount", "500")
	for path, object := range map[string]stripe.LastResponseSetter{
		"charges": &stripe.Charge{}, "checkout/sessions": &stripe.CheckoutSession{}, "credit_notes": &stripe.CreditNote{},
		"customers": &stripe.Customer{}, "invoiceitems": &stripe.InvoiceItem{}, "invoices": &stripe.Invoice{},
		"payment_intents": &stripe.PaymentIntent{}, "payment_methods": &stripe.PaymentMethod{}, "payouts": &stripe.Payout{},
		"prices": &stripe.Price{}, "products": &stripe.Product{}, "refunds": &stripe.Refund{},
		"subscriptions": &stripe.Subscription{}, "transfers": &stripe.Transfer{},
	} {
		if err := sc.Charges.B.Call(http.MethodPost, "/v1/"+path, "sk_test", &params, object); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
