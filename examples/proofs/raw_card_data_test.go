package proofs

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/raw-card-data/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/raw-card-data/corrected"
	"github.com/idemlint/idemlint/idemtest"
)

func TestRawCardData(t *testing.T) {
	const number = "4242424242424242"
	const body = `{"PaymentMethod": "pm_1", "Number": "` + number + `", "CVC": "123", "Month": 1, "Year": 2040}`

	sendsNumber := func(t *testing.T, saveCard func(*client.API, string, *http.Request) error) bool {
		api, sc := rig.Stripe(t)
		api.Put("/v1/payment_methods/pm_1", `{}`)
		rig.Must(t, saveCard(sc, "cus_1", httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body))))
		saved := sc.PaymentMethods.List(&stripe.PaymentMethodListParams{Customer: stripe.String("cus_1")})
		rig.Equal(t, "card saved", saved.Next(), true)
		return slices.ContainsFunc(api.Requests(), func(r idemtest.Request) bool {
			return strings.Contains(r.Params.Encode(), number)
		})
	}

	t.Run("bad passes the number on", func(t *testing.T) {
		rig.Equal(t, "number sent", sendsNumber(t, bad.SaveCard), true)
	})
	t.Run("corrected saves the card without it", func(t *testing.T) {
		rig.Equal(t, "number sent", sendsNumber(t, corrected.SaveCard), false)
	})
}
