package idemtest_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
)

type standIn interface{ Client() *http.Client }

type call struct{ method, path, key, body, account string }

type answer struct {
	status   int
	replayed bool
	body     string
}

func post(path, key, body string) call { return call{method: "POST", path: path, key: key, body: body} }
func get(path string) call             { return call{method: "GET", path: path} }

func (c call) try(api standIn) (answer, error) {
	// The host must make no difference; this one can never resolve.
	r, err := http.NewRequest(c.method, "https://provider.invalid"+c.path, strings.NewReader(c.body))
	if err != nil {
		return answer{}, err
	}
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if strings.HasPrefix(c.body, "{") {
		r.Header.Set("Content-Type", "application/json")
	}
	r.Header.Set("Idempotency-Key", c.key)
	r.Header.Set("Stripe-Account", c.account)
	response, err := api.Client().Do(r)
	if err != nil {
		return answer{}, err
	}
	body, err := io.ReadAll(response.Body)
	return answer{response.StatusCode, response.Header.Get("Idempotent-Replayed") == "true", string(body)},
		errors.Join(err, response.Body.Close())
}

func (c call) want(t *testing.T, api standIn, status int, text string) answer {
	t.Helper()
	got, err := c.try(api)
	if err != nil || got.status != status || !strings.Contains(got.body, text) {
		t.Errorf("%+v: got %+v, %v; want %d with %s", c, got, err, status, text)
	}
	return got
}

// send fails as an SDK would: on a lost response, or on a refusal.
func (c call) send(api standIn) error {
	got, err := c.try(api)
	if err == nil && got.status >= 300 {
		return fmt.Errorf("%d", got.status)
	}
	return err
}
