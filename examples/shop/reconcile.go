package shop

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/PaddleHQ/paddle-go-sdk/v4"
	"github.com/stripe/stripe-go/v76"
)

// amounts maps a transaction's name, such as "stripe pi_1", to its amount.
type amounts map[string]string

func (a amounts) add(p payment) {
	a[p.provider+" "+p.id] = fmt.Sprintf("%d %s", p.cents, p.currency)
}

// Reconcile compares the ledger with both providers' payments created in
// [from, to), in whole seconds. It returns a line for each one that differs.
func (s *Shop) Reconcile(ctx context.Context, from, to time.Time) ([]string, error) {
	collected, booked := amounts{}, amounts{}
	if err := s.listStripe(ctx, from.Unix(), to.Unix(), collected); err != nil {
		return nil, fmt.Errorf("list Stripe payments: %w", err)
	}
	if err := s.listPaddle(ctx, from.Unix(), to.Unix(), collected); err != nil {
		return nil, fmt.Errorf("list Paddle transactions: %w", err)
	}
	if err := s.listLedger(ctx, from.Unix(), to.Unix(), booked); err != nil {
		return nil, fmt.Errorf("read the ledger: %w", err)
	}

	var mismatches []string
	for name, amount := range collected {
		if inLedger, ok := booked[name]; !ok {
			mismatches = append(mismatches, fmt.Sprintf("%s: collected %s, but not in the ledger", name, amount))
		} else if inLedger != amount {
			mismatches = append(mismatches, fmt.Sprintf("%s: collected %s, but booked %s", name, amount, inLedger))
		}
	}
	for name, amount := range booked {
		if _, ok := collected[name]; !ok {
			mismatches = append(mismatches, fmt.Sprintf("%s: booked %s, but not collected", name, amount))
		}
	}
	slices.Sort(mismatches)
	return mismatches, nil
}

func (s *Shop) listStripe(ctx context.Context, from, to int64, into amounts) error {
	params := &stripe.PaymentIntentListParams{
		CreatedRange: &stripe.RangeQueryParams{GreaterThanOrEqual: from, LesserThan: to},
	}
	params.Context = ctx
	intents := s.Stripe.PaymentIntents.List(params)
	for intents.Next() {
		if intent := intents.PaymentIntent(); intent.Status == stripe.PaymentIntentStatusSucceeded {
			into.add(stripePayment(intent))
		}
	}
	return intents.Err()
}

// listPaddle reads back from the newest, as the SDK cannot ask for a range of dates.
func (s *Shop) listPaddle(ctx context.Context, from, to int64, into amounts) error {
	transactions, err := s.Paddle.ListTransactions(ctx, &paddle.ListTransactionsRequest{
		Status:  []string{string(paddle.TransactionStatusCompleted)},
		OrderBy: paddle.PtrTo("created_at[DESC]"),
	})
	if err != nil {
		return err
	}
	return transactions.Iter(ctx, func(t *paddle.Transaction) (more bool, err error) {
		p, err := paddlePayment(t.ID, t.Details.Totals.Total, string(t.CurrencyCode), t.CreatedAt)
		if err != nil || p.created.Unix() < from {
			return false, err
		}
		if p.created.Unix() < to {
			into.add(p)
		}
		return true, nil
	})
}

func (s *Shop) listLedger(ctx context.Context, from, to int64, into amounts) error {
	rows, err := s.DB.QueryContext(ctx, `SELECT provider, transaction_id, cents, currency FROM ledger
		WHERE created_at >= ? AND created_at < ?`, from, to)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // Err has the error that matters.
	for rows.Next() {
		var p payment
		if err := rows.Scan(&p.provider, &p.id, &p.cents, &p.currency); err != nil {
			return err
		}
		into.add(p)
	}
	return rows.Err()
}
