package proofs

import (
	"net/http"
	"testing"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/request-dedupe/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/request-dedupe/corrected"
)

const paidIntent = `{"status": "succeeded", "amount": 100, "customer": "cus_1"}`

func TestRequestDedupe(t *testing.T) {
	api, sc := rig.Stripe(t)
	api.Put("/v1/payment_intents/pi_1", paidIntent)
	confirmTwice := func(t *testing.T, site http.Handler) {
		for range 2 {
			visit(t, site, http.MethodPost, "/confirm?payment_intent=pi_1")
		}
	}

	t.Run("bad credits twice", func(t *testing.T) {
		db := rig.DB(t, schema(t, "request-dedupe/bad")+emptyWallet)
		confirmTwice(t, bad.Shop{DB: db, Stripe: sc}.Routes())
		rig.Equal(t, "times credited", timesCredited(t, db)(), 2)
	})
	t.Run("corrected credits once", func(t *testing.T) {
		db := rig.DB(t, schema(t, "request-dedupe/corrected")+emptyWallet)
		confirmTwice(t, corrected.Shop{DB: db, Stripe: sc}.Routes())
		rig.Equal(t, "times credited", timesCredited(t, db)(), 1)
	})
}
