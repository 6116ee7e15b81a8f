package idemtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"time"
)

// PaddleEvent is a notification from Paddle Billing.
type PaddleEvent struct {
	// Secret is the notification destination's secret key.
	Secret string
	// Type is the event's type, such as "transaction.completed".
	Type string
	// Data is the JSON of the entity. The default is {}.
	Data string
	// ID is the event's ID. The default is derived from Type, Data and OccurredAt.
	ID string
	// Path is where the event is posted. The default is "/".
	Path string
	// OccurredAt is when the event happened. The default is when the tests started.
	OccurredAt time.Time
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
		EventID: e.id(), EventType: e.Type, OccurredAt: dateOr(e.OccurredAt, testsStarted).UTC(),
		NotificationID: "ntf_" + randomToken(), Data: data,
	})
	if err != nil {
		return nil, err
	}
	now := time.Now().Unix()
	return delivery(e.Path, body, "Paddle-Signature", fmt.Sprintf("ts=%d;h1=%s", now, sign(e.Secret, now, ":", body)))
}

func (e PaddleEvent) id() string { return cmp.Or(e.ID, derivedID(e.Type, e.Data, e.OccurredAt)) }

func (e PaddleEvent) withDefaultDate(date time.Time) Event {
	e.OccurredAt = dateOr(e.OccurredAt, date)
	return e
}

func (PaddleEvent) routingFields() string { return "Secret and Path" }
