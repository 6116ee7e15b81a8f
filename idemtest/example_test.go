package idemtest_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/idemtest"
)

// A handler that remembers event IDs passes: Replay prints nothing.
func ExampleReplay() {
	t := new(printer) // in a test, its *testing.T

	var mu sync.Mutex
	handled, shipments := map[string]bool{}, 0
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var event struct{ ID string }
		if err := json.NewDecoder(r.Body).Decode(&event); err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		mu.Lock()
		defer mu.Unlock()
		if !handled[event.ID] {
			handled[event.ID] = true
			shipments++
		}
	})

	event := idemtest.StripeEvent{Secret: "whsec_test", Type: "invoice.paid", Object: `{"id": "in_1"}`}
	idemtest.Replay(t, handler, event, func() int { return shipments })

	fmt.Println("shipments:", shipments)
	// Output: shipments: 1
}

// A handler with no guard fails.
func ExampleTwice() {
	t := new(printer) // in a test, its *testing.T

	shipments := 0
	handler := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { shipments++ })

	event := idemtest.PaddleEvent{Secret: "pdl_test", Type: "transaction.completed", Data: `{"id": "txn_1"}`}
	idemtest.Twice(t, handler, event, func() int { return shipments })
	// Output: idemtest: the effect happened 2 times after 2 deliveries of one event, want once
}

// A key made from the attempt's number refunds twice.
func ExampleStripeAPI_Retry() {
	t := new(printer) // in a test, its *testing.T
	defer t.finish()
	api := idemtest.NewStripeAPI(t)

	attempt := 0
	api.Retry(t, "/v1/refunds", func() error {
		attempt++
		r, err := http.NewRequest(http.MethodPost, api.URL+"/v1/refunds", strings.NewReader("charge=ch_1&amount=500"))
		if err != nil {
			return err
		}
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		r.Header.Set("Idempotency-Key", fmt.Sprint("refund:", attempt))
		response, err := api.Client().Do(r)
		if err != nil {
			return err
		}
		return response.Body.Close()
	})
	// Output: idemtest: POST /v1/refunds took effect 2 times after a lost response and a retry, want once; keys sent: ["refund:1" "refund:2"]
}
