package idemtest_test

import (
	"net/http"
	"testing"

	"github.com/idemlint/idemlint/idemtest"
)

func TestRecovers(t *testing.T) {
	claimFirst := func(duplicateStatus int) func(*ledger, received) int {
		return func(l *ledger, e received) int {
			if l.handled[e.id] {
				return duplicateStatus
			}
			l.handled[e.id] = true
			return l.work()
		}
	}
	for _, c := range []struct {
		name   string
		handle func(*ledger, received) int
		want   string
	}{
		{"recorded with the work", func(l *ledger, e received) int { return l.workOnce(e.id) }, ""},
		{"a later step fails", func(l *ledger, e received) int {
			if !l.handled[e.id] {
				l.handled[e.id] = true
				l.effects++
			}
			if l.down {
				return http.StatusInternalServerError
			}
			return http.StatusOK
		}, ""},
		{"recorded before the work", claimFirst(http.StatusOK), "the event is lost; record the event in the same transaction"},
		{"claim never released", claimFirst(http.StatusConflict), "409; release the event's claim"},
		{"failure swallowed", func(l *ledger, e received) int {
			l.workOnce(e.id)
			return http.StatusOK
		}, "never sends it again; answer 5xx"},
		{"half of the work kept", func(l *ledger, e received) int {
			if l.down {
				l.effects++
			}
			return l.workOnce(e.id)
		}, "kept part of its work"},
		{"effect counts double", func(l *ledger, _ received) int {
			l.work()
			return l.work()
		}, "2 times after the redelivery"},
		{"no guard", func(l *ledger, _ received) int { return l.work() }, "duplicate of the redelivery took effect again"},
		{"duplicate refused", func(l *ledger, e received) int {
			if l.handled[e.id] {
				return http.StatusConflict
			}
			return l.workOnce(e.id)
		}, "duplicate was answered with 409"},
		{"outage breaks nothing", func(l *ledger, e received) int {
			l.down = false
			return l.workOnce(e.id)
		}, "no failure was tested"},
		{"panic", func(*ledger, received) int { panic("no database") }, "panicked: no database"},
	} {
		t.Run(c.name, func(t *testing.T) {
			l := newLedger()
			handler := webhook(func(e received) int { return c.handle(l, e) })
			wantFailure(t, c.want, func(t idemtest.T) { idemtest.Recovers(t, handler, stripeEvent, l.outage, l.probe) })
			if l.down {
				t.Error("the outage was not mended")
			}
		})
	}
}
