package sdks

import (
	"encoding/json"
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/PaddleHQ/paddle-go-sdk/v4"
	"github.com/PaddleHQ/paddle-go-sdk/v4/pkg/paddlenotification"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/idemtest"
)

func TestPaddleVerifierAcceptsEvents(t *testing.T) {
	var got paddlenotification.TransactionCompleted
	verifier := paddle.NewWebhookVerifier(secret, paddle.VerifierWithTimestampTolerance(time.Minute))
	handler := verifier.Middleware(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := json.NewDecoder(r.Body).Decode(&got); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		}
	}))

	event := idemtest.PaddleEvent{Secret: secret, ID: "evt_1", Type: "transaction.completed", Data: `{"id": "txn_1"}`}
	rig.Equal(t, "status", idemtest.Deliver(t, handler, event).Code, http.StatusOK)
	rig.Equal(t, "event", got.EventID, "evt_1")
	rig.Equal(t, "transaction", got.Data.ID, "txn_1")
	event.Secret = "pdl_other"
	rig.Equal(t, "with another secret", idemtest.Deliver(t, handler, event).Code, http.StatusForbidden)
}

func wantPaddleError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPaddleClientChargesOnEveryCall(t *testing.T) {
	const path = "/subscriptions/sub_1/charge"
	api, sdk := rig.Paddle(t)
	request := &paddle.CreateSubscriptionChargeRequest{SubscriptionID: "sub_1", EffectiveFrom: paddle.EffectiveFromImmediately}
	_, err := sdk.CreateSubscriptionCharge(t.Context(), request)
	wantPaddleError(t, err, paddle.ErrInvalidField)

	request.Items = append(request.Items, *paddle.NewCreateSubscriptionChargeItemsSubscriptionChargeItemFromCatalog(
		&paddle.SubscriptionChargeItemFromCatalog{PriceID: "pri_1", Quantity: 1}))
	api.DropResponses(path, 1)
	_, err = sdk.CreateSubscriptionCharge(t.Context(), request)
	rig.Equal(t, "call with a lost response failed", err != nil, true)
	subscription, err := sdk.CreateSubscriptionCharge(t.Context(), request)
	rig.Must(t, err)
	rig.Equal(t, "subscription", subscription.ID, "sub_1")
	rig.Equal(t, "charges", api.Executed(path), 2)
}

func TestPaddleClientRefundsInFullOnce(t *testing.T) {
	api, sdk := rig.Paddle(t)
	request := &paddle.CreateAdjustmentRequest{
		Action: paddle.AdjustmentActionRefund, TransactionID: "txn_1", Reason: "returned", Type: new(paddle.AdjustmentTypeFull),
	}
	refund, err := sdk.CreateAdjustment(t.Context(), request)
	rig.Must(t, err)
	rig.Equal(t, "status", refund.Status, paddle.AdjustmentStatusPendingApproval)

	_, err = sdk.CreateAdjustment(t.Context(), request)
	wantPaddleError(t, err, paddle.ErrAdjustmentPendingRefundRequest)
	api.ApproveRefunds()
	_, err = sdk.CreateAdjustment(t.Context(), request)
	wantPaddleError(t, err, paddle.ErrAdjustmentTotalAmountAboveRemainingAllowed)
}

func TestPaddleClientFindsItsLostRefund(t *testing.T) {
	api, sdk := rig.Paddle(t)
	refundUnlessListed := func(reason string) error {
		made, err := sdk.ListAdjustments(t.Context(), &paddle.ListAdjustmentsRequest{TransactionID: []string{"txn_1"}})
		if err != nil {
			return err
		}
		var found bool
		err = made.Iter(t.Context(), func(a *paddle.Adjustment) (more bool, err error) {
			found = a.Reason == reason
			return !found, nil
		})
		if err != nil || found {
			return err
		}
		_, err = sdk.CreateAdjustment(t.Context(), &paddle.CreateAdjustmentRequest{
			Action: paddle.AdjustmentActionRefund, TransactionID: "txn_1", Reason: reason,
			Items: []paddle.AdjustmentItemCreate{{ItemID: "txnitm_1", Type: paddle.AdjustmentItemCreateTypePartial, Amount: new("200")}},
		})
		return err
	}
	for _, reason := range []string{"return 1", "return 2"} {
		api.Retry(t, "/adjustments", func() error { return refundUnlessListed(reason) })
		rig.Must(t, refundUnlessListed(reason))
	}
	rig.Equal(t, "refunds", api.Executed("/adjustments"), 2)
}
