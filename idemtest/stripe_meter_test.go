package idemtest_test

import (
	"fmt"
	"testing"

	"github.com/idemlint/idemlint/idemtest"
)

const (
	meterV1 = "/v1/billing/meter_events"
	meterV2 = "/v2/billing/meter_events"
)

func usageV1(identifier string) call {
	return post(meterV1, "", "event_name=calls&payload[value]=5&identifier="+identifier)
}

func usageV2(identifier string) call {
	return post(meterV2, "", fmt.Sprintf(`{"event_name": "calls", "payload": {"value": "5"}, "identifier": %q}`, identifier))
}

func TestMeterEventIdentifiers(t *testing.T) {
	for _, version := range []struct {
		usage, other func(identifier string) call
		duplicate    string
	}{
		{usageV1, usageV2, `"invalid_request_error","message":"An event already exists with identifier`},
		{usageV2, usageV1, `"code":"duplicate_meter_event"`},
	} {
		const recorded = `"payload":{"value":"5"}`
		api, usage := idemtest.NewStripeAPI(t), version.usage
		usage("a").want(t, api, 200, recorded)
		usage("a").want(t, api, 400, version.duplicate)
		usage("b").want(t, api, 200, recorded)
		usage("").want(t, api, 200, recorded)
		usage("").want(t, api, 200, recorded)

		version.other("c").want(t, api, 200, recorded)
		usage("c").want(t, api, 400, version.duplicate)

		otherAccount := usage("a")
		otherAccount.account = "acct_2"
		otherAccount.want(t, api, 200, recorded)

		keyed := usage("d")
		keyed.key = "k"
		keyed.want(t, api, 200, recorded)
		keyed.want(t, api, 200, recorded)

		api.ExpireKeys()
		usage("a").want(t, api, 200, recorded)
	}
}

func TestInvalidMeterEventUsesNoIdentifier(t *testing.T) {
	api := idemtest.NewStripeAPI(t)
	for invalid, problem := range map[call]string{
		post(meterV1, "", "identifier=a&payload[value]=5"):                                       `"param":"event_name"`,
		post(meterV1, "", "identifier=a&event_name=calls"):                                       `"param":"payload"`,
		post(meterV1, "", usageV1("a").body+"&timestamp=noon"):                                   `"param":"timestamp"`,
		post(meterV2, "", `{"identifier": "a", "event_name": "calls"}`):                          "payload is required",
		post(meterV2, "", `{"identifier":"a","event_name":"c","payload":{"v":1},"timestamp":1}`): "RFC 3339",
	} {
		invalid.want(t, api, 400, problem)
	}
	usageV1("a").want(t, api, 200, `"identifier":"a"`)
}
