package corrected

import (
	"database/sql"
	"net/http"

	"github.com/PaddleHQ/paddle-go-sdk/v4"
)

func Webhook(db *sql.DB, verifier *paddle.WebhookVerifier) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if ok, err := verifier.Verify(r); err != nil || !ok {
			http.Error(w, "bad signature", http.StatusForbidden)
			return
		}
		markPaid(db, w, r)
	}
}
