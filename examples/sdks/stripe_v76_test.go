package sdks

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
	"github.com/stripe/stripe-go/v76/webhook"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/idemtest"
)

const secret = "whsec_test"

var invoicePaid = idemtest.StripeEvent{
	Secret: secret, APIVersion: stripe.APIVersion, Type: "invoice.paid", Object: `{"id": "in_1", "customer": "cus_1"}`,
}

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

// wantInvalidRequest returns the refusal, for a closer look.
func wantInvalidRequest(t *testing.T, err error, code stripe.ErrorCode) *stripe.Error {
	t.Helper()
	refusal, ok := errors.AsType[*stripe.Error](err)
	if !ok {
		t.Fatalf("got %v, want Stripe's %s", err, code)
	}
	rig.Equal(t, "status", refusal.HTTPStatusCode, http.StatusBadRequest)
	rig.Equal(t, "type", refusal.Type, stripe.ErrorTypeInvalidRequest)
	rig.Equal(t, "code", refusal.Code, code)
	return refusal
}

func TestStripeClientCapturesOnce(t *testing.T) {
	_, sc := rig.Stripe(t)
	intent, err := sc.PaymentIntents.New(&stripe.PaymentIntentParams{
		Amount: stripe.Int64(500), CaptureMethod: stripe.String("manual"), Confirm: stripe.Bool(true),
	})
	rig.Must(t, err)
	intent, err = sc.PaymentIntents.Capture(intent.ID, &stripe.PaymentIntentCaptureParams{
		AmountToCapture: stripe.Int64(200), FinalCapture: stripe.Bool(false),
	})
	rig.Must(t, err)
	rig.Equal(t, "still capturable", intent.AmountCapturable, 300)
	intent, err = sc.PaymentIntents.Capture(intent.ID, nil)
	rig.Must(t, err)
	rig.Equal(t, "received", intent.AmountReceived, 500)

	_, secondCapture := sc.PaymentIntents.Capture(intent.ID, nil)
	_, lateCancel := sc.PaymentIntents.Cancel(intent.ID, nil)
	for _, err := range []error{secondCapture, lateCancel} {
		refusal := wantInvalidRequest(t, err, stripe.ErrorCodePaymentIntentUnexpectedState)
		rig.Equal(t, "status of the error's intent", refusal.PaymentIntent.Status, stripe.PaymentIntentStatusSucceeded)
	}
}

func TestStripeClientRefundsInFullOnce(t *testing.T) {
	api, sc := rig.Stripe(t)
	api.Put("/v1/charges/ch_1", `{"amount": 500}`)
	refund := func(key string) (*stripe.Refund, error) {
		params := &stripe.RefundParams{Charge: stripe.String("ch_1")}
		params.SetIdempotencyKey(key)
		return sc.Refunds.New(params)
	}
	first, err := refund("first")
	rig.Must(t, err)
	rig.Equal(t, "amount", first.Amount, 500)
	for _, replayed := range []string{"", "true"} {
		_, err = refund("second")
		refusal := wantInvalidRequest(t, err, stripe.ErrorCodeChargeAlreadyRefunded)
		rig.Equal(t, "replayed", refusal.LastResponse.Header.Get("Idempotent-Replayed"), replayed)
	}
}
