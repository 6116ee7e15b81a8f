package hook

import (
	"encoding/json"
	"io"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/webhook"
)

// Payment is what the fixtures' handlers need of an event.
type Payment struct {
	EventID  string `json:"-"`
	ID       string `json:"id"`
	Customer string `json:"customer"`
	Amount   int64  `json:"amount"`
}

// Event verifies a Stripe delivery.
func Event(r *http.Request, secret string) (stripe.Event, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return stripe.Event{}, err
	}
	return webhook.ConstructEvent(body, r.Header.Get("Stripe-Signature"), secret)
}

// Read verifies a Stripe delivery and decodes its payment.
func Read(r *http.Request, secret string) (Payment, error) {
	e, err := Event(r, secret)
	if err != nil {
		return Payment{}, err
	}
	var p Payment
	err = json.Unmarshal(e.Data.Raw, &p)
	p.EventID = e.ID
	return p, err
}
