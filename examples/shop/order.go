package shop

import (
	"context"
	"net/http"
	"net/mail"
	"strconv"
	"time"
)

type order struct {
	id, email, status string
	cents             int64
	created           time.Time
}

// placeOrder takes the order's ID from the client, which makes one up for each
// cart. Were it minted here, a second click would place a second order.
func (s *Shop) placeOrder(w http.ResponseWriter, r *http.Request) {
	id := r.PathValue("id")
	buyer, badAddress := mail.ParseAddress(r.FormValue("email"))
	cents, badAmount := strconv.ParseInt(r.FormValue("cents"), 10, 64)
	if len(id) > 64 || badAddress != nil || badAmount != nil || cents <= 0 {
		http.Error(w, "an order needs an ID of up to 64 bytes, an email and cents above zero", http.StatusBadRequest)
		return
	}
	_, err := s.DB.ExecContext(r.Context(), `INSERT INTO orders (id, email, cents, created_at)
		VALUES (?, ?, ?, ?) ON CONFLICT (id) DO NOTHING`, id, buyer.Address, cents, time.Now().Unix())
	if err != nil {
		tryAgain(w, r, err)
		return
	}
	stored, err := s.order(r.Context(), id)
	if err != nil {
		tryAgain(w, r, err)
		return
	}
	if stored.email != buyer.Address || stored.cents != cents {
		http.Error(w, "another order has this ID", http.StatusConflict)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func (s *Shop) order(ctx context.Context, id string) (order, error) {
	o := order{id: id}
	var created int64
	err := s.DB.QueryRowContext(ctx, `SELECT email, cents, status, created_at FROM orders WHERE id = ?`, id).
		Scan(&o.email, &o.cents, &o.status, &created)
	o.created = time.Unix(created, 0)
	return o, err
}
