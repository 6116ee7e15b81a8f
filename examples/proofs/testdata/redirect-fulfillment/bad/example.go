package bad

import (
	"net/http"
)

func (s Shop) Routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /orders/{id}/checkout", s.checkout)
	mux.HandleFunc("GET /thanks", s.thanks) // the SuccessURL; calls confirm
	return mux
}
