package idemtest

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"sync"
)

// Request is a request that a [StripeAPI] or [PaddleAPI] received.
type Request struct {
	Method, Path string
	// Key is the Idempotency-Key header.
	Key string
	// Params holds the body and the query, named as in a form:
	// "metadata[order]", "items[0][price_id]".
	Params url.Values
	Status int
	// Replayed says that the answer was the stored one and no work was done.
	Replayed bool
	// Dropped says that the answer never reached the client.
	Dropped bool
}

func newRequest(r *http.Request) Request {
	return Request{Method: r.Method, Path: r.URL.Path, Key: r.Header.Get("Idempotency-Key")}
}

func (r Request) postsTo(path string) bool {
	return r.Method == http.MethodPost && r.Path == path
}

type response struct {
	status int
	header http.Header
	body   []byte
}

func (r response) succeeded() bool { return r.status < 300 }

// standIn is the part of a provider's stand-in that knows no provider: the
// loopback server, its log, the responses to drop and the test's own endpoints.
type standIn struct {
	t      T
	server *httptest.Server
	custom http.ServeMux

	mu    sync.Mutex
	log   []Request
	drops map[string]int // responses still to drop, by path
}

// start serves until the test ends, and returns the base URL.
func (api *standIn) start(t T, serve http.HandlerFunc) string {
	api.t, api.drops = t, map[string]int{}
	api.server = httptest.NewUnstartedServer(serve)
	// On a reused connection, net/http resends a keyed request by itself, which
	// would hide a dropped response from the code under test.
	api.server.Config.SetKeepAlivesEnabled(false)
	api.server.Start()
	t.Cleanup(api.server.Close)
	return api.server.URL
}

// Client returns a client that sends every request to the stand-in, whatever
// host it names. Give it to the provider's SDK or to hand-written HTTP code.
func (api *standIn) Client() *http.Client {
	return &http.Client{Transport: redirect{api.server}}
}

type redirect struct{ server *httptest.Server }

func (to redirect) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Scheme, r.URL.Host = "http", to.server.Listener.Addr().String()
	return to.server.Client().Transport.RoundTrip(r)
}

// HandleFunc adds or replaces an endpoint, given an [http.ServeMux] pattern
// such as "POST /v1/refunds". Its responses can be dropped like any other, and
// at Stripe the rules for keys still apply to it.
func (api *standIn) HandleFunc(pattern string, handler http.HandlerFunc) {
	api.custom.Handle(pattern, handler)
}

// DropResponses makes the stand-in process the next n POSTs to path as usual,
// but close the connection instead of answering.
func (api *standIn) DropResponses(path string, n int) {
	api.mu.Lock()
	defer api.mu.Unlock()
	api.drops[path] = n
}

// Requests returns the requests so far, in the order in which they finished.
func (api *standIn) Requests() []Request {
	api.mu.Lock()
	defer api.mu.Unlock()
	return slices.Clone(api.log)
}

// Executed counts the POSTs to path that succeeded and were not replays. For
// Stripe's "/v1/refunds", that is the number of refunds made.
func (api *standIn) Executed(path string) int {
	return countExecuted(api.postsSince(0, path))
}

// postsSince leaves out the given number of earlier requests.
func (api *standIn) postsSince(earlier int, path string) []Request {
	return slices.DeleteFunc(api.Requests()[earlier:], func(r Request) bool { return !r.postsTo(path) })
}

func countExecuted(requests []Request) int {
	n := 0
	for _, r := range requests {
		if r.Status < 300 && !r.Replayed {
			n++
		}
	}
	return n
}

// respond logs the request, then sends the answer or drops it.
func (api *standIn) respond(w http.ResponseWriter, request Request, answer response) {
	request.Status = answer.status
	if dropped := api.record(request); dropped {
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

func (api *standIn) record(request Request) (dropped bool) {
	api.mu.Lock()
	defer api.mu.Unlock()
	if request.Method == http.MethodPost && api.drops[request.Path] > 0 {
		api.drops[request.Path]--
		request.Dropped = true
	}
	api.log = append(api.log, request)
	return request.Dropped
}

func (api *standIn) hasCustom(r *http.Request) bool {
	_, pattern := api.custom.Handler(r)
	return pattern != ""
}

// serveCustom answers with serverError if the test's handler panics.
func (api *standIn) serveCustom(r *http.Request, serverError func(cause any) response) (answer response) {
	defer func() {
		// Left to net/http, a panic would pass for a dropped response.
		if cause := recover(); cause != nil {
			api.t.Errorf("idemtest: the handler of %s %s panicked: %v", r.Method, r.URL.Path, cause)
			answer = serverError(cause)
		}
	}()
	recorder := httptest.NewRecorder()
	recorder.Header().Set("Content-Type", "application/json")
	api.custom.ServeHTTP(recorder, r)
	return response{status: recorder.Code, header: recorder.Header(), body: recorder.Body.Bytes()}
}
