package corrected

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

type Shop struct {
	DB     *sql.DB
	Stripe *client.API
}

func (s Shop) checkout(w http.ResponseWriter, r *http.Request) {
	session, err := s.Stripe.CheckoutSessions.New(&stripe.CheckoutSessionParams{
		Mode:              stripe.String("payment"),
		ClientReferenceID: stripe.String(r.PathValue("id")),
		LineItems: []*stripe.CheckoutSessionLineItemParams{
			{Price: stripe.String("price_lamp"), Quantity: stripe.Int64(1)},
		},
		SuccessURL: stripe.String("https://example.com/thanks?session={CHECKOUT_SESSION_ID}"),
	})
	if err != nil {
		http.Error(w, "try again", http.StatusBadGateway)
		return
	}
	http.Redirect(w, r, session.URL, http.StatusSeeOther)
}

func (s Shop) thanks(w http.ResponseWriter, r *http.Request) {
	if err := s.confirm(r.Context(), r.FormValue("session")); err != nil {
		http.Error(w, "try again", http.StatusInternalServerError)
		return
	}
	http.Redirect(w, r, "/orders", http.StatusSeeOther)
}

func (s Shop) confirm(ctx context.Context, sessionID string) error {
	session, err := s.Stripe.CheckoutSessions.Get(sessionID, nil)
	if err != nil || session.PaymentStatus != stripe.CheckoutSessionPaymentStatusPaid {
		return err
	}
	_, err = s.DB.ExecContext(ctx,
		`UPDATE orders SET status = 'paid' WHERE id = ? AND status = 'open'`, session.ClientReferenceID)
	return err
}
