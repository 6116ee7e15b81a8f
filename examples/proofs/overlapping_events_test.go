package proofs

import (
	"database/sql"
	"net/http"
	"testing"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/overlapping-events/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/overlapping-events/corrected"
	"github.com/idemlint/idemlint/idemtest"
)

func TestOverlappingEvents(t *testing.T) {
	paymentSucceeded := invoicePaid
	paymentSucceeded.Type = "invoice.payment_succeeded"

	for _, c := range []struct {
		name, example string
		webhook       func(*sql.DB, string) http.Handler
		credited      int
	}{
		{"bad credits twice", "bad", bad.Webhook, 2},
		{"corrected credits once", "corrected", corrected.Webhook, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			db := rig.DB(t, schema(t, "overlapping-events/"+c.example)+emptyWallet)
			handler, probe := c.webhook(db, secret), timesCredited(t, db)
			// Both hold against repeats of one event, so only the second type can credit again.
			idemtest.Replay(t, handler, invoicePaid, probe)
			deliver(t, handler, paymentSucceeded)
			rig.Equal(t, "times credited", probe(), c.credited)
		})
	}
}
