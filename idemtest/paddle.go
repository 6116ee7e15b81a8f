package idemtest

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
)

// PaddleAPI is a loopback stand-in for the calls that move money in Paddle
// Billing: a subscription's one-time charge, and an adjustment. Like Paddle, it
// ignores idempotency keys. It is safe for concurrent use.
type PaddleAPI struct {
	// URL is the base URL, to be used in place of https://api.paddle.com.
	URL string

	standIn
	adjustments adjustments
}

// NewPaddleAPI starts a stand-in, which stops when the test ends.
func NewPaddleAPI(t T) *PaddleAPI {
	api := new(PaddleAPI)
	api.URL = api.start(t, api.serve)
	return api
}

// ApproveRefunds approves every pending refund, as Paddle does after a review.
// Until then, the refund's transaction cannot be adjusted again.
func (api *PaddleAPI) ApproveRefunds() {
	api.adjustments.approveRefunds()
}

func (api *PaddleAPI) serve(w http.ResponseWriter, r *http.Request) {
	request := newRequest(r)
	var err error
	request.Params, err = jsonParams(r)
	subscriptionID, isCharge := chargedSubscription(request)

	var answer response
	switch {
	case err != nil:
		answer = paddleRefusal(http.StatusBadRequest, "bad_request", "Unreadable JSON: "+err.Error())
	case api.hasCustom(r):
		answer = api.serveCustom(r, paddleServerError)
	case isCharge:
		answer = chargeSubscription(subscriptionID, request.Params)
	case request.postsTo("/adjustments"):
		answer = api.adjustments.create(request.Params)
	case request.Method == http.MethodGet && request.Path == "/adjustments":
		answer = api.adjustments.list(request.Params)
	default:
		answer = paddleRefusal(http.StatusNotFound, "invalid_url",
			fmt.Sprintf("idemtest has no endpoint %s %s; add it with HandleFunc", request.Method, request.Path))
	}
	api.respond(w, request, answer)
}

func chargedSubscription(request Request) (id string, isCharge bool) {
	id = path.Base(path.Dir(request.Path))
	return id, request.postsTo("/subscriptions/" + id + "/charge")
}

// chargeSubscription keeps no state: Paddle bills every request, and its answer
// is the subscription, which shows nothing of the charge.
func chargeSubscription(id string, params url.Values) response {
	problems := requireOneOf(params, "effective_from", "immediately", "next_billing_period")
	if !hasItems(params) {
		problems = append(problems, missingField("items"))
	}
	if len(problems) > 0 {
		return invalidFields(problems)
	}
	return paddleCreated(object{"id": encode(id), "status": encode("active")})
}

func hasItems(params url.Values) bool {
	for name := range params {
		if strings.HasPrefix(name, "items[0][") {
			return true
		}
	}
	return false
}
