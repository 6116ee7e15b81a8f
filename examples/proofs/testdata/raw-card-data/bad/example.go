package bad

import (
	"encoding/json"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func SaveCard(sc *client.API, customer string, r *http.Request) error {
	var card struct {
		Number, CVC string
		Month, Year int64
	}
	if err := json.NewDecoder(r.Body).Decode(&card); err != nil {
		return err
	}
	method, err := sc.PaymentMethods.New(&stripe.PaymentMethodParams{
		Type: stripe.String("card"),
		Card: &stripe.PaymentMethodCardParams{
			Number:   stripe.String(card.Number),
			CVC:      stripe.String(card.CVC),
			ExpMonth: stripe.Int64(card.Month),
			ExpYear:  stripe.Int64(card.Year),
		},
	})
	if err != nil {
		return err
	}
	_, err = sc.PaymentMethods.Attach(method.ID,
		&stripe.PaymentMethodAttachParams{Customer: stripe.String(customer)})
	return err
}
