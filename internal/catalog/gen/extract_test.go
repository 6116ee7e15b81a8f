package main

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestExtract(t *testing.T) {
	tests := []struct{ name, file, source, want string }{
		{"forwarding function is left to the catalog", "refund/client.go", `
			func New(p *stripe.RefundParams) error { return getC().New(p) }
			func (c Client) New(p *stripe.RefundParams) error { return c.B.Call(http.MethodPost, "/v1/refunds", c.Key, p) }`,
			"sdk/refund.Client.New POST /v1/refunds RefundParams"},
		{"forwarding under another name", "discount/client.go", `
			func DelSubscription(p *stripe.DiscountParams) error { return getC().DelSub(p) }
			func (c Client) DelSub(p *stripe.DiscountParams) error { return c.B.Call("DELETE", "/v1/discount", p) }`,
			"sdk/discount.Client.DelSub DELETE /v1/discount DiscountParams\nsdk/discount.DelSubscription DELETE /v1/discount DiscountParams"},
		{"the customer's path wins", "card_service.go", `
			func (c v1CardService) Create(ctx context.Context, p *CardCreateParams) error {
				path := FormatURLPath("/v1/accounts/%s/external_accounts", p.Account)
				if p.Customer != nil { path = FormatURLPath("/v1/customers/%s/sources", p.Customer) }
				return c.B.CallRaw(http.MethodPost, path, p)
			}`,
			"sdk.v1CardService.Create POST /v1/customers/*/sources CardCreateParams"},
		{"call in a list closure", "file/client.go", `
			func (c Client) List() *Iter { return GetIter(func() error { return c.B.CallRaw("GET", "/v1/files?all=1") }) }`,
			"sdk/file.Client.List GET /v1/files -"},
		{"Paddle", "subscriptions.go", `
			func (c *SubscriptionsClient) Charge(ctx context.Context, req *ChargeRequest) error {
				return c.doer.Do(ctx, "POST", "/subscriptions/{subscription_id}/charge", req)
			}
			func (c *SubscriptionsClient) probe() error { return c.doer.Do(ctx, "GET", "/health") }
			func (c *Collection[T]) Next() error { return c.client.Do(ctx, http.MethodGet, c.next) }`,
			"sdk.SubscriptionsClient.Charge POST /subscriptions/*/charge ChargeRequest"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			decoy := &fstest.MapFile{Data: []byte(`package p; func Try() { call("POST", "/v1/try") }`)}
			calls, err := extract(fstest.MapFS{
				tt.file:           {Data: []byte("package p\n" + tt.source)},
				"client_test.go":  decoy,
				"testing/mock.go": decoy,
			}, "sdk")
			if err != nil {
				t.Fatal(err)
			}
			_, rows, _ := strings.Cut(table(calls), "\n")
			if got := strings.ReplaceAll(rows, "\t", " "); got != tt.want+"\n" {
				t.Errorf("got\n%swant\n%s", got, tt.want)
			}
		})
	}
}

func TestExtractRefusesModuleWithoutMethods(t *testing.T) {
	if _, err := extract(fstest.MapFS{"doc.go": {Data: []byte("package p")}}, "sdk"); err == nil {
		t.Error("no error")
	}
}

func TestTableCorrectsPayoutCancel(t *testing.T) {
	got := table(map[string]request{stripe + ".v1PayoutService.Cancel": {"POST", "/v1/topups/*/cancel", "-"}})
	if !strings.Contains(got, "\t/v1/payouts/*/cancel\t") {
		t.Errorf("got %s", got)
	}
}
