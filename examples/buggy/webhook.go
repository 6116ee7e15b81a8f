package buggy

import (
	"database/sql"
	"io"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/webhook"
)

// Webhook adds ten visits when a pass is paid for.
type Webhook struct {
	DB     *sql.DB
	Secret string
}

func (h Webhook) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
	if err != nil {
		http.Error(w, "unreadable body", http.StatusBadRequest)
		return
	}
	event, err := webhook.ConstructEvent(body, r.Header.Get("Stripe-Signature"), h.Secret)
	if err != nil {
		http.Error(w, "bad signature", http.StatusBadRequest)
		return
	}
	if event.Type != stripe.EventTypePaymentIntentSucceeded {
		return
	}
	customer := event.GetObjectValue("customer")
	if _, err := h.DB.Exec(`UPDATE members SET visits = visits + 10 WHERE customer = ?`, customer); err != nil {
		http.Error(w, "try again", http.StatusInternalServerError)
	}
}
