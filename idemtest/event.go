package idemtest

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"time"
)

// An Event is something that a provider delivers to a webhook. Implement it to
// test a provider other than Stripe and Paddle.
type Event interface {
	// Request returns a new delivery of the same event on each call.
	Request() (*http.Request, error)
}

// occurred dates every event, since a redelivery keeps the original's date.
var occurred = time.Now()

// StripeEvent is a snapshot event from Stripe.
type StripeEvent struct {
	// Secret is the endpoint's signing secret.
	Secret string
	// APIVersion should be stripe.APIVersion: stripe-go's ConstructEvent
	// refuses an event of another version.
	APIVersion string
	// Type is the event's type, such as "invoice.paid".
	Type string
	// Object is the JSON of data.object. The default is {}.
	Object string
	// ID is the event's ID. The default is derived from Type and Object.
	ID string
	// Path is where the event is posted. The default is "/".
	Path string
}

// Request returns a delivery, signed at the current time.
func (e StripeEvent) Request() (*http.Request, error) {
	object, err := payload(e.Type, e.Object)
	if err != nil {
		return nil, fmt.Errorf("StripeEvent: %w", err)
	}
	type data struct {
		Object json.RawMessage `json:"object"`
	}
	body, err := json.Marshal(struct {
		ID         string `json:"id"`
		Object     string `json:"object"`
		APIVersion string `json:"api_version"`
		Created    int64  `json:"created"`
		Livemode   bool   `json:"livemode"`
		Type       string `json:"type"`
		Data       data   `json:"data"`
	}{
		ID: cmp.Or(e.ID, eventID(e.Type, object)), Object: "event", APIVersion: e.APIVersion,
		Created: occurred.Unix(), Type: e.Type, Data: data{object},
	})
	if err != nil {
		return nil, err
	}
	now := time.Now().Unix()
	// Verifiers skip the v0 scheme. A random one makes the header differ between
	// deliveries within one second, so that a guard keyed on it is found out.
	signature := fmt.Sprintf("t=%d,v1=%s,v0=%s", now, sign(e.Secret, now, ".", body), sign(randomToken(), now, ".", body))
	return delivery(e.Path, body, "Stripe-Signature", signature)
}

// PaddleEvent is a notification from Paddle Billing.
type PaddleEvent struct {
	// Secret is the notification destination's secret key.
	Secret string
	// Type is the event's type, such as "transaction.completed".
	Type string
	// Data is the JSON of the entity. The default is {}.
	Data string
	// ID is the event's ID. The default is derived from Type and Data.
	ID string
	// Path is where the event is posted. The default is "/".
	Path string
}

// Request returns a delivery, signed at the current time. Like a replay from
// Paddle, each has a notification_id of its own.
func (e PaddleEvent) Request() (*http.Request, error) {
	data, err := payload(e.Type, e.Data)
	if err != nil {
		return nil, fmt.Errorf("PaddleEvent: %w", err)
	}
	body, err := json.Marshal(struct {
		EventID        string          `json:"event_id"`
		EventType      string          `json:"event_type"`
		OccurredAt     time.Time       `json:"occurred_at"`
		NotificationID string          `json:"notification_id"`
		Data           json.RawMessage `json:"data"`
	}{
		EventID: cmp.Or(e.ID, eventID(e.Type, data)), EventType: e.Type, OccurredAt: occurred.UTC(),
		NotificationID: "ntf_" + randomToken(), Data: data,
	})
	if err != nil {
		return nil, err
	}
	now := time.Now().Unix()
	return delivery(e.Path, body, "Paddle-Signature", fmt.Sprintf("ts=%d;h1=%s", now, sign(e.Secret, now, ":", body)))
}

// payload checks the two fields that every event has, and returns its entity.
func payload(eventType, entity string) (json.RawMessage, error) {
	if eventType == "" {
		return nil, errors.New("its Type is empty")
	}
	entity = cmp.Or(entity, "{}")
	if _, err := parseObject(entity); err != nil {
		return nil, err
	}
	return json.RawMessage(entity), nil
}

// eventID has the 26 characters that Paddle's IDs have; Stripe's are opaque.
func eventID(eventType string, entity json.RawMessage) string {
	return fmt.Sprintf("evt_%.13x", sha256.Sum256(fmt.Appendf(nil, "%s %s", eventType, entity)))
}

func sign(secret string, timestamp int64, separator string, body []byte) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(fmt.Appendf(nil, "%d%s%s", timestamp, separator, body))
	return hex.EncodeToString(mac.Sum(nil))
}

func delivery(path string, body []byte, header, signature string) (*http.Request, error) {
	target, err := url.ParseRequestURI(cmp.Or(path, "/"))
	if err != nil || strings.Contains(path, " ") {
		return nil, fmt.Errorf("the event's Path, %q, is not a URL path such as /webhook", path)
	}
	r := httptest.NewRequest(http.MethodPost, target.String(), bytes.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set(header, signature)
	return r, nil
}
