package shop_test

import (
	"database/sql"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stripe/stripe-go/v76"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/shop"
	"github.com/idemlint/idemlint/idemtest"
)

const (
	buyer   = "buyer@example.com"
	intents = "/v1/payment_intents"
	refunds = "/v1/refunds"
)

// fixture is a shop with one open order, ord_1, of 500 cents.
type fixture struct {
	*shop.Shop
	t         *testing.T
	handler   http.Handler
	stripeAPI *idemtest.StripeAPI
	paddleAPI *idemtest.PaddleAPI
	mail      *rig.MailServer
}

func newFixture(t *testing.T) *fixture {
	return fixtureOn(t, rig.DB(t, withOrder))
}

var withOrder = shop.Schema +
	`INSERT INTO orders (id, email, cents, created_at) VALUES ('ord_1', '` + buyer + `', 500, unixepoch());`

func fixtureOn(t *testing.T, db *sql.DB) *fixture {
	stripeAPI, sc := rig.Stripe(t)
	paddleAPI, sdk := rig.Paddle(t)
	f := &fixture{t: t, stripeAPI: stripeAPI, paddleAPI: paddleAPI, mail: rig.NewMailServer(t)}
	f.Shop = &shop.Shop{
		DB: db, Stripe: sc, Paddle: sdk, MailRelay: f.mail.Addr, BaseURL: "https://example.com",
		StripeWebhookSecret: "whsec_test", PaddleWebhookSecret: "pdl_test",
	}
	var err error
	f.handler, err = f.Handler()
	rig.Must(t, err)
	return f
}

func (f *fixture) request(method, target, form string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, target, strings.NewReader(form))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	answer := httptest.NewRecorder()
	f.handler.ServeHTTP(answer, r)
	return answer
}

func (f *fixture) charge(orderID, paymentMethod string) *httptest.ResponseRecorder {
	return f.request(http.MethodPost, "/orders/"+orderID+"/charge", "payment_method="+paymentMethod)
}

func (f *fixture) credits() int {
	return rig.Int(f.t, f.DB, `SELECT coalesce(sum(credits), 0) FROM accounts`)
}

func (f *fixture) timesCredited() int { return f.credits() / 500 }

func (f *fixture) orders(status string) int {
	return rig.Int(f.t, f.DB, `SELECT count(*) FROM orders WHERE status = '`+status+`'`)
}

// noon is when the payments in these tests were made, unless they say otherwise.
var noon = time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)

func stripeIntent(id string, cents int, created time.Time) string {
	return fmt.Sprintf(`{"id": %q, "status": "succeeded", "amount": %d, "currency": "usd", "created": %d,
		"metadata": {"order": "ord_1"}}`, id, cents, created.Unix())
}

func paddleTransaction(id string, cents int, created time.Time) string {
	return fmt.Sprintf(`{"id": %q, "status": "completed", "details": {"totals": {"total": "%d"}}, "currency_code": "USD",
		"created_at": %q, "custom_data": {"order": "ord_1"}}`, id, cents, created.Format(time.RFC3339))
}

func stripeEvent(intent string) idemtest.StripeEvent {
	return idemtest.StripeEvent{
		Secret: "whsec_test", APIVersion: stripe.APIVersion, Path: "/webhooks/stripe",
		Type: "payment_intent.succeeded", Object: intent,
	}
}

func paddleEvent(transaction string) idemtest.PaddleEvent {
	return idemtest.PaddleEvent{Secret: "pdl_test", Path: "/webhooks/paddle", Type: "transaction.completed", Data: transaction}
}

var (
	paidByStripe = stripeEvent(stripeIntent("pi_1", 500, noon))
	paidByPaddle = paddleEvent(paddleTransaction("txn_1", 500, noon))
)

func (f *fixture) deliver(event idemtest.Event, wantStatus int) {
	f.t.Helper()
	rig.Equal(f.t, "webhook status", idemtest.Deliver(f.t, f.handler, event).Code, wantStatus)
}
