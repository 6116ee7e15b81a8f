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

// builtInEvent is what the checks can ask of this package's own events.
type builtInEvent interface {
	Event
	id() string
	// withDefaultDate keeps a date that the event already has.
	withDefaultDate(time.Time) Event
	// routingFields names the fields that make a sound handler refuse the event.
	routingFields() string
}

// asBuiltIn names the types, since a type that embeds one of them has the same
// methods but may build quite another request.
func asBuiltIn(event Event) (builtInEvent, bool) {
	switch event.(type) {
	case StripeEvent, *StripeEvent, StripeThinEvent, *StripeThinEvent, PaddleEvent, *PaddleEvent:
		return event.(builtInEvent), true
	}
	return nil, false
}

// testsStarted dates an event that has no date of its own. The current time
// would not do, since a redelivery keeps the original's date.
var testsStarted = time.Now()

func dateOr(date, fallback time.Time) time.Time {
	if date.IsZero() {
		return fallback
	}
	return date
}

var errNoType = errors.New("its Type is empty")

// payload checks the two fields that an event with an entity has, and returns its entity.
func payload(eventType, entity string) (json.RawMessage, error) {
	if eventType == "" {
		return nil, errNoType
	}
	entity = cmp.Or(entity, "{}")
	if _, err := parseObject(entity); err != nil {
		return nil, err
	}
	return json.RawMessage(entity), nil
}

// derivedID has the 26 characters that Paddle's IDs have; Stripe's are opaque.
// The date tells apart two events that leave an entity in the same state.
func derivedID(eventType, entity string, date time.Time) string {
	content := fmt.Appendf(nil, "%s %s", eventType, cmp.Or(entity, "{}"))
	if !date.IsZero() {
		content = date.UTC().AppendFormat(content, time.RFC3339Nano)
	}
	return fmt.Sprintf("evt_%.13x", sha256.Sum256(content))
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
