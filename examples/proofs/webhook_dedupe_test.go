package proofs

import (
	"testing"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/webhook-dedupe/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/webhook-dedupe/corrected"
	"github.com/idemlint/idemlint/idemtest"
)

func TestWebhookDedupe(t *testing.T) {
	t.Run("bad credits twice", func(t *testing.T) {
		db := rig.DB(t, schema(t, "webhook-dedupe/bad")+emptyWallet)
		probe := timesCredited(t, db)
		wantFailure(t, "happened 2 times", func(t idemtest.T) {
			idemtest.Twice(t, bad.Webhook(db, secret), invoicePaid, probe)
		})
	})
	t.Run("corrected credits once", func(t *testing.T) {
		db := rig.DB(t, schema(t, "webhook-dedupe/corrected")+emptyWallet)
		idemtest.Replay(t, corrected.Webhook(db, secret), invoicePaid, timesCredited(t, db))
	})
}
