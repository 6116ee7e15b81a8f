package idemtest

import (
	"cmp"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// meter takes meter events. Both versions of the API feed the same meters, so
// an identifier used in one is a duplicate in the other.
type meter struct {
	mu   sync.Mutex
	used map[accountIdentifier]bool
}

type accountIdentifier struct{ account, identifier string }

func (m *meter) recordV1(request stripeRequest) response {
	if param := missingMeterParam(request); param != "" {
		return invalidParam(param, "parameter_missing", "Missing required param: "+param+".")
	}
	now := time.Now().Unix()
	timestamp, err := intParamOr(request.Params, "timestamp", now)
	if err != nil {
		return invalidInteger("timestamp", err)
	}
	event, isNew := m.record(request)
	if !isNew {
		// Stripe sends no code here, so callers match on this wording.
		return invalidRequest(http.StatusBadRequest, "",
			fmt.Sprintf("An event already exists with identifier %s.", request.Params.Get("identifier")))
	}
	event["object"], event["created"], event["timestamp"] = encode("billing.meter_event"), encode(now), encode(timestamp)
	return success(event)
}

func (m *meter) recordV2(request stripeRequest) response {
	if param := missingMeterParam(request); param != "" {
		return invalidRequest(http.StatusBadRequest, "invalid_fields", param+" is required.")
	}
	now := v2Time(time.Now())
	timestamp := cmp.Or(request.Params.Get("timestamp"), now)
	if _, err := time.Parse(time.RFC3339, timestamp); err != nil {
		return invalidRequest(http.StatusBadRequest, "invalid_fields", "timestamp must be an RFC 3339 time.")
	}
	event, isNew := m.record(request)
	if !isNew {
		return invalidRequest(http.StatusBadRequest, "duplicate_meter_event",
			fmt.Sprintf("A meter event with the identifier %s was already submitted.", request.Params.Get("identifier")))
	}
	event["object"], event["created"], event["timestamp"] = encode("v2.billing.meter_event"), encode(now), encode(timestamp)
	return success(event)
}

func missingMeterParam(request stripeRequest) string {
	switch {
	case request.Params.Get("event_name") == "":
		return "event_name"
	case len(mapParam(request.Params, "payload")) == 0:
		return "payload"
	}
	return ""
}

// record returns the fields that both versions share, unless the identifier is taken.
func (m *meter) record(request stripeRequest) (event object, isNew bool) {
	id := accountIdentifier{request.account, cmp.Or(request.Params.Get("identifier"), randomToken())}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.used[id] {
		return nil, false
	}
	if m.used == nil {
		m.used = map[accountIdentifier]bool{}
	}
	m.used[id] = true
	return object{
		"identifier": encode(id.identifier), "event_name": encode(request.Params.Get("event_name")),
		"payload": encode(mapParam(request.Params, "payload")), "livemode": encode(false),
	}, true
}

func (m *meter) forgetIdentifiers() {
	m.mu.Lock()
	defer m.mu.Unlock()
	clear(m.used)
}
