package corrected

import (
	"database/sql"
	"encoding/json"
	"net/http"

	"github.com/PaddleHQ/paddle-go-sdk/v4/pkg/paddlenotification"
)

func markPaid(db *sql.DB, w http.ResponseWriter, r *http.Request) {
	var event paddlenotification.TransactionCompleted
	if err := json.NewDecoder(r.Body).Decode(&event); err != nil {
		http.Error(w, "malformed event", http.StatusBadRequest)
		return
	}
	if event.EventType != paddlenotification.EventTypeNameTransactionCompleted {
		return
	}
	_, err := db.ExecContext(r.Context(),
		`UPDATE orders SET status = 'paid' WHERE paddle_transaction = ?`, event.Data.ID)
	if err != nil {
		http.Error(w, "try again", http.StatusInternalServerError)
	}
}
