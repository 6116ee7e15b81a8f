package proofs

import (
	"testing"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/racy-dedupe/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/racy-dedupe/corrected"
	"github.com/idemlint/idemlint/idemtest"
)

func TestRacyDedupe(t *testing.T) {
	t.Run("bad holds in sequence", func(t *testing.T) {
		db := rig.DB(t, schema(t, "racy-dedupe/bad")+emptyWallet)
		idemtest.Twice(t, bad.Webhook(db, secret), invoicePaid, timesCredited(t, db))
	})
	t.Run("bad credits twice in a race, despite its unique index", func(t *testing.T) {
		db := rig.RacingDB(t, schema(t, "racy-dedupe/bad")+emptyWallet, 2)
		probe := timesCredited(t, db)
		wantFailure(t, "happened 2 times after 2 deliveries of one event at once", func(t idemtest.T) {
			idemtest.AtOnce(t, bad.Webhook(db, secret), invoicePaid, 2, probe)
		})
		rig.Equal(t, "records", rig.Int(t, db, `SELECT count(*) FROM handled_events`), 1)
	})
	t.Run("corrected credits once in the same race", func(t *testing.T) {
		db := rig.RacingDB(t, schema(t, "racy-dedupe/corrected")+emptyWallet, 2)
		idemtest.AtOnce(t, corrected.Webhook(db, secret), invoicePaid, 2, timesCredited(t, db))
	})
}
