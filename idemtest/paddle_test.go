package idemtest_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/idemlint/idemlint/idemtest"
)

const (
	chargePath      = "/subscriptions/sub_1/charge"
	adjustmentsPath = "/adjustments"

	wholeTransaction = `"type": "full"`
	wholeItem        = `"items": [{"item_id": "txnitm_1", "type": "full"}]`
	partOfItem       = `"items": [{"item_id": "txnitm_1", "type": "partial", "amount": "200"}]`
)

var addonCharge = post(chargePath, "k", `{"effective_from": "immediately", "items": [{"price_id": "pri_1", "quantity": 1}]}`)

func adjust(action, transaction, extent string) call {
	return post(adjustmentsPath, "", fmt.Sprintf(`{"action": %q, "transaction_id": %q, "reason": "returned", %s}`, action, transaction, extent))
}

func TestPaddleIgnoresKeys(t *testing.T) {
	api := idemtest.NewPaddleAPI(t)
	api.DropResponses(chargePath, 1)
	if got, err := addonCharge.try(api); err == nil {
		t.Errorf("got %+v, want a broken connection", got)
	}
	addonCharge.want(t, api, 201, `"id":"sub_1"`)
	if got := api.Executed(chargePath); got != 2 {
		t.Errorf("charged %d times, want 2", got)
	}
	if got := api.Requests()[0]; !got.Dropped || got.Params.Get("items[0][price_id]") != "pri_1" {
		t.Errorf("got %+v, want a dropped charge for pri_1", got)
	}
}

func TestSecondAdjustment(t *testing.T) {
	for _, c := range []struct {
		extent string
		status int
		text   string
	}{
		{partOfItem, 201, "adj_"},
		{wholeItem, 400, "adjustment_transaction_item_invalid"},
		{wholeTransaction, 400, "adjustment_total_amount_above_remaining_allowed"},
	} {
		api := idemtest.NewPaddleAPI(t)
		refund := adjust("refund", "txn_1", c.extent)
		refund.want(t, api, 201, `"status":"pending_approval"`)
		refund.want(t, api, 400, "adjustment_pending_refund_request")

		credit := adjust("credit", "txn_2", c.extent)
		credit.want(t, api, 201, `"status":"approved"`)
		credit.want(t, api, c.status, c.text)

		api.ApproveRefunds()
		refund.want(t, api, c.status, c.text)
	}
}

func TestListAdjustments(t *testing.T) {
	api := idemtest.NewPaddleAPI(t)
	adjust("refund", "txn_1", partOfItem).want(t, api, 201, `"amount":"200"`)
	adjust("credit", "txn_2", wholeItem).want(t, api, 201, "adj_")
	for query, want := range map[string][]string{
		"":                              {"txn_2", "txn_1"},
		"order_by=id[ASC]&per_page=50":  {"txn_1", "txn_2"},
		"transaction_id=txn_1,txn_3":    {"txn_1"},
		"action=refund&status=approved": nil,
	} {
		var list struct {
			Data []struct {
				Transaction string `json:"transaction_id"`
			}
		}
		if err := json.Unmarshal([]byte(get(adjustmentsPath+"?"+query).want(t, api, 200, `"data":[`).body), &list); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, adjustment := range list.Data {
			got = append(got, adjustment.Transaction)
		}
		if !slices.Equal(got, want) {
			t.Errorf("?%s lists %q, want %q", query, got, want)
		}
	}
	get(adjustmentsPath+"?customer_id=ctm_1").want(t, api, 400, "HandleFunc")
}

func TestPaddleRefusesBadRequests(t *testing.T) {
	api := idemtest.NewPaddleAPI(t)
	post(chargePath, "", `{"effective_from": "immediately"}`).want(t, api, 400, `"field":"items"`)
	post(chargePath, "", `{"effective_from": "soon"}`).want(t, api, 400, `"field":"effective_from"`)
	post(chargePath, "", `{"items"`).want(t, api, 400, "Unreadable")
	adjust("gift", "txn_1", wholeItem).want(t, api, 400, `"field":"action"`)
	adjust("refund", "", wholeItem).want(t, api, 400, `"field":"transaction_id"`)
	adjust("refund", "txn_1", `"type": "partial"`).want(t, api, 400, `"field":"items"`)
	post(chargePath+"/preview", "", addonCharge.body).want(t, api, 404, "HandleFunc")
	get(chargePath).want(t, api, 404, "HandleFunc")
}

func TestPanicInPaddleHandlerFailsTheTest(t *testing.T) {
	wantFailure(t, "GET /transactions panicked: oops", func(fake idemtest.T) {
		api := idemtest.NewPaddleAPI(fake)
		api.HandleFunc("GET /transactions", func(http.ResponseWriter, *http.Request) { panic("oops") })
		get("/transactions").want(t, api, 500, "internal_error")
	})
}

func TestPaddleRetry(t *testing.T) {
	for _, c := range []struct {
		name    string
		path    string
		call    call
		guarded bool
		want    string
	}{
		{"claimed first", chargePath, addonCharge, true, ""},
		{"only keyed", chargePath, addonCharge, false, "took effect 2 times after a lost response and a retry, want once; Paddle ignores"},
		{"partial refund", adjustmentsPath, adjust("refund", "txn_1", partOfItem), false, "took effect 2 times"},
		{"full refund", adjustmentsPath, adjust("refund", "txn_1", wholeTransaction), false, ""},
		{"invalid", chargePath, post(chargePath, "", ""), false, "never took effect: it was answered with 400"},
		{"other path", adjustmentsPath, addonCharge, false, "sent no POST /adjustments"},
	} {
		t.Run(c.name, func(t *testing.T) {
			api, claimed := idemtest.NewPaddleAPI(t), false
			wantFailure(t, c.want, func(t idemtest.T) {
				api.Retry(t, c.path, func() error {
					if c.guarded && claimed {
						return errors.New("already submitted")
					}
					claimed = true
					return c.call.send(api)
				})
			})
		})
	}
}
