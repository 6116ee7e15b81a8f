package webhookdedupe

import (
	"database/sql"
	"encoding/json"
	"net/http"

	paddle "github.com/PaddleHQ/paddle-go-sdk/v4"
)

type transaction struct {
	Data struct {
		CustomerID string `json:"customer_id"`
	} `json:"data"`
}

func CreditFromPaddle(db *sql.DB, secret string) http.Handler {
	return paddle.NewWebhookVerifier(secret).Middleware(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var t transaction
		if err := json.NewDecoder(r.Body).Decode(&t); err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		if _, err := db.Exec(`UPDATE wallets SET balance = balance + 100 WHERE customer_id = $1`, t.Data.CustomerID); err != nil { // want `^webhook-dedupe: `
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
	}))
}
