package idemtest

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
)

// StripeAPI is a loopback stand-in for Stripe's API. It is safe for concurrent use.
type StripeAPI struct {
	// URL is the base URL, to be used in place of https://api.stripe.com.
	URL string

	standIn
	keys      keyStore
	meter     meter
	resources resources
}

// NewStripeAPI starts a stand-in, which stops when the test ends.
func NewStripeAPI(t T) *StripeAPI {
	api := new(StripeAPI)
	api.URL = api.start(t, api.serve)
	return api
}

// Put sets fields, given as JSON, on the object at a path such as
// "/v1/payment_intents/pi_1", creating it if need be.
func (api *StripeAPI) Put(path, fields string) {
	api.t.Helper()
	if err := api.resources.put(path, fields); err != nil {
		api.t.Fatalf("idemtest: Put: %v", err)
	}
}

// ExpireKeys forgets what Stripe may forget after 24 hours: the keys of finished
// v1 requests, and the identifiers of meter events. Keys of v2 requests stay,
// since Stripe keeps those for 30 days.
func (api *StripeAPI) ExpireKeys() {
	api.keys.expireV1()
	api.meter.forgetIdentifiers()
}

// stripeRequest adds what Stripe's rules depend on besides the logged fields.
type stripeRequest struct {
	Request
	account string
	isV2    bool
}

func (api *StripeAPI) serve(w http.ResponseWriter, r *http.Request) {
	request := stripeRequest{
		Request: newRequest(r),
		account: cmp.Or(r.Header.Get("Stripe-Account"), r.Header.Get("Stripe-Context")),
		isV2:    strings.HasPrefix(r.URL.Path, "/v2/"),
	}
	readParams := formParams
	if request.isV2 {
		readParams = jsonParams
	}
	var err error
	request.Params, err = readParams(r)

	var answer response
	switch {
	case err != nil:
		answer = invalidRequest(http.StatusBadRequest, "", "Unreadable parameters: "+err.Error())
	case !request.isV2 && !strings.HasPrefix(request.Path, "/v1/"):
		answer = invalidRequest(http.StatusNotFound, "", "idemtest stands in for /v1 and /v2 only, not "+request.Path)
	case r.Method != http.MethodPost || request.Key == "":
		answer = api.execute(r, request)
	default:
		answer, request.Replayed = api.keys.once(request, func() response { return api.execute(r, request) })
	}
	api.respond(w, request.Request, answer)
}

func (api *StripeAPI) execute(r *http.Request, request stripeRequest) response {
	switch {
	case api.hasCustom(r):
		return api.serveCustom(r, func(cause any) response {
			return failure(http.StatusInternalServerError, "api_error", "", fmt.Sprint(cause))
		})
	case request.postsTo("/v1/billing/meter_events"):
		return api.meter.recordV1(request)
	case request.postsTo("/v2/billing/meter_events"):
		return api.meter.recordV2(request)
	}
	return api.resources.serve(request.Request)
}
