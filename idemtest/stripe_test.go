package idemtest_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/idemtest"
)

func TestKeyRules(t *testing.T) {
	const refunds = "/v1/refunds"
	refund := post(refunds, "k", "amount=5&charge=ch_1")
	declined := post("/v1/payment_intents", "k", "confirm=true&payment_method=pm_card_chargeDeclined")
	for _, c := range []struct {
		name          string
		first, second call
		status        int
		text          string
		replayed      bool
		refunds       int
	}{
		{"same request", refund, refund, 200, `"amount":5`, true, 1},
		{"params in another order", refund, post(refunds, "k", "charge=ch_1&amount=5"), 200, "", true, 1},
		{"other key", refund, post(refunds, "K", refund.body), 200, "", false, 2},
		{"no key", post(refunds, "", ""), post(refunds, "", ""), 200, "", false, 2},
		{"other params", refund, post(refunds, "k", "amount=6&charge=ch_1"), 400, "idempotency_error", false, 1},
		{"other endpoint", refund, post("/v1/transfers", "k", refund.body), 400, "another endpoint", false, 1},
		{"other account", refund, call{"POST", refunds, "k", refund.body, "acct_2"}, 200, "", false, 2},
		{"key on a GET", refund, call{method: "GET", path: refunds, key: "k"}, 200, `"list"`, false, 1},
		{"invalid params are not stored", post(refunds, "k", "amount=five"), refund, 200, "", false, 1},
		{"a decline is stored", declined, declined, 402, "card_declined", true, 0},
		{"key of 255 and 256", post(refunds, strings.Repeat("k", 255), ""), post(refunds, strings.Repeat("k", 256), ""), 400, "255", false, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			api := idemtest.NewStripeAPI(t)
			first, err := c.first.try(api)
			if err != nil {
				t.Fatal(err)
			}
			second := c.second.want(t, api, c.status, c.text)
			if second.replayed != c.replayed || (first.body == second.body) != c.replayed {
				t.Errorf("got %+v, then %+v; want replayed = %v", first, second, c.replayed)
			}
			if got := api.Executed(refunds); got != c.refunds {
				t.Errorf("made %d refunds, want %d", got, c.refunds)
			}
		})
	}
}

func TestServerErrorIsReplayedUntilKeyExpires(t *testing.T) {
	api := idemtest.NewStripeAPI(t)
	runs := 0
	api.HandleFunc("POST /v1/topups", func(w http.ResponseWriter, r *http.Request) {
		runs++
		http.Error(w, fmt.Sprintf("run %d of %s", runs, r.FormValue("amount")), http.StatusInternalServerError)
	})
	topUp := post("/v1/topups", "k", "amount=5")
	topUp.want(t, api, 500, "run 1 of 5")
	topUp.want(t, api, 500, "run 1 of 5")
	api.ExpireKeys()
	topUp.want(t, api, 500, "run 2 of 5")
}

func TestWhichFailuresAreReplayed(t *testing.T) {
	for _, c := range []struct {
		path, code string
		status     int
		replayed   bool
	}{
		{"/v1/transfers", "balance_insufficient", 400, true},
		{"/v1/transfers", "", 400, true},
		{"/v1/transfers", "parameter_missing", 400, false},
		{"/v1/transfers", "parameters_exclusive", 400, false},
		{"/v1/transfers", "", 401, false},
		{"/v1/transfers", "resource_missing", 404, false},
		{"/v1/transfers", "rate_limit", 429, false},
		{"/v2/core/accounts", "", 400, false},
		{"/v2/core/accounts", "", 500, false},
	} {
		api := idemtest.NewStripeAPI(t)
		api.HandleFunc("POST "+c.path, func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, fmt.Sprintf(`{"error": {"code": %q}}`, c.code), c.status)
		})
		post(c.path, "k", "").want(t, api, c.status, c.code)
		if got := post(c.path, "k", "").want(t, api, c.status, c.code); got.replayed != c.replayed {
			t.Errorf("%+v: got replayed = %v", c, got.replayed)
		}
	}
}

func TestV2KeyRules(t *testing.T) {
	const accounts = "/v2/core/accounts"
	api := idemtest.NewStripeAPI(t)
	api.HandleFunc("POST "+accounts, func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) })
	post("/v1/customers", "k", "").want(t, api, 200, "cus_")

	const first = `{"name": "a", "tags": [12345678901234567890, null]}`
	post(accounts, "k", first).want(t, api, 200, first)
	api.ExpireKeys()
	post(accounts, "k", `{"tags":[12345678901234567890,null],"name":"a"}`).want(t, api, 200, first)
	post(accounts, "k", `{"name": "b"}`).want(t, api, 409, `"code":"idempotency_error"`)
	post(accounts, "", `{"name"`).want(t, api, 400, "Unreadable")
	if got := api.Executed(accounts); got != 1 {
		t.Errorf("made %d accounts, want 1", got)
	}
	if got := api.Requests()[1].Params.Get("tags[0]"); got != "12345678901234567890" {
		t.Errorf("logged tags[0] as %q", got)
	}
}

func TestKeyInUse(t *testing.T) {
	api := idemtest.NewStripeAPI(t)
	entered, release := make(chan struct{}), make(chan struct{})
	api.HandleFunc("POST /v1/refunds", func(http.ResponseWriter, *http.Request) {
		close(entered)
		<-release
	})
	refund := post("/v1/refunds", "k", "")
	first := inBackground(func() { refund.want(t, api, 200, "") })
	<-entered
	refund.want(t, api, 409, "idempotency_key_in_use")
	close(release)
	<-first
	if !refund.want(t, api, 200, "").replayed {
		t.Error("the first answer was not replayed after the conflict")
	}
}

func TestDropResponses(t *testing.T) {
	api := idemtest.NewStripeAPI(t)
	api.DropResponses("/v1/refunds", 1)
	post("/v1/customers", "", "").want(t, api, 200, "cus_")
	refund := post("/v1/refunds", "k", "amount=5")
	if got, err := refund.try(api); err == nil {
		t.Errorf("got %+v, want a broken connection", got)
	}
	refund.want(t, api, 200, "re_")
	if log := api.Requests(); len(log) != 3 || !log[1].Dropped || log[1].Replayed || log[2].Dropped || !log[2].Replayed {
		t.Errorf("got %+v, want a dropped refund and then its replay", log)
	}
}

func TestRetry(t *testing.T) {
	for want, calls := range map[string][]call{
		"":                    {post("/v1/refunds", "k", ""), post("/v1/refunds", "k", "")},
		"took effect 2 times": {post("/v1/refunds", "", ""), post("/v1/refunds", "", "")},
		"retry after a lost response failed: 400": {post("/v1/refunds", "k", "amount=1"), post("/v1/refunds", "k", "amount=2")},
		"sent no POST /v1/refunds":                {post("/v1/transfers", "k", "")},
	} {
		api := idemtest.NewStripeAPI(t)
		post("/v1/refunds", "earlier", "").want(t, api, 200, "")
		wantFailure(t, want, func(t idemtest.T) {
			api.Retry(t, "/v1/refunds", func() error {
				next := calls[0]
				calls = calls[1:]
				return next.send(api)
			})
		})
	}
}

func TestObjects(t *testing.T) {
	api := idemtest.NewStripeAPI(t)
	get(intent).want(t, api, 404, "resource_missing")
	api.Put(intent, `{"amount": 700, "metadata": {"a": "1"}}`)
	post(intent, "", "metadata[b]=2&capture_method=manual").want(t, api, 200, `"metadata":{"a":"1","b":"2"}`)
	post(intent, "", "amount=x").want(t, api, 400, "amount must be an integer")
	post(intent+"/confirm", "", "").want(t, api, 200, `"status":"requires_capture"`)
	post(intent+"/capture", "", "").want(t, api, 200, `"status":"succeeded"`)
	get(intent).want(t, api, 200, `"amount":700`)
	post("/v1/payment_intents", "", "confirm=true").want(t, api, 200, `"status":"succeeded"`)
	post("/v1/payment_intents", "", "%zz").want(t, api, 400, "Unreadable")

	post(intent+"/increment_authorization", "", "").want(t, api, 404, "HandleFunc")
	post("/v1/topups", "", "").want(t, api, 404, "HandleFunc")
	post("/v2/core/accounts", "", "").want(t, api, 404, "HandleFunc")
	post("/oauth/token", "", "").want(t, api, 404, "/v1 and /v2 only")
	wantFailure(t, "not the path of an object", func(t idemtest.T) { idemtest.NewStripeAPI(t).Put("/v1/refunds", "{}") })
	wantFailure(t, "not a JSON object", func(t idemtest.T) { idemtest.NewStripeAPI(t).Put(intent, "") })
}

func TestPanicInHandlerFailsTheTest(t *testing.T) {
	wantFailure(t, "POST /v1/refunds panicked: oops", func(fake idemtest.T) {
		api := idemtest.NewStripeAPI(fake)
		api.HandleFunc("POST /v1/refunds", func(http.ResponseWriter, *http.Request) { panic("oops") })
		post("/v1/refunds", "k", "").want(t, api, 500, "oops")
	})
}

func TestLists(t *testing.T) {
	api := idemtest.NewStripeAPI(t)
	api.Put("/v1/charges/b", `{"created": 20, "customer": "cus_2"}`)
	api.Put("/v1/charges/a", `{"created": 10, "customer": "cus_1"}`)
	api.Put("/v1/charges/c", `{"created": 30, "customer": "cus_1"}`)
	for query, want := range map[string][]string{
		"":                                 {"c", "b", "a"},
		"limit=2":                          {"c", "b", "..."},
		"limit=2&starting_after=c":         {"b", "a"},
		"customer=cus_1":                   {"c", "a"},
		"created[gte]=20":                  {"c", "b"},
		"created[gt]=10&created[lt]=30":    {"b"},
		"status=failed&expand[0]=data.foo": nil,
	} {
		var list struct {
			Data    []struct{ ID string }
			HasMore bool `json:"has_more"`
		}
		if err := json.Unmarshal([]byte(get("/v1/charges?"+query).want(t, api, 200, `"data":[`).body), &list); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, charge := range list.Data {
			got = append(got, charge.ID)
		}
		if list.HasMore {
			got = append(got, "...")
		}
		if !slices.Equal(got, want) {
			t.Errorf("?%s lists %q, want %q", query, got, want)
		}
	}
	for _, query := range []string{"limit=0", "limit=101", "created[gt]=soon", "starting_after=z", "transfer_group=g"} {
		get("/v1/charges?"+query).want(t, api, 400, "invalid_request_error")
	}
}
