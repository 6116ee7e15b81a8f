package idemtest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// StripeAPI is a loopback stand-in for version 1 of Stripe's API. It is safe
// for concurrent use.
type StripeAPI struct {
	// URL is the base URL, to be used in place of https://api.stripe.com.
	URL string

	t         T
	server    *httptest.Server
	custom    *http.ServeMux
	keys      keyStore
	resources resources

	mu    sync.Mutex
	log   []Request
	drops map[string]int // responses still to drop, by path
}

// Request is a request that a [StripeAPI] received.
type Request struct {
	Method, Path string
	// Key is the Idempotency-Key header.
	Key string
	// Params holds the form and the query, named as sent: "metadata[order]".
	Params url.Values
	Status int
	// Replayed says that the answer was the stored one and no work was done.
	Replayed bool
	// Dropped says that the answer never reached the client.
	Dropped bool
}

// NewStripeAPI starts a stand-in, which stops when the test ends.
func NewStripeAPI(t T) *StripeAPI {
	api := &StripeAPI{t: t, custom: http.NewServeMux(), drops: map[string]int{}}
	api.server = httptest.NewUnstartedServer(http.HandlerFunc(api.serve))
	// On a reused connection, net/http resends a keyed request by itself, which
	// would hide a dropped response from the code under test.
	api.server.Config.SetKeepAlivesEnabled(false)
	api.server.Start()
	api.URL = api.server.URL
	t.Cleanup(api.server.Close)
	return api
}

// Client returns a client that sends every request to the stand-in, whatever
// host it names. Give it to stripe.NewBackends or to hand-written HTTP code.
func (api *StripeAPI) Client() *http.Client {
	return &http.Client{Transport: redirect{api.server}}
}

type redirect struct{ server *httptest.Server }

func (to redirect) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Scheme, r.URL.Host = "http", to.server.Listener.Addr().String()
	return to.server.Client().Transport.RoundTrip(r)
}

// HandleFunc adds or replaces an endpoint, given an [http.ServeMux] pattern
// such as "POST /v1/refunds". The rules for keys still apply to it.
func (api *StripeAPI) HandleFunc(pattern string, handler http.HandlerFunc) {
	api.custom.Handle(pattern, handler)
}

// Put sets fields, given as JSON, on the object at a path such as
// "/v1/payment_intents/pi_1", creating it if need be.
func (api *StripeAPI) Put(path, fields string) {
	api.t.Helper()
	if err := api.resources.put(path, fields); err != nil {
		api.t.Fatalf("idemtest: Put: %v", err)
	}
}

// DropResponses makes the stand-in process the next n POSTs to path as usual,
// but close the connection instead of answering.
func (api *StripeAPI) DropResponses(path string, n int) {
	api.mu.Lock()
	defer api.mu.Unlock()
	api.drops[path] = n
}

// ExpireKeys forgets every finished request's key, as Stripe may after 24 hours.
func (api *StripeAPI) ExpireKeys() {
	api.keys.expire()
}

// Requests returns the requests so far, in the order in which they finished.
func (api *StripeAPI) Requests() []Request {
	api.mu.Lock()
	defer api.mu.Unlock()
	return slices.Clone(api.log)
}

// Executed counts the POSTs to path that succeeded and were not replays. For
// "/v1/refunds", that is the number of refunds made.
func (api *StripeAPI) Executed(path string) int {
	n := 0
	for _, r := range api.Requests() {
		if r.postsTo(path) && r.Status < 300 && !r.Replayed {
			n++
		}
	}
	return n
}

func (r Request) postsTo(path string) bool {
	return r.Method == http.MethodPost && r.Path == path
}

// sdkAttempts is how often stripe-go sends one call by default. Losing that
// many responses makes the failure reach the caller.
const sdkAttempts = 3

// Retry runs operation while the responses to its POSTs to path get lost, then
// runs it again, as a job queue or an impatient customer would. The test fails
// unless the second run succeeds and Stripe did the work exactly once.
func (api *StripeAPI) Retry(t T, path string, operation func() error) {
	t.Helper()
	earlier, before := len(api.Requests()), api.Executed(path)
	api.DropResponses(path, sdkAttempts)
	first := operation()
	api.DropResponses(path, 0)
	if !slices.ContainsFunc(api.Requests()[earlier:], func(r Request) bool { return r.postsTo(path) }) {
		t.Errorf("idemtest: the operation sent no POST %s to the stand-in (it returned %v)", path, first)
		return
	}
	if err := operation(); err != nil {
		t.Errorf("idemtest: the retry after a lost response failed: %v", err)
	}
	if n := api.Executed(path) - before; n != 1 {
		var keys []string
		for _, r := range api.Requests()[earlier:] {
			if r.postsTo(path) {
				keys = append(keys, r.Key)
			}
		}
		t.Errorf("idemtest: POST %s took effect %d times after a lost response and a retry, want once; keys sent: %q",
			path, n, slices.Compact(keys))
	}
}

func (api *StripeAPI) serve(w http.ResponseWriter, r *http.Request) {
	request := Request{Method: r.Method, Path: r.URL.Path, Key: r.Header.Get("Idempotency-Key")}
	var err error
	request.Params, err = readParams(r)

	var answer response
	switch {
	case err != nil:
		answer = invalidRequest(http.StatusBadRequest, "", "Unreadable parameters: "+err.Error())
	case !strings.HasPrefix(request.Path, "/v1/"):
		answer = invalidRequest(http.StatusNotFound, "", "idemtest stands in for /v1 only, not "+request.Path)
	case r.Method != http.MethodPost || request.Key == "":
		answer = api.execute(r, request)
	default:
		answer, request.Replayed = api.keys.once(r.Header.Get("Stripe-Account"), request,
			func() response { return api.execute(r, request) })
	}
	request.Status = answer.status

	if api.record(request) {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Content-Type", "application/json")
	maps.Copy(w.Header(), answer.header)
	if request.Replayed {
		w.Header().Set("Idempotent-Replayed", "true")
	}
	w.WriteHeader(answer.status)
	_, _ = w.Write(answer.body) // A client that has hung up needs no answer.
}

// readParams leaves the body readable for a custom handler.
func readParams(r *http.Request) (url.Values, error) {
	body, readErr := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	parseErr := r.ParseForm()
	r.Body = io.NopCloser(bytes.NewReader(body))
	return r.Form, errors.Join(readErr, parseErr)
}

// record logs a request and reports whether its response is to be dropped.
func (api *StripeAPI) record(request Request) bool {
	api.mu.Lock()
	defer api.mu.Unlock()
	if request.Method == http.MethodPost && api.drops[request.Path] > 0 {
		api.drops[request.Path]--
		request.Dropped = true
	}
	api.log = append(api.log, request)
	return request.Dropped
}

func (api *StripeAPI) execute(r *http.Request, request Request) (answer response) {
	if _, pattern := api.custom.Handler(r); pattern == "" {
		return api.resources.serve(request)
	}
	defer func() {
		// Left to net/http, a panic would pass for a dropped response.
		if cause := recover(); cause != nil {
			api.t.Errorf("idemtest: the handler of %s %s panicked: %v", r.Method, request.Path, cause)
			answer = failure(http.StatusInternalServerError, "api_error", "", fmt.Sprint(cause))
		}
	}()
	recorder := httptest.NewRecorder()
	recorder.Header().Set("Content-Type", "application/json")
	api.custom.ServeHTTP(recorder, r)
	return response{status: recorder.Code, header: recorder.Header(), body: recorder.Body.Bytes()}
}
