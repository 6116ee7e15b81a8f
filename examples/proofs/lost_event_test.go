package proofs

import (
	"testing"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/lost-event/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/lost-event/corrected"
	"github.com/idemlint/idemlint/idemtest"
)

func TestLostEvent(t *testing.T) {
	t.Run("bad never credits", func(t *testing.T) {
		db := rig.DB(t, schema(t, "lost-event/bad")+emptyWallet)
		outage, probe := rig.Outage(t, db, "UPDATE ON wallets"), timesCredited(t, db)
		wantFailure(t, "the event is lost", func(t idemtest.T) {
			idemtest.Recovers(t, bad.Webhook(db, secret), invoicePaid, outage, probe)
		})
	})
	t.Run("corrected credits on the retry", func(t *testing.T) {
		db := rig.DB(t, schema(t, "lost-event/corrected")+emptyWallet)
		idemtest.Recovers(t, corrected.Webhook(db, secret), invoicePaid, rig.Outage(t, db, "UPDATE ON wallets"), timesCredited(t, db))
	})
}
