package shop

import (
	"encoding/json"
	"net/http"
	"time"

	"github.com/PaddleHQ/paddle-go-sdk/v4"
	"github.com/PaddleHQ/paddle-go-sdk/v4/pkg/paddlenotification"
)

// paddleWebhook settles orders paid in Paddle's checkout, which the browser
// opens with the order's ID in custom_data.
func (s *Shop) paddleWebhook(w http.ResponseWriter, r *http.Request) {
	verifier := paddle.NewWebhookVerifier(s.PaddleWebhookSecret, paddle.VerifierWithTimestampTolerance(5*time.Minute))
	// A wrong signature gives false and no error.
	if ok, err := verifier.Verify(r); err != nil || !ok {
		http.Error(w, "bad signature", http.StatusForbidden)
		return
	}
	var envelope struct {
		Type paddlenotification.EventTypeName `json:"event_type"`
		Data json.RawMessage                  `json:"data"`
	}
	if err := json.NewDecoder(r.Body).Decode(&envelope); err != nil {
		http.Error(w, "malformed event", http.StatusBadRequest)
		return
	}
	if envelope.Type != paddlenotification.EventTypeNameTransactionCompleted {
		return
	}
	var transaction paddlenotification.TransactionNotification
	if err := json.Unmarshal(envelope.Data, &transaction); err != nil {
		http.Error(w, "malformed transaction", http.StatusBadRequest)
		return
	}
	p, err := paddlePayment(transaction.ID, transaction.Details.Totals.Total, string(transaction.CurrencyCode), transaction.CreatedAt)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	p.orderID, _ = transaction.CustomData["order"].(string)
	if err := s.settle(r.Context(), p); err != nil {
		tryAgain(w, r, err)
	}
}
