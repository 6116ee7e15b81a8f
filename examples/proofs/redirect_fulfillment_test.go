package proofs

import (
	"database/sql"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/redirect-fulfillment/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/redirect-fulfillment/corrected"
	"github.com/idemlint/idemlint/idemtest"
)

func TestRedirectFulfillment(t *testing.T) {
	badShop := func(db *sql.DB, sc *client.API) http.Handler { return bad.Shop{DB: db, Stripe: sc}.Routes() }
	correctedShop := func(db *sql.DB, sc *client.API) http.Handler {
		return corrected.Shop{DB: db, Stripe: sc}.Routes(secret)
	}

	for _, c := range []struct {
		name, example string
		routes        func(*sql.DB, *client.API) http.Handler
		comesBack     bool
		paid          int
	}{
		{"bad works if the browser returns", "bad", badShop, true, 1},
		{"bad loses the order if the tab is closed", "bad", badShop, false, 0},
		{"corrected works if the browser returns", "corrected", correctedShop, true, 1},
		{"corrected works if the tab is closed", "corrected", correctedShop, false, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			api, sc := rig.Stripe(t)
			db := rig.DB(t, schema(t, "redirect-fulfillment/"+c.example)+`INSERT INTO orders VALUES ('ord_1', 'open');`)
			site := c.routes(db, sc)
			session := payAtCheckout(t, api, sc, site, "ord_1")
			idemtest.Deliver(t, site, checkoutCompleted(session))
			if c.comesBack {
				visit(t, site, http.MethodGet, strings.Replace(session.SuccessURL, "{CHECKOUT_SESSION_ID}", session.ID, 1))
			}
			rig.Equal(t, "paid orders", rig.Int(t, db, paidOrders), c.paid)
		})
	}
}

func visit(t *testing.T, site http.Handler, method, target string) {
	t.Helper()
	answer := httptest.NewRecorder()
	site.ServeHTTP(answer, httptest.NewRequest(method, target, nil))
	rig.Equal(t, target, answer.Code, http.StatusSeeOther)
}

// payAtCheckout pays for an order at Stripe, and tells the site nothing of it.
func payAtCheckout(t *testing.T, api *idemtest.StripeAPI, sc *client.API, site http.Handler, orderID string) *stripe.CheckoutSession {
	t.Helper()
	visit(t, site, http.MethodPost, "/orders/"+orderID+"/checkout")
	sessions := sc.CheckoutSessions.List(&stripe.CheckoutSessionListParams{Status: stripe.String("open")})
	if !sessions.Next() {
		t.Fatalf("no Checkout Session was created: %v", sessions.Err())
	}
	session := sessions.CheckoutSession()
	api.Put("/v1/checkout/sessions/"+session.ID, `{"status": "complete", "payment_status": "paid"}`)
	return session
}

func checkoutCompleted(session *stripe.CheckoutSession) idemtest.StripeEvent {
	return idemtest.StripeEvent{
		Secret: secret, APIVersion: stripe.APIVersion, Path: "/webhook",
		Type: "checkout.session.completed", Object: fmt.Sprintf(`{"id": %q}`, session.ID),
	}
}
