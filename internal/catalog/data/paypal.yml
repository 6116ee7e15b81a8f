# PayPal, through plutov/paypal. There are no hosts and no signature header on
# purpose: hand-written clients key payouts in the JSON body and verify webhooks
# with an API call, and both would be misread as doing neither.
providers:
  - name: PayPal
    modules: [github.com/plutov/paypal]
    key_header: PayPal-Request-Id
    retry_hours: 72
    endpoints:
      - call: POST /v2/payments/captures/*/refund
        class: money
        repeat: refunds again
        needs: Amount
        otherwise: is refused although the refund was made
        advice:
          text: send the ID of a stored refund request as PayPal-Request-Id, not that of the order or capture, which may be refunded twice
      - call: POST /v1/payments/payouts
        class: money
        repeat: pays out again
        advice:
          text: set SenderBatchID to the ID of a stored record of this one payout, not to that of the recipient, who may get several
      # These move no money until the buyer approves them.
      - {call: POST /v2/checkout/orders, class: minor, repeat: opens a second order}
      - {call: POST /v1/billing/subscriptions, class: minor, repeat: opens a second subscription for approval}
      # A capture of an authorization is final only if it says so. With no amount it takes all, and leaves none for a repeat.
      - call: POST /v2/payments/authorizations/*/capture
        class: harmless
        money_if: Amount
        harmless_if: FinalCapture=true
        repeat: captures the amount again
        advice:
          text: send the ID of a stored record of this one capture as PayPal-Request-Id, not that of the authorization, which has several
      # The state of the order limits what a repeat can take.
      - {call: POST /v2/checkout/orders/*/capture, class: harmless}
      - {call: POST /v2/checkout/orders/*/authorize, class: harmless}

functions:
  - {name: github.com/plutov/paypal.Client.RefundCapture, does: call, provider: PayPal, call: POST /v2/payments/captures/*/refund, value: arg3}
  - {name: github.com/plutov/paypal.Client.RefundCaptureWithPaypalRequestId, does: call, provider: PayPal, call: POST /v2/payments/captures/*/refund, value: arg3, key: arg4}
  - {name: "github.com/plutov/paypal.Client.{CreatePayout,CreateSinglePayout}", does: call, provider: PayPal, call: POST /v1/payments/payouts, value: arg2, key: arg2.SenderBatchHeader.SenderBatchID}
  - {name: github.com/plutov/paypal.Client.CreateOrder, does: call, provider: PayPal, call: POST /v2/checkout/orders}
  - {name: github.com/plutov/paypal.Client.CreateOrderWithPaypalRequestID, does: call, provider: PayPal, call: POST /v2/checkout/orders, key: last}
  - {name: github.com/plutov/paypal.Client.CreateSubscription, does: call, provider: PayPal, call: POST /v1/billing/subscriptions, value: arg2}
  - {name: github.com/plutov/paypal.Client.CaptureOrder, does: call, provider: PayPal, call: POST /v2/checkout/orders/*/capture}
  - {name: github.com/plutov/paypal.Client.CaptureOrderWithPaypalRequestId, does: call, provider: PayPal, call: POST /v2/checkout/orders/*/capture, key: arg4}
  - {name: github.com/plutov/paypal.Client.AuthorizeOrder, does: call, provider: PayPal, call: POST /v2/checkout/orders/*/authorize}
  - {name: github.com/plutov/paypal.Client.CaptureAuthorization, does: call, provider: PayPal, call: POST /v2/payments/authorizations/*/capture, value: arg3}
  - {name: github.com/plutov/paypal.Client.CaptureAuthorizationWithPaypalRequestId, does: call, provider: PayPal, call: POST /v2/payments/authorizations/*/capture, value: arg3, key: arg4}
  - {name: github.com/plutov/paypal.Client.GetOrder, does: call, provider: PayPal, call: GET /v2/checkout/orders/*}
  - {name: github.com/plutov/paypal.Client.GetAuthorization, does: call, provider: PayPal, call: GET /v2/payments/authorizations/*}
  - {name: github.com/plutov/paypal.Client.CapturedDetail, does: call, provider: PayPal, call: GET /v2/payments/captures/*}
  - {name: github.com/plutov/paypal.Client.GetSale, does: call, provider: PayPal, call: GET /v1/payments/sale/*}
  - {name: github.com/plutov/paypal.Client.GetPayout, does: call, provider: PayPal, call: GET /v1/payments/payouts/*}
  - {name: github.com/plutov/paypal.Client.GetPayoutItem, does: call, provider: PayPal, call: GET /v1/payments/payouts-item/*}
  - {name: github.com/plutov/paypal.Client.GetSubscriptionDetails, does: call, provider: PayPal, call: GET /v1/billing/subscriptions/*}
  - {name: github.com/plutov/paypal.Client.VerifyWebhookSignature, does: verify, provider: PayPal, text: VerificationStatus=SUCCESS/FAILURE}

types:
  - {name: "github.com/plutov/paypal.{Event,AnyEvent}", is: event, provider: PayPal}
