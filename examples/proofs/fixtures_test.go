package proofs

import (
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stripe/stripe-go/v76"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/idemtest"
)

const secret = "whsec_test"

var invoicePaid = idemtest.StripeEvent{
	Secret: secret, APIVersion: stripe.APIVersion, Type: "invoice.paid", Object: `{"id": "in_1", "customer": "cus_1"}`,
}

const (
	emptyWallet = `INSERT INTO wallets VALUES ('cus_1', 0);`
	paidOrders  = `SELECT count(*) FROM orders WHERE status = 'paid'`
)

// schema returns the SQL of an example, such as "lost-event/bad".
func schema(t *testing.T, example string) string {
	t.Helper()
	return readFile(t, filepath.Join("testdata", example, "schema.sql"))
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	rig.Must(t, err)
	return withUnixNewlines(string(data))
}

// withUnixNewlines undoes what git may do to a checkout on Windows.
func withUnixNewlines(text string) string {
	return strings.ReplaceAll(text, "\r\n", "\n")
}

// timesCredited counts how often an invoice's 100 credits were added.
func timesCredited(t *testing.T, db *sql.DB) idemtest.Probe {
	return func() int { return rig.Int(t, db, `SELECT coalesce(sum(credits), 0) / 100 FROM wallets`) }
}

// deliver sends an event that the handler must accept.
func deliver(t *testing.T, handler http.Handler, event idemtest.StripeEvent) {
	t.Helper()
	rig.Equal(t, "answer to "+event.Type, idemtest.Deliver(t, handler, event).Code, http.StatusOK)
}

func wantRefusal(t *testing.T, err error, kind stripe.ErrorType) {
	t.Helper()
	if refusal, ok := errors.AsType[*stripe.Error](err); !ok || refusal.Type != kind {
		t.Errorf("got %v, want Stripe's %s", err, kind)
	}
}

// failures keeps what idemtest would have reported, for a check that is meant to fail.
type failures struct {
	*testing.T
	text string
}

func (f *failures) Errorf(format string, args ...any) { f.text += fmt.Sprintf(format, args...) + "\n" }

func wantFailure(t *testing.T, want string, check func(idemtest.T)) {
	t.Helper()
	f := &failures{T: t}
	check(f)
	if !strings.Contains(f.text, want) {
		t.Errorf("idemtest reported %q, want %q", f.text, want)
	}
}
