package idemtest_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/idemlint/idemlint/idemtest"
)

type subscription struct {
	status  string
	updated time.Time
}

func (s *subscription) overwrite(e received) int {
	s.status, s.updated = e.status, e.date
	return http.StatusOK
}

func (s *subscription) keepNewest(e received) int {
	if e.date.After(s.updated) {
		return s.overwrite(e)
	}
	return http.StatusOK
}

func withNewSubscription(handle func(*subscription, received) int) func() (http.Handler, func() string) {
	return func() (http.Handler, func() string) {
		s := new(subscription)
		return webhook(func(e received) int { return handle(s, e) }), func() string { return s.status }
	}
}

func stripeUpdate(status string) idemtest.StripeEvent {
	return idemtest.StripeEvent{Type: "customer.subscription.updated", Object: `{"status": "` + status + `"}`}
}

func paddleUpdate(status string) idemtest.PaddleEvent {
	return idemtest.PaddleEvent{Type: "subscription.updated", Data: `{"status": "` + status + `"}`}
}

func TestReversed(t *testing.T) {
	predecessor := map[string]string{"trialing": "", "active": "trialing", "canceled": "active"}
	for _, c := range []struct {
		name   string
		handle func(*subscription, received) int
		want   string
	}{
		{"older events skipped", (*subscription).keepNewest, ""},
		{"early events refused", func(s *subscription, e received) int {
			if s.status != predecessor[e.status] {
				return http.StatusConflict
			}
			return s.overwrite(e)
		}, ""},
		{"last delivery wins", (*subscription).overwrite, `"canceled" in order, but in "trialing" in reverse`},
		{"older events refused", func(s *subscription, e received) int {
			if e.date.Before(s.updated) {
				return http.StatusConflict
			}
			return s.overwrite(e)
		}, "event 1 is answered with 409 each time"},
		{"no effect", func(*subscription, received) int { return http.StatusOK }, "their order was not tested"},
		{"never accepted", func(*subscription, received) int { return http.StatusBadRequest },
			"event 1, delivered in order, was answered with 400; check the event's Secret"},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, events := range [][]idemtest.Event{
				{stripeUpdate("trialing"), stripeUpdate("active"), stripeUpdate("canceled")},
				{paddleUpdate("trialing"), paddleUpdate("active"), paddleUpdate("canceled")},
			} {
				wantFailure(t, c.want, func(t idemtest.T) { idemtest.Reversed(t, withNewSubscription(c.handle), events...) })
			}
		})
	}
}

func TestReversedKeepsGivenDates(t *testing.T) {
	active, canceled := stripeUpdate("active"), stripeUpdate("canceled")
	active.Created = time.Unix(1_800_000_000, 0)
	canceled.Created = active.Created.Add(time.Millisecond) // Stripe's seconds cannot tell these apart.
	wantFailure(t, `"active" in order, but in "canceled" in reverse`, func(t idemtest.T) {
		idemtest.Reversed(t, withNewSubscription((*subscription).keepNewest), active, canceled)
	})
}

func TestReversedTellsEqualPayloadsApart(t *testing.T) {
	for _, event := range []idemtest.Event{stripeEvent, &thinEvent, paddleEvent} {
		var seen []received
		idemtest.Reversed(t, withNewSubscription(func(s *subscription, e received) int {
			seen = append(seen, e)
			s.status = "touched"
			return http.StatusOK
		}), event, event)

		older, newer := seen[0], seen[1]
		if older.id == newer.id || newer.date.Sub(older.date) != time.Second {
			t.Errorf("got %+v and %+v, want two IDs a second apart", older, newer)
		}
		if !slices.Equal(seen[2:], []received{newer, older}) {
			t.Errorf("got %+v, want the same two events in reverse", seen[2:])
		}
	}
}

func TestReversedAllowsAReturnToTheFirstState(t *testing.T) {
	idemtest.Reversed(t, withNewSubscription((*subscription).keepNewest), stripeUpdate("active"), stripeUpdate(""))
}

func TestReversedRefusesAWrongSetup(t *testing.T) {
	wantFailure(t, "at least 2 events", func(t idemtest.T) {
		idemtest.Reversed(t, withNewSubscription((*subscription).keepNewest), stripeEvent)
	})
	handler, state := withNewSubscription((*subscription).keepNewest)()
	shared := func() (http.Handler, func() string) { return handler, state }
	wantFailure(t, "give each its own storage", func(t idemtest.T) {
		idemtest.Reversed(t, shared, stripeUpdate("active"), stripeUpdate("canceled"))
	})
}
