package proofs

import (
	"database/sql"
	"fmt"
	"net/http"
	"testing"

	"github.com/stripe/stripe-go/v76"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/stale-event/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/stale-event/corrected"
	"github.com/idemlint/idemlint/idemtest"
)

const trialSubscription = `INSERT INTO subscriptions VALUES ('sub_1', 'trialing');`

func TestStaleEvent(t *testing.T) {
	activated, canceled := subscriptionEvent("updated", "active"), subscriptionEvent("deleted", "canceled")

	t.Run("bad undoes the cancellation", func(t *testing.T) {
		db := rig.DB(t, schema(t, "stale-event/bad")+trialSubscription)
		handler := bad.Webhook(db, secret)
		deliver(t, handler, canceled)
		rig.Equal(t, "status after the cancellation", storedStatus(t, db), "canceled")
		deliver(t, handler, activated)
		rig.Equal(t, "status after the late event", storedStatus(t, db), "active")
	})
	t.Run("corrected keeps it in either order", func(t *testing.T) {
		api, sc := rig.Stripe(t)
		api.Put("/v1/subscriptions/sub_1", `{"status": "canceled"}`)
		var db *sql.DB
		idemtest.Reversed(t, func() (http.Handler, func() string) {
			db = rig.DB(t, schema(t, "stale-event/corrected")+trialSubscription)
			return corrected.Webhook(db, sc, secret), func() string { return storedStatus(t, db) }
		}, activated, canceled)
		rig.Equal(t, "status after the late event", storedStatus(t, db), "canceled")
	})
}

func subscriptionEvent(change, status string) idemtest.StripeEvent {
	return idemtest.StripeEvent{
		Secret: secret, APIVersion: stripe.APIVersion,
		Type: "customer.subscription." + change, Object: fmt.Sprintf(`{"id": "sub_1", "status": %q}`, status),
	}
}

func storedStatus(t *testing.T, db *sql.DB) (status string) {
	t.Helper()
	rig.Must(t, db.QueryRow(`SELECT status FROM subscriptions`).Scan(&status))
	return status
}
