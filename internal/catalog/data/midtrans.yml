# Midtrans. It forgets a key header after five minutes, so the order's and the refund's own numbers matter more.
providers:
  - name: Midtrans
    modules: [github.com/midtrans/midtrans-go]
    hosts: [api.midtrans.com, api.sandbox.midtrans.com, app.midtrans.com, app.sandbox.midtrans.com]
    own_paths: [/snap/v1/transactions]
    key_header: Idempotency-Key
    amounts: [Amount]
    payments: [GET /v2/*/status]
    webhook_field: signature_key
    webhook_hint: transaction_status
    fetched_by: order_id
    event_shapes: [[order_id, transaction_status], [signature_key, order_id, gross_amount]]
    flat_events: true
    proof: hash
    endpoints:
      # The buyer approves every other kind of payment.
      - call: POST /v2/charge
        class: minor
        money_if: PaymentType=credit_card
        identifier: TransactionDetails.OrderID
        repeat: makes a second payment
        starts: true
        advice:
          text: set order_id to the ID of a stored payment attempt
      - call: POST /v2/*/refund
        class: money
        identifier: RefundKey
        repeat: refunds again
        advice: &refund
          text: set refund_key to the ID of a stored refund request, not to that of the order, which may be refunded twice
      - {call: POST /v2/*/refund/online/direct, class: money, identifier: RefundKey, repeat: refunds again, advice: *refund}
      - {call: POST /v1/subscriptions, class: money, repeat: starts and bills a second subscription}
      - {call: POST /iris/api/v1/payouts, class: money, key_header: X-Idempotency-Key, repeat: pays out again}
      - {call: POST /snap/v1/transactions, class: minor, repeat: opens a second payment page, starts: true}
      - {call: GET /v2/*/status, class: read}

functions:
  - {name: github.com/midtrans/midtrans-go.ConfigOptions.SetPaymentIdempotencyKey, does: set-field, into: recv.PaymentIdempotencyKey, value: arg1}
  - {name: github.com/midtrans/midtrans-go.ConfigOptions.SetIrisIdempotencyKey, does: set-field, into: recv.IrisIdempotencyKey, value: arg1}
  - {name: "github.com/midtrans/midtrans-go/coreapi{,.Client}.ChargeTransaction{,WithMap}", does: call, provider: Midtrans, call: POST /v2/charge, value: arg1, key: recv.Options.PaymentIdempotencyKey}
  - {name: "github.com/midtrans/midtrans-go/coreapi{,.Client}.RefundTransaction", does: call, provider: Midtrans, call: POST /v2/*/refund, value: arg2, key: recv.Options.PaymentIdempotencyKey}
  - {name: "github.com/midtrans/midtrans-go/coreapi{,.Client}.DirectRefundTransaction", does: call, provider: Midtrans, call: POST /v2/*/refund/online/direct, value: arg2, key: recv.Options.PaymentIdempotencyKey}
  - {name: "github.com/midtrans/midtrans-go/coreapi{,.Client}.CreateSubscription", does: call, provider: Midtrans, call: POST /v1/subscriptions, value: arg1, key: recv.Options.PaymentIdempotencyKey}
  - {name: github.com/midtrans/midtrans-go/iris.Client.CreatePayout, does: call, provider: Midtrans, call: POST /iris/api/v1/payouts, value: arg1, key: recv.Options.IrisIdempotencyKey}
  - {name: "github.com/midtrans/midtrans-go/snap{,.Client}.CreateTransaction{,Token,Url}{,WithMap}", does: call, provider: Midtrans, call: POST /snap/v1/transactions, value: arg1, traits: [keyless]}
  - {name: "github.com/midtrans/midtrans-go/coreapi{,.Client}.CaptureTransaction", does: call, provider: Midtrans, call: POST /v2/capture}
  - {name: "github.com/midtrans/midtrans-go/coreapi{,.Client}.CancelTransaction", does: call, provider: Midtrans, call: POST /v2/*/cancel}
  - {name: "github.com/midtrans/midtrans-go/coreapi{,.Client}.ExpireTransaction", does: call, provider: Midtrans, call: POST /v2/*/expire}
  - {name: "github.com/midtrans/midtrans-go/coreapi{,.Client}.CheckTransaction", does: call, provider: Midtrans, call: GET /v2/*/status}

types:
  - {name: github.com/midtrans/midtrans-go.Error, is: call-error}
  - {name: github.com/midtrans/midtrans-go/coreapi.TransactionStatusResponse, is: event, provider: Midtrans}
