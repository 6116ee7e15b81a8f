package shop

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log"
	"strconv"
	"strings"
	"time"

	"github.com/stripe/stripe-go/v76"
)

// payment is money that a provider has collected.
type payment struct {
	provider, id, orderID string
	cents                 int64
	currency              string
	created               time.Time
}

func stripePayment(intent *stripe.PaymentIntent) payment {
	return payment{
		provider: "stripe", id: intent.ID, orderID: intent.Metadata["order"],
		cents: intent.Amount, currency: string(intent.Currency), created: time.Unix(intent.Created, 0),
	}
}

// paddlePayment takes plain fields because Paddle's SDK has one transaction
// type for its API and another for its webhooks.
func paddlePayment(id, total, currency, createdAt string) (payment, error) {
	cents, badTotal := strconv.ParseInt(total, 10, 64)
	created, badDate := time.Parse(time.RFC3339, createdAt)
	if err := errors.Join(badTotal, badDate); err != nil {
		return payment{}, fmt.Errorf("transaction %s: %w", id, err)
	}
	return payment{provider: "paddle", id: id, cents: cents, currency: strings.ToLower(currency), created: created}, nil
}

// settle books a payment, marks its order paid and adds the credits.
func (s *Shop) settle(ctx context.Context, p payment) error {
	o, err := s.order(ctx, p.orderID)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	if err != nil || p.currency != "usd" || p.cents < o.cents {
		// No retry would mend this. Reconcile names the payment, as it is not booked.
		log.Printf("%s payment %s does not pay for order %q", p.provider, p.id, p.orderID)
		return nil
	}

	// Named after the payment, not the event: Stripe can send two events for one change.
	err = s.once(ctx, "settle:"+p.provider+":"+p.id, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO ledger (provider, transaction_id, order_id, cents, currency, created_at)
			VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (provider, transaction_id) DO NOTHING`,
			p.provider, p.id, o.id, p.cents, p.currency, p.created.Unix())
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE orders SET status = 'paid' WHERE id = ? AND status = 'open'`, o.id)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO accounts (email, credits) VALUES (?, ?)
			ON CONFLICT (email) DO UPDATE SET credits = credits + excluded.credits`, o.email, o.cents)
		return err
	})
	if err != nil {
		return err
	}
	return s.welcome(ctx, o.email)
}
