# Square. Its key is a field of the body.
providers:
  - name: Square
    modules: [github.com/square/square-go-sdk]
    hosts: [connect.squareup.com, connect.squareupsandbox.com]
    base_paths: [/v2]
    request_header: Square-Version
    compares_params: true
    amounts: [AmountMoney.Amount, AmountMoney.Currency]
    parties: [PaymentID, CustomerID]
    payments: [GET /payments/*, GET /orders/*]
    signature_header: x-square-{hmacsha256-,}signature
    retry_hours: 24
    event_shapes: [[merchant_id, event_id, type, data]]
    subscriptions:
      events: [subscription.]
      state: [subscription.status, subscription.plan_variation_id, subscription.charged_through_date]
    endpoints:
      - call: POST /payments
        class: money
        identifier: IdempotencyKey
        repeat: charges again
        advice:
          text: key it on a stored payment attempt, not on the order alone, whose decline would block the next card
      - call: POST /refunds
        class: money
        identifier: IdempotencyKey
        repeat: refunds again if any amount is left
        advice:
          text: key it on a stored refund request, not on the order or payment, which may be refunded twice
      - {call: POST /subscriptions, class: money, identifier: IdempotencyKey, repeat: starts and bills a second subscription}
      - {call: POST /invoices, class: duplicate, identifier: IdempotencyKey, repeat: leaves a second draft invoice}
      - {call: POST /customers, class: duplicate, identifier: IdempotencyKey, repeat: leaves a second customer}
      - {call: POST /cards, class: duplicate, identifier: IdempotencyKey, repeat: stores the card again}
      - {call: POST /catalog/object, class: duplicate, identifier: IdempotencyKey, repeat: leaves a second object in the catalog}
      - {call: POST /orders, class: minor, repeat: opens a second order}
      - {call: POST /online-checkout/payment-links, class: minor, repeat: opens a second payment link, starts: true}
      - {call: POST /customers/search, class: read}
      - {call: POST /orders/search, class: read}
      - {call: POST /subscriptions/search, class: read}
      - {call: GET /payments/*, class: read}
      - {call: GET /orders/*, class: read}

functions:
  - {name: "github.com/square/square-go-sdk.{String,Int64,Bool}", does: pointer, value: arg1}
  - {name: github.com/square/square-go-sdk/payments.Client.Create, does: call, provider: Square, call: POST /payments, value: arg2}
  - {name: github.com/square/square-go-sdk/refunds.Client.RefundPayment, does: call, provider: Square, call: POST /refunds, value: arg2}
  - {name: github.com/square/square-go-sdk/subscriptions.Client.Create, does: call, provider: Square, call: POST /subscriptions, value: arg2}
  - {name: github.com/square/square-go-sdk/invoices.Client.Create, does: call, provider: Square, call: POST /invoices, value: arg2}
  - {name: github.com/square/square-go-sdk/customers/client.Client.Create, does: call, provider: Square, call: POST /customers, value: arg2}
  - {name: github.com/square/square-go-sdk/cards.Client.Create, does: call, provider: Square, call: POST /cards, value: arg2}
  - {name: github.com/square/square-go-sdk/orders/client.Client.Create, does: call, provider: Square, call: POST /orders, value: arg2}
  - {name: github.com/square/square-go-sdk/checkout/paymentlinks.Client.Create, does: call, provider: Square, call: POST /online-checkout/payment-links, value: arg2}
  - {name: github.com/square/square-go-sdk/payments.Client.Get, does: call, provider: Square, call: GET /payments/*}
  - {name: github.com/square/square-go-sdk/orders/client.Client.Get, does: call, provider: Square, call: GET /orders/*}
  - {name: github.com/square/square-go-sdk/subscriptions.Client.Get, does: call, provider: Square, call: GET /subscriptions/*}
  - {name: github.com/square/square-go-sdk/subscriptions.Client.Cancel, does: call, provider: Square, call: POST /subscriptions/*/cancel}
  - {name: github.com/square/square-go-sdk/subscriptions.Client.Pause, does: call, provider: Square, call: POST /subscriptions/*/pause}
  - {name: github.com/square/square-go-sdk/subscriptions.Client.Resume, does: call, provider: Square, call: POST /subscriptions/*/resume}
  - {name: github.com/square/square-go-sdk/subscriptions.Client.DeleteAction, does: call, provider: Square, call: DELETE /subscriptions/*/actions/*}
  - {name: github.com/square/square-go-sdk/webhooks/client.Client.VerifySignature, does: verify, provider: Square}
