// Package shop sells credits, one for each US cent, through Stripe and Paddle.
// Every request, delivery and job in it may be repeated without harm.
package shop

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"log"
	"net/http"

	"github.com/PaddleHQ/paddle-go-sdk/v4"
	"github.com/stripe/stripe-go/v76/client"
)

// Schema creates the shop's SQLite tables.
//
//go:embed schema.sql
var Schema string

// Shop holds the connections and settings that the handlers and jobs share.
type Shop struct {
	DB     *sql.DB
	Stripe *client.API
	Paddle *paddle.SDK

	StripeWebhookSecret string
	PaddleWebhookSecret string
	BaseURL             string // where browsers reach the shop
	MailRelay           string // host:port of an SMTP server
}

// Handler returns the shop's routes.
func (s *Shop) Handler() (http.Handler, error) {
	// Anyone can sign with an empty secret.
	if s.StripeWebhookSecret == "" || s.PaddleWebhookSecret == "" {
		return nil, errors.New("both webhook secrets must be set")
	}
	mux := http.NewServeMux()
	mux.HandleFunc("PUT /orders/{id}", s.placeOrder)
	mux.HandleFunc("POST /orders/{id}/charge", s.chargeOrder)
	mux.HandleFunc("GET /thanks", s.thanks)
	mux.HandleFunc("POST /webhooks/stripe", s.stripeWebhook)
	mux.HandleFunc("POST /webhooks/paddle", s.paddleWebhook)
	return mux, nil
}

// transact commits what work does, or none of it.
func (s *Shop) transact(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := s.DB.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // Does nothing after a commit.
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// changed reports whether a statement wrote any row.
func changed(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// tryAgain answers with a status that makes a provider or a client retry.
func tryAgain(w http.ResponseWriter, r *http.Request, err error) {
	log.Printf("%s: %v", r.Pattern, err)
	http.Error(w, "try again", http.StatusInternalServerError)
}
