// Command shop runs the example shop, its daily job, or a refund.
package main

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/PaddleHQ/paddle-go-sdk/v4"
	"github.com/stripe/stripe-go/v76/client"
	_ "modernc.org/sqlite"

	"github.com/idemlint/idemlint/examples/shop"
)

func main() {
	log.SetFlags(0)
	if err := run(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) error {
	var command func(*shop.Shop) error
	switch {
	case len(args) == 1 && args[0] == "serve":
		command = serve
	case len(args) == 1 && args[0] == "daily":
		command = func(s *shop.Shop) error { return daily(ctx, s) }
	case len(args) == 2 && args[0] == "refund":
		command = func(s *shop.Shop) error { return s.Refund(ctx, args[1]) }
	default:
		return errors.New("usage: shop serve | shop daily | shop refund ORDER")
	}

	sdk, err := paddle.NewSandbox(os.Getenv("PADDLE_API_KEY"))
	if err != nil {
		return err
	}
	db, err := sql.Open("sqlite", "shop.db?_pragma=busy_timeout(10000)")
	if err != nil {
		return err
	}
	if _, err = db.ExecContext(ctx, shop.Schema); err == nil {
		err = command(&shop.Shop{
			DB:                  db,
			Stripe:              client.New(os.Getenv("STRIPE_API_KEY"), nil),
			Paddle:              sdk,
			StripeWebhookSecret: os.Getenv("STRIPE_WEBHOOK_SECRET"),
			PaddleWebhookSecret: os.Getenv("PADDLE_WEBHOOK_SECRET"),
			BaseURL:             cmp.Or(os.Getenv("BASE_URL"), "http://localhost:8080"),
			MailRelay:           cmp.Or(os.Getenv("MAIL_RELAY"), "localhost:25"),
		})
	}
	return errors.Join(err, db.Close())
}

func serve(s *shop.Shop) error {
	handler, err := s.Handler()
	if err != nil {
		return err
	}
	server := http.Server{Addr: "localhost:8080", Handler: handler, ReadTimeout: 10 * time.Second}
	return server.ListenAndServe()
}

// daily looks back a month, since a bank debit can succeed long after it was
// created, and leaves out the last hour, whose webhooks may be on their way.
func daily(ctx context.Context, s *shop.Shop) error {
	now := time.Now()
	if err := s.Prune(ctx, now); err != nil {
		return err
	}
	mismatches, err := s.Reconcile(ctx, now.AddDate(0, -1, 0), now.Add(-time.Hour))
	if err != nil {
		return err
	}
	if len(mismatches) > 0 {
		return fmt.Errorf("the ledger differs from the providers' records:\n%s", strings.Join(mismatches, "\n"))
	}
	return nil
}
