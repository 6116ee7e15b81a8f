package rawcarddata

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentmethod"
)

func SaveCard(r *http.Request) error {
	params := &stripe.PaymentMethodParams{Card: &stripe.PaymentMethodCardParams{Number: stripe.String(r.FormValue("number"))}} // want `^raw-card-data: `
	_, err := paymentmethod.New(params)
	return err
}
