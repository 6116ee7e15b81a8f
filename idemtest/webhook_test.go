package idemtest_test

import (
	"encoding/json"
	"net/http"
	"time"
)

// received holds the fields that the tests' handlers read, from any provider.
type received struct {
	id, eventType, customer, status string
	date                            time.Time
}

// webhook answers each delivery with the status that handle returns.
type webhook func(received) (status int)

func (handle webhook) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	type entity struct{ Customer, Status string }
	var body struct {
		ID, Type   string
		Created    json.RawMessage
		EventID    string    `json:"event_id"`
		EventType  string    `json:"event_type"`
		OccurredAt time.Time `json:"occurred_at"`
		Data       struct {
			entity
			Object entity
		}
	}
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		panic(err)
	}
	event := received{body.EventID, body.EventType, body.Data.Customer, body.Data.Status, body.OccurredAt}
	if body.EventID == "" {
		event = received{body.ID, body.Type, body.Data.Object.Customer, body.Data.Object.Status, stripeDate(body.Created)}
	}
	w.WriteHeader(handle(event))
}

// stripeDate reads a snapshot event's seconds or a thin event's text.
func stripeDate(created json.RawMessage) time.Time {
	var seconds int64
	if json.Unmarshal(created, &seconds) == nil {
		return time.Unix(seconds, 0)
	}
	var date time.Time
	if err := json.Unmarshal(created, &date); err != nil {
		panic(err)
	}
	return date
}

// ledger is the storage of a handler under test.
type ledger struct {
	handled map[string]bool
	effects int
	down    bool
}

func newLedger() *ledger { return &ledger{handled: map[string]bool{}, effects: 7} } // Earlier effects must not count.

func (l *ledger) probe() int { return l.effects }

func (l *ledger) outage() (mend func()) {
	l.down = true
	return func() { l.down = false }
}

// work has its effect unless the ledger is down.
func (l *ledger) work() (status int) {
	if l.down {
		return http.StatusInternalServerError
	}
	l.effects++
	return http.StatusOK
}

// workOnce is a sound guard, given the right key.
func (l *ledger) workOnce(key string) (status int) {
	if l.handled[key] {
		return http.StatusOK
	}
	status = l.work()
	l.handled[key] = status == http.StatusOK
	return status
}
