package idemtest_test

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/idemlint/idemlint/idemtest"
)

var (
	stripeEvent = idemtest.StripeEvent{Secret: "whsec_test", Type: "invoice.paid"}
	paddleEvent = idemtest.PaddleEvent{Secret: "pdl_test", Type: "transaction.completed"}
	thinEvent   = idemtest.StripeThinEvent{Secret: "whsec_test", Type: "v1.billing.meter.no_meter_found"}
)

// counter is a handler whose step sees each delivery's number, from 1.
type counter struct {
	deliveries, effects atomic.Int64
	step                func(n int64) (effect bool, status int)
}

func (c *counter) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	effect, status := c.step(c.deliveries.Add(1))
	if effect {
		c.effects.Add(1)
	}
	w.WriteHeader(status)
}

func (c *counter) probe() int { return int(c.effects.Load()) }

func TestVerdicts(t *testing.T) {
	statusUnless := func(ok bool, status int) int {
		if ok {
			return http.StatusNoContent
		}
		return status
	}
	for _, c := range []struct {
		name          string
		step          func(n int64) (bool, int)
		twice, replay string
	}{
		{"guarded", func(n int64) (bool, int) { return n == 1, 200 }, "", ""},
		{"no guard", func(int64) (bool, int) { return true, 200 }, "2 times after 2 deliveries", "18 times after 18 deliveries"},
		{"no effect", func(int64) (bool, int) { return false, 200 }, "happened 0 times", "happened 0 times"},
		{"duplicate refused", func(n int64) (bool, int) { return n == 1, statusUnless(n == 1, 409) },
			"duplicate was answered with 409", "duplicate was answered with 409"},
		{"duplicate redirected", func(n int64) (bool, int) { return n == 1, statusUnless(n == 1, 302) },
			"duplicate was answered with 302", "duplicate was answered with 302"},
		{"refused while in progress", func(n int64) (bool, int) { return n == 1, statusUnless(n == 1 || n > 16, 409) },
			"duplicate was answered with 409", ""},
		{"busy at first", func(n int64) (bool, int) { return n == 17, statusUnless(n >= 17, 503) },
			"first delivery was answered with 503", ""},
		{"effect only on the duplicate", func(n int64) (bool, int) { return n == 2, 200 }, "0 times after the first delivery", ""},
		{"never accepted", func(int64) (bool, int) { return false, 400 },
			"400; check the event's Secret, Path and APIVersion", "400; check the event's Secret, Path and APIVersion"},
		{"panic", func(int64) (bool, int) { panic("no database") }, "panicked: no database", "panicked: no database"},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, check := range []struct {
				run  func(idemtest.T, http.Handler, idemtest.Event, idemtest.Probe)
				want string
			}{{idemtest.Twice, c.twice}, {idemtest.Replay, c.replay}} {
				handler := &counter{step: c.step}
				handler.effects.Store(7) // Earlier effects must not count.
				wantFailure(t, check.want, func(t idemtest.T) { check.run(t, handler, stripeEvent, handler.probe) })
			}
		})
	}
}

func TestAtOnceOverlapsDeliveries(t *testing.T) {
	const n = 5
	var checked sync.WaitGroup
	checked.Add(n)
	var recorded atomic.Bool
	handler := &counter{step: func(int64) (bool, int) {
		if recorded.Load() {
			return false, 200
		}
		checked.Done()
		checked.Wait()
		recorded.Store(true)
		return true, 200
	}}
	wantFailure(t, "5 times after 5 deliveries of one event at once, want once; later duplicates were skipped",
		func(t idemtest.T) { idemtest.AtOnce(t, handler, stripeEvent, n, handler.probe) })
	wantFailure(t, "at least 2 deliveries", func(t idemtest.T) { idemtest.AtOnce(t, handler, stripeEvent, 1, handler.probe) })
}

func TestDeliverCancelsContextAfterAnswer(t *testing.T) {
	var ctx context.Context
	idemtest.Deliver(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { ctx = r.Context() }), stripeEvent)
	if ctx.Err() == nil {
		t.Error("the request's context outlived its handler")
	}
}

func TestWhatChangesBetweenDeliveries(t *testing.T) {
	type delivery struct {
		ID             string
		EventID        string `json:"event_id"`
		NotificationID string `json:"notification_id"`
		signature      string
		path           string
	}
	receive := func(event idemtest.Event) (d delivery) {
		idemtest.Deliver(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			d.signature, d.path = r.Header.Get("Stripe-Signature"), r.URL.Path
			if err := json.NewDecoder(r.Body).Decode(&d); err != nil {
				t.Error(err)
			}
		}), event)
		return d
	}
	if a, b := receive(stripeEvent), receive(stripeEvent); a.ID == "" || a.ID != b.ID || a.signature == b.signature {
		t.Errorf("Stripe: got %+v and %+v, want one ID and two signatures", a, b)
	}
	if a, b := receive(paddleEvent), receive(paddleEvent); a.EventID == "" || a.EventID != b.EventID || a.NotificationID == b.NotificationID {
		t.Errorf("Paddle: got %+v and %+v, want one event and two notifications", a, b)
	}
	if other := receive(idemtest.StripeEvent{Type: stripeEvent.Type, Object: `{"id": "in_2"}`}); other.ID == receive(stripeEvent).ID {
		t.Errorf("events about different objects share the ID %s", other.ID)
	}
	if got := receive(idemtest.StripeEvent{Type: "a.b", ID: "evt_1", Path: "/hook"}); got.ID != "evt_1" || got.path != "/hook" {
		t.Errorf("got %+v, want evt_1 at /hook", got)
	}
}

func TestMalformedEvents(t *testing.T) {
	for want, event := range map[string]idemtest.Event{
		"StripeEvent: its Type is empty":         idemtest.StripeEvent{},
		"StripeThinEvent: its Type is empty":     idemtest.StripeThinEvent{},
		`PaddleEvent: "{" is not a JSON object`:  idemtest.PaddleEvent{Type: "a.b", Data: "{"},
		`StripeEvent: "[]" is not a JSON object`: idemtest.StripeEvent{Type: "a.b", Object: "[]"},
		`"null" is not a JSON object`:            idemtest.StripeEvent{Type: "a.b", Object: "null"},
		`"webhook", is not a URL path`:           idemtest.StripeEvent{Type: "a.b", Path: "webhook"},
		`"/a?b c", is not a URL path`:            idemtest.PaddleEvent{Type: "a.b", Path: "/a?b c"},
	} {
		wantFailure(t, want, func(t idemtest.T) { idemtest.Deliver(t, http.NotFoundHandler(), event) })
	}
}
