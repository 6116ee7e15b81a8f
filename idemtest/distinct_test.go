package idemtest_test

import (
	"net/http"
	"testing"

	"github.com/idemlint/idemlint/idemtest"
)

func invoicePaid(id string) idemtest.StripeEvent {
	return idemtest.StripeEvent{Type: "invoice.paid", Object: `{"id": "` + id + `", "customer": "cus_1"}`}
}

func TestDistinct(t *testing.T) {
	for _, c := range []struct {
		name   string
		handle func(*ledger, received) int
		want   string
	}{
		{"guard on the ID", func(l *ledger, e received) int { return l.workOnce(e.id) }, ""},
		{"guard on the type", func(l *ledger, e received) int { return l.workOnce(e.eventType) },
			"had no effect, so it was taken for a duplicate; key the guard on the ID"},
		{"guard on the customer", func(l *ledger, e received) int { return l.workOnce(e.customer) }, "taken for a duplicate"},
		{"second event refused", func(l *ledger, e received) int {
			if l.handled[e.customer] {
				return http.StatusConflict
			}
			return l.workOnce(e.customer)
		}, "different event was answered with 409"},
		{"only the latest remembered", func(l *ledger, e received) int {
			l.handled = map[string]bool{e.id: l.handled[e.id]}
			return l.workOnce(e.id)
		}, "record every handled event"},
		{"duplicate refused", func(l *ledger, e received) int {
			if l.handled[e.id] {
				return http.StatusConflict
			}
			return l.workOnce(e.id)
		}, "duplicate was answered with 409"},
		{"second event counts double", func(l *ledger, e received) int {
			l.effects += len(l.handled)
			return l.workOnce(e.id)
		}, "2 times after the second event"},
		{"no effect", func(*ledger, received) int { return http.StatusOK }, "0 times after the first event"},
		{"never accepted", func(*ledger, received) int { return http.StatusBadRequest }, "400; check the event's Secret"},
	} {
		t.Run(c.name, func(t *testing.T) {
			l := newLedger()
			handler := webhook(func(e received) int { return c.handle(l, e) })
			wantFailure(t, c.want, func(t idemtest.T) {
				idemtest.Distinct(t, handler, invoicePaid("in_1"), invoicePaid("in_2"), l.probe)
			})
		})
	}
}

func TestDistinctRefusesOneEventGivenTwice(t *testing.T) {
	first, second := invoicePaid("in_1"), invoicePaid("in_2")
	first.ID, second.ID = "evt_1", "evt_1"
	for _, pair := range [][2]idemtest.Event{{first, &second}, {paddleEvent, paddleEvent}, {thinEvent, thinEvent}} {
		wantFailure(t, "these have the same ID", func(t idemtest.T) {
			idemtest.Distinct(t, http.NotFoundHandler(), pair[0], pair[1], newLedger().probe)
		})
	}
}
