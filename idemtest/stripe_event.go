package idemtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"time"
)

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
	// ID is the event's ID. The default is derived from Type, Object and Created.
	ID string
	// Path is where the event is posted. The default is "/".
	Path string
	// Created is sent in whole seconds. The default is when the tests started.
	Created time.Time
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
		ID: e.id(), Object: "event", APIVersion: e.APIVersion,
		Created: dateOr(e.Created, testsStarted).Unix(), Type: e.Type, Data: data{object},
	})
	if err != nil {
		return nil, err
	}
	return stripeDelivery(e.Path, e.Secret, body)
}

func (e StripeEvent) id() string { return cmp.Or(e.ID, derivedID(e.Type, e.Object, e.Created)) }

func (e StripeEvent) withDefaultDate(date time.Time) Event {
	e.Created = dateOr(e.Created, date)
	return e
}

func (StripeEvent) routingFields() string { return "Secret, Path and APIVersion" }

func stripeDelivery(path, secret string, body []byte) (*http.Request, error) {
	now := time.Now().Unix()
	// Verifiers skip the v0 scheme. A random one makes the header differ between
	// deliveries within one second, so that a guard keyed on it is found out.
	signature := fmt.Sprintf("t=%d,v1=%s,v0=%s", now, sign(secret, now, ".", body), sign(randomToken(), now, ".", body))
	return delivery(path, body, "Stripe-Signature", signature)
}
