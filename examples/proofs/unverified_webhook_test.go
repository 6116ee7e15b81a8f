package proofs

import (
	"database/sql"
	"net/http"
	"testing"

	"github.com/PaddleHQ/paddle-go-sdk/v4"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/unverified-webhook/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/unverified-webhook/corrected"
	"github.com/idemlint/idemlint/idemtest"
)

func TestUnverifiedWebhook(t *testing.T) {
	type webhook func(*sql.DB, *paddle.WebhookVerifier) http.HandlerFunc
	for _, c := range []struct {
		name, example string
		webhook       webhook
		signedWith    string
		status, paid  int
	}{
		{"bad accepts a wrong signature", "bad", bad.Webhook, "another secret", http.StatusOK, 1},
		{"corrected refuses it", "corrected", corrected.Webhook, "another secret", http.StatusForbidden, 0},
		{"corrected accepts the right one", "corrected", corrected.Webhook, secret, http.StatusOK, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			db := rig.DB(t, schema(t, "unverified-webhook/"+c.example)+`INSERT INTO orders VALUES ('txn_1', 'open');`)
			event := idemtest.PaddleEvent{Secret: c.signedWith, Type: "transaction.completed", Data: `{"id": "txn_1"}`}
			answer := idemtest.Deliver(t, c.webhook(db, paddle.NewWebhookVerifier(secret)), event)
			rig.Equal(t, "status", answer.Code, c.status)
			rig.Equal(t, "paid orders", rig.Int(t, db, paidOrders), c.paid)
		})
	}
}
