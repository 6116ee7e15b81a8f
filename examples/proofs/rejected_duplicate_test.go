package proofs

import (
	"database/sql"
	"testing"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/rejected-duplicate/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/rejected-duplicate/corrected"
	"github.com/idemlint/idemlint/idemtest"
)

func TestRejectedDuplicate(t *testing.T) {
	licences := func(t *testing.T, db *sql.DB) idemtest.Probe {
		return func() int { return rig.Int(t, db, `SELECT count(*) FROM licences`) }
	}

	t.Run("bad refuses the duplicate", func(t *testing.T) {
		db := rig.DB(t, schema(t, "rejected-duplicate/bad"))
		probe := licences(t, db)
		wantFailure(t, "a duplicate was answered with 500", func(t idemtest.T) {
			idemtest.Twice(t, bad.Webhook(db, secret), invoicePaid, probe)
		})
		rig.Equal(t, "licences", probe(), 1)
	})
	t.Run("corrected accepts it", func(t *testing.T) {
		db := rig.DB(t, schema(t, "rejected-duplicate/corrected"))
		idemtest.Replay(t, corrected.Webhook(db, secret), invoicePaid, licences(t, db))
	})
}
