package rawcarddata

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentmethod"
)

func SaveToken(r *http.Request) error {
	params := &stripe.PaymentMethodParams{Card: &stripe.PaymentMethodCardParams{Token: stripe.String(r.FormValue("token"))}}
	_, err := paymentmethod.New(params)
	return err
}
