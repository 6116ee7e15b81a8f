# PayPal, through plutov/paypal, gopay or hand-written HTTP.
providers:
  - name: PayPal
    modules: [github.com/plutov/paypal, github.com/go-pay/gopay/paypal]
    hosts: [api-m.paypal.com, api-m.sandbox.paypal.com, api.paypal.com, api.sandbox.paypal.com]
    own_paths: [/v2/checkout/orders, /v2/payments/captures, /v1/notifications/verify-webhook-signature]
    request_header: PayPal-Request-Id
    key_header: PayPal-Request-Id
    amounts: [Amount.Value]
    payments: [GET /v2/checkout/orders/*, GET /v2/payments/captures/*, GET /v1/payments/sale/*]
    signature_header: PayPal-Transmission-Sig
    per_delivery: [paypal-transmission-time]
    retry_hours: 72
    event_shapes: [[event_type, resource]]
    envelope: [event_type, resource]
    event_types:
      - BILLING.SUBSCRIPTION.ACTIVATED
      - BILLING.SUBSCRIPTION.CANCELLED
      - CHECKOUT.ORDER.APPROVED
      - PAYMENT.CAPTURE.COMPLETED
      - PAYMENT.CAPTURE.REFUNDED
      - PAYMENT.SALE.COMPLETED
    subscriptions:
      events: [BILLING.SUBSCRIPTION.]
      final: [BILLING.SUBSCRIPTION.CANCELLED, BILLING.SUBSCRIPTION.EXPIRED]
      state: [status, plan_id, quantity]
    endpoints:
      - {call: POST /v1/oauth2/token, class: read}
      - {call: POST /v1/notifications/verify-webhook-signature, class: read, verifies: true}
      - call: POST /v2/payments/captures/*/refund
        class: money
        repeat: refunds again if any amount is left
        needs: Amount
        otherwise: is refused although the refund was made
        advice: &refund
          text: send the ID of a stored refund request as PayPal-Request-Id, not that of the order or capture, which may be refunded twice
      - {call: POST /v1/payments/sale/*/refund, class: money, repeat: refunds again if any amount is left, needs: Amount, otherwise: is refused although the refund was made, advice: *refund}
      - {call: POST /v1/billing/subscriptions/*/capture, class: money, repeat: captures the amount again}
      - {call: POST /v1/catalogs/products, class: duplicate, repeat: leaves a second product, unique: ID}
      - {call: POST /v1/billing/plans, class: duplicate, repeat: leaves a second plan}
      - call: POST /v1/payments/payouts
        class: money
        identifier: SenderBatchHeader.SenderBatchID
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
      - {call: POST /v1/billing/subscriptions/*/cancel, class: harmless}
      - {call: POST /v1/billing/subscriptions/*/suspend, class: harmless}
      - {call: POST /v1/billing/subscriptions/*/activate, class: harmless}

functions:
  - {name: github.com/plutov/paypal.Client.RefundCapture, does: call, provider: PayPal, call: POST /v2/payments/captures/*/refund, value: arg3}
  - {name: github.com/plutov/paypal.Client.RefundCaptureWithPaypalRequestId, does: call, provider: PayPal, call: POST /v2/payments/captures/*/refund, value: arg3, key: arg4}
  - {name: "github.com/plutov/paypal.Client.{CreatePayout,CreateSinglePayout}", does: call, provider: PayPal, call: POST /v1/payments/payouts, value: arg2}
  - {name: github.com/plutov/paypal.Client.CreateOrder, does: call, provider: PayPal, call: POST /v2/checkout/orders}
  - {name: github.com/plutov/paypal.Client.CreateOrderWithPaypalRequestID, does: call, provider: PayPal, call: POST /v2/checkout/orders, key: last}
  - {name: github.com/plutov/paypal.Client.CreateSubscription, does: call, provider: PayPal, call: POST /v1/billing/subscriptions, value: arg2, traits: [keyless]}
  - {name: github.com/plutov/paypal.Client.CaptureOrder, does: call, provider: PayPal, call: POST /v2/checkout/orders/*/capture}
  - {name: github.com/plutov/paypal.Client.CaptureOrderWithPaypalRequestId, does: call, provider: PayPal, call: POST /v2/checkout/orders/*/capture, key: arg4}
  - {name: github.com/plutov/paypal.Client.AuthorizeOrder, does: call, provider: PayPal, call: POST /v2/checkout/orders/*/authorize}
  - {name: github.com/plutov/paypal.Client.CaptureAuthorization, does: call, provider: PayPal, call: POST /v2/payments/authorizations/*/capture, value: arg3}
  - {name: github.com/plutov/paypal.Client.CaptureAuthorizationWithPaypalRequestId, does: call, provider: PayPal, call: POST /v2/payments/authorizations/*/capture, value: arg3, key: arg4}
  - {name: github.com/plutov/paypal.Client.RefundSale, does: call, provider: PayPal, call: POST /v1/payments/sale/*/refund, traits: [keyless]}
  - {name: github.com/plutov/paypal.Client.CaptureSubscription, does: call, provider: PayPal, call: POST /v1/billing/subscriptions/*/capture, value: arg3, traits: [keyless]}
  - {name: github.com/plutov/paypal.Client.CreateProduct, does: call, provider: PayPal, call: POST /v1/catalogs/products, value: arg2, traits: [keyless]}
  - {name: github.com/plutov/paypal.Client.CreateSubscriptionPlan, does: call, provider: PayPal, call: POST /v1/billing/plans, value: arg2, traits: [keyless]}
  - {name: github.com/plutov/paypal.Client.CancelSubscription, does: call, provider: PayPal, call: POST /v1/billing/subscriptions/*/cancel}
  - {name: github.com/plutov/paypal.Client.SuspendSubscription, does: call, provider: PayPal, call: POST /v1/billing/subscriptions/*/suspend}
  - {name: github.com/plutov/paypal.Client.ActivateSubscription, does: call, provider: PayPal, call: POST /v1/billing/subscriptions/*/activate}
  - {name: github.com/plutov/paypal.Client.ReviseSubscription, does: call, provider: PayPal, call: POST /v1/billing/subscriptions/*/revise}
  - {name: github.com/plutov/paypal.Client.VoidAuthorization, does: call, provider: PayPal, call: POST /v2/payments/authorizations/*/void}
  - {name: github.com/plutov/paypal.Client.GetRefund, does: call, provider: PayPal, call: GET /v2/payments/refunds/*}
  - {name: github.com/plutov/paypal.Client.ListProducts, does: call, provider: PayPal, call: GET /v1/catalogs/products}
  - {name: github.com/plutov/paypal.Client.ListSubscriptionPlans, does: call, provider: PayPal, call: GET /v1/billing/plans}
  - {name: github.com/plutov/paypal.Client.ListTransactions, does: call, provider: PayPal, call: GET /v1/reporting/transactions}
  - {name: github.com/plutov/paypal.Client.GetSubscriptionTransactions, does: call, provider: PayPal, call: GET /v1/billing/subscriptions/*/transactions}
  - {name: github.com/plutov/paypal.Client.GetOrder, does: call, provider: PayPal, call: GET /v2/checkout/orders/*}
  - {name: github.com/plutov/paypal.Client.GetAuthorization, does: call, provider: PayPal, call: GET /v2/payments/authorizations/*}
  - {name: github.com/plutov/paypal.Client.CapturedDetail, does: call, provider: PayPal, call: GET /v2/payments/captures/*}
  - {name: github.com/plutov/paypal.Client.GetSale, does: call, provider: PayPal, call: GET /v1/payments/sale/*}
  - {name: github.com/plutov/paypal.Client.GetPayout, does: call, provider: PayPal, call: GET /v1/payments/payouts/*}
  - {name: github.com/plutov/paypal.Client.GetPayoutItem, does: call, provider: PayPal, call: GET /v1/payments/payouts-item/*}
  - {name: github.com/plutov/paypal.Client.GetSubscriptionDetails, does: call, provider: PayPal, call: GET /v1/billing/subscriptions/*}
  - {name: github.com/plutov/paypal.Client.NewRequest, does: request, method: arg2, url: arg3, value: arg4}
  - {name: "github.com/plutov/paypal.Client.Send{,WithAuth,WithBasicAuth}", does: send, provider: PayPal, value: arg1, into: arg2}
  - {name: github.com/plutov/paypal.Client.VerifyWebhookSignature, does: verify, provider: PayPal, text: VerificationStatus=SUCCESS/FAILURE}

  # gopay sends the headers that SetRequestHeader names, each with the value that the call's context holds, or else with its default.
  - {name: github.com/go-pay/gopay/paypal.Client.SetRequestHeader, does: set-field, text: PayPal-Request-Id, key: arg1, value: arg2, into: recv.requestID}
  - {name: github.com/go-pay/gopay/paypal.Client.PaymentCaptureRefund, does: call, provider: PayPal, call: POST /v2/payments/captures/*/refund, value: arg3, key: recv.requestID, traits: [key-in-context]}
  - {name: github.com/go-pay/gopay/paypal.Client.PaymentAuthorizeCapture, does: call, provider: PayPal, call: POST /v2/payments/authorizations/*/capture, value: arg3, key: recv.requestID, traits: [key-in-context]}
  - {name: github.com/go-pay/gopay/paypal.Client.SubscriptionCapture, does: call, provider: PayPal, call: POST /v1/billing/subscriptions/*/capture, value: arg3, key: recv.requestID, traits: [key-in-context]}
  - {name: github.com/go-pay/gopay/paypal.Client.CreateBatchPayout, does: call, provider: PayPal, call: POST /v1/payments/payouts, value: arg2, key: recv.requestID, traits: [key-in-context]}
  - {name: github.com/go-pay/gopay/paypal.Client.CreateOrder, does: call, provider: PayPal, call: POST /v2/checkout/orders, value: arg2, key: recv.requestID, traits: [key-in-context]}
  - {name: github.com/go-pay/gopay/paypal.Client.OrderCapture, does: call, provider: PayPal, call: POST /v2/checkout/orders/*/capture, key: recv.requestID, traits: [key-in-context]}
  - {name: github.com/go-pay/gopay/paypal.Client.OrderDetail, does: call, provider: PayPal, call: GET /v2/checkout/orders/*}
  - {name: github.com/go-pay/gopay/paypal.Client.PaymentCaptureDetail, does: call, provider: PayPal, call: GET /v2/payments/captures/*}
  - {name: github.com/go-pay/gopay/paypal.Client.PaymentRefundDetail, does: call, provider: PayPal, call: GET /v2/payments/refunds/*}
  - {name: github.com/go-pay/gopay/paypal.Client.SubscriptionDetails, does: call, provider: PayPal, call: GET /v1/billing/subscriptions/*}
  - {name: github.com/go-pay/gopay/paypal.Client.VerifyWebhookSignature, does: verify, provider: PayPal, text: VerificationStatus=SUCCESS/FAILURE}

types:
  - {name: "github.com/plutov/paypal.{Event,AnyEvent}", is: event, provider: PayPal}
