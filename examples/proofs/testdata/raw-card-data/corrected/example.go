package corrected

import (
	"encoding/json"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func SaveCard(sc *client.API, customer string, r *http.Request) error {
	var card struct{ PaymentMethod string } // pm_..., made by Stripe.js
	if err := json.NewDecoder(r.Body).Decode(&card); err != nil {
		return err
	}
	_, err := sc.PaymentMethods.Attach(card.PaymentMethod,
		&stripe.PaymentMethodAttachParams{Customer: stripe.String(customer)})
	return err
}
