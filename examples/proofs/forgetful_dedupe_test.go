package proofs

import (
	"database/sql"
	"net/http"
	"testing"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/forgetful-dedupe/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/forgetful-dedupe/corrected"
	"github.com/idemlint/idemlint/idemtest"
)

func TestForgetfulDedupe(t *testing.T) {
	// restarting gives each delivery a new handler and the same database.
	restarting := func(webhook func(*sql.DB, string) http.Handler, db *sql.DB) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) { webhook(db, secret).ServeHTTP(w, r) }
	}

	t.Run("bad holds in one process", func(t *testing.T) {
		db := rig.DB(t, schema(t, "forgetful-dedupe/bad")+emptyWallet)
		idemtest.Replay(t, bad.Webhook(db, secret), invoicePaid, timesCredited(t, db))
	})
	t.Run("bad credits twice across a restart", func(t *testing.T) {
		db := rig.DB(t, schema(t, "forgetful-dedupe/bad")+emptyWallet)
		probe := timesCredited(t, db)
		wantFailure(t, "happened 2 times", func(t idemtest.T) {
			idemtest.Twice(t, restarting(bad.Webhook, db), invoicePaid, probe)
		})
	})
	t.Run("corrected credits once across restarts", func(t *testing.T) {
		db := rig.DB(t, schema(t, "forgetful-dedupe/corrected"))
		idemtest.Replay(t, restarting(corrected.Webhook, db), invoicePaid, timesCredited(t, db))
	})
}
