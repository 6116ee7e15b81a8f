package proofs

import (
	"database/sql"
	"net/http"
	"testing"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/lost-event/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/lost-event/corrected"
)

func TestLostEvent(t *testing.T) {
	creditsAfterOutage := func(t *testing.T, example string, webhook func(*sql.DB, string) http.Handler) int {
		db := rig.DB(t, schema(t, example)+emptyWallet)
		handler := webhook(db, secret)
		mend := rig.BreakUpdates(t, db, "wallets")
		rig.Equal(t, "status in the outage", deliver(t, handler), http.StatusInternalServerError)
		mend()
		for range 2 {
			rig.Equal(t, "status of a retry", deliver(t, handler), http.StatusOK)
		}
		return timesCredited(t, db)()
	}

	t.Run("bad never credits", func(t *testing.T) {
		rig.Equal(t, "times credited", creditsAfterOutage(t, "lost-event/bad", bad.Webhook), 0)
	})
	t.Run("corrected credits on the retry", func(t *testing.T) {
		rig.Equal(t, "times credited", creditsAfterOutage(t, "lost-event/corrected", corrected.Webhook), 1)
	})
}
