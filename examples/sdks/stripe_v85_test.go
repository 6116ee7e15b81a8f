package sdks

import (
	"errors"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/stripe/stripe-go/v85"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/idemtest"
)

// newStripeClient turns the client's own retries off, because it sleeps between them.
func newStripeClient(t *testing.T) (*idemtest.StripeAPI, *stripe.Client) {
	api := idemtest.NewStripeAPI(t)
	return api, stripe.NewClient("sk_test", stripe.WithBackends(stripe.NewBackendsWithConfig(&stripe.BackendConfig{
		HTTPClient:        api.Client(),
		MaxNetworkRetries: stripe.Int64(0),
		LeveledLogger:     &stripe.LeveledLogger{Level: stripe.LevelNull},
	})))
}

func TestStripeClientParsesThinEvents(t *testing.T) {
	api, sc := newStripeClient(t)
	parse := func(event idemtest.StripeThinEvent) (got stripe.EventNotificationContainer, err error) {
		idemtest.Deliver(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			var body []byte
			if body, err = io.ReadAll(r.Body); err == nil {
				got, err = sc.ParseEventNotification(body, r.Header.Get("Stripe-Signature"), secret)
			}
		}), event)
		return got, err
	}
	event := idemtest.StripeThinEvent{
		Secret: secret, ID: "evt_1", Type: "v1.billing.meter.error_report_triggered", Created: time.Unix(1_800_000_000, 0),
		Related: idemtest.RelatedObject{ID: "mtr_1", Type: "billing.meter", URL: "/v1/billing/meters/mtr_1"},
	}

	parsed, err := parse(event)
	rig.Must(t, err)
	notification, ok := parsed.(*stripe.V1BillingMeterErrorReportTriggeredEventNotification)
	if !ok {
		t.Fatalf("got a %T, want the notification of a meter's error report", parsed)
	}
	rig.Equal(t, "event", notification.ID, "evt_1")
	rig.Equal(t, "date", notification.Created.Unix(), event.Created.Unix())

	api.HandleFunc("GET "+event.Related.URL, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"id": "mtr_1", "event_name": "calls"}`)
	})
	meter, err := notification.FetchRelatedObject(t.Context())
	rig.Must(t, err)
	rig.Equal(t, "the meter's event name", meter.EventName, "calls")

	parsed, err = parse(idemtest.StripeThinEvent{Secret: secret, Type: "v1.billing.meter.no_meter_found"})
	rig.Must(t, err)
	rig.Equal(t, "type of an event with no object", parsed.GetEventNotification().Type, "v1.billing.meter.no_meter_found")

	event.Secret = "whsec_other"
	_, err = parse(event)
	rig.Equal(t, "with another secret", err, stripe.ErrWebhookNoValidSignature)
}

var fiveCalls = map[string]string{"stripe_customer_id": "cus_1", "value": "5"}

func TestStripeClientReportsV1UsageOnce(t *testing.T) {
	_, sc := newStripeClient(t)
	params := &stripe.BillingMeterEventCreateParams{
		EventName: new("calls"), Identifier: new("use_1"), Payload: fiveCalls, Timestamp: stripe.Int64(1_800_000_000),
	}
	event, err := sc.V1BillingMeterEvents.Create(t.Context(), params)
	rig.Must(t, err)
	rig.Equal(t, "value", event.Payload["value"], "5")
	rig.Equal(t, "timestamp", event.Timestamp, *params.Timestamp)

	_, err = sc.V1BillingMeterEvents.Create(t.Context(), params)
	refusal, ok := errors.AsType[*stripe.Error](err)
	if !ok {
		t.Fatalf("got %v, want a refusal", err)
	}
	rig.Equal(t, "message", refusal.Msg, "An event already exists with identifier use_1.")
}

func TestStripeClientReportsV2UsageOnce(t *testing.T) {
	api, sc := newStripeClient(t)
	usedAt := time.Unix(1_800_000_000, 0)
	report := func(identifier string) error {
		event, err := sc.V2BillingMeterEvents.Create(t.Context(), &stripe.V2BillingMeterEventCreateParams{
			EventName: new("calls"), Identifier: &identifier, Payload: fiveCalls, Timestamp: &usedAt,
		})
		if refusal, ok := errors.AsType[*stripe.V2RawError](err); ok && refusal.Code == "duplicate_meter_event" {
			return nil
		}
		if err == nil {
			rig.Equal(t, "value", event.Payload["value"], "5")
			rig.Equal(t, "timestamp", event.Timestamp.Unix(), usedAt.Unix())
		}
		return err
	}
	for _, identifier := range []string{"use_1", "use_2"} {
		api.Retry(t, "/v2/billing/meter_events", func() error { return report(identifier) })
	}
	rig.Must(t, report("use_3"))
	rig.Equal(t, "events recorded", api.Executed("/v2/billing/meter_events"), 3)
}
