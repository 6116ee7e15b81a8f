package idemtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"time"
)

// StripeThinEvent is a thin event from Stripe, which stripe-go reads with
// ParseEventNotification. It names an object and does not hold it.
type StripeThinEvent struct {
	// Secret is the event destination's signing secret.
	Secret string
	// Type is the event's type, such as "v1.billing.meter.error_report_triggered".
	Type string
	// Related is the object that the event is about. Some types have none.
	Related RelatedObject
	// ID is the event's ID. The default is derived from Type, Related and Created.
	ID string
	// Path is where the event is posted. The default is "/".
	Path string
	// Created is when the event happened. The default is when the tests started.
	Created time.Time
}

// RelatedObject says where the object of a [StripeThinEvent] can be fetched.
type RelatedObject struct {
	ID string `json:"id"`
	// Type is the kind of object, such as "billing.meter".
	Type string `json:"type"`
	// URL is the object's path in the API, such as "/v1/billing/meters/mtr_1".
	URL string `json:"url"`
}

// Request returns a delivery, signed at the current time.
func (e StripeThinEvent) Request() (*http.Request, error) {
	if e.Type == "" {
		return nil, fmt.Errorf("StripeThinEvent: %w", errNoType)
	}
	var related *RelatedObject
	if e.Related != (RelatedObject{}) {
		related = &e.Related
	}
	body, err := json.Marshal(struct {
		ID       string         `json:"id"`
		Object   string         `json:"object"`
		Type     string         `json:"type"`
		Livemode bool           `json:"livemode"`
		Created  string         `json:"created"`
		Related  *RelatedObject `json:"related_object,omitempty"`
	}{ID: e.id(), Object: "v2.core.event", Type: e.Type, Created: v2Time(dateOr(e.Created, testsStarted)), Related: related})
	if err != nil {
		return nil, err
	}
	return stripeDelivery(e.Path, e.Secret, body)
}

func (e StripeThinEvent) id() string {
	return cmp.Or(e.ID, derivedID(e.Type, fmt.Sprint(e.Related), e.Created))
}

func (e StripeThinEvent) withDefaultDate(date time.Time) Event {
	e.Created = dateOr(e.Created, date)
	return e
}

func (StripeThinEvent) routingFields() string { return "Secret and Path" }

// v2Time writes a time as version 2 of Stripe's API does.
func v2Time(t time.Time) string {
	return t.UTC().Format("2006-01-02T15:04:05.000Z")
}
