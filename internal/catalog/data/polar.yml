# Polar. It signs as Standard Webhooks does, so its events are known by their types.
providers:
  - name: Polar
    modules: [github.com/polarsource/polar-go]
    hosts: [api.polar.sh, sandbox-api.polar.sh]
    payments: [GET /v1/orders/*, GET /v1/checkouts/*]
    signs_as: [Standard Webhooks, Svix]
    envelope: [type, data]
    event_types: [checkout.updated, order.created, order.paid, order.refunded, subscription.active, subscription.revoked, subscription.uncanceled]
    # Only first attempts are sent in order, so a retry can be late. Only Polar's staff can undo a revocation.
    subscriptions:
      events: [subscription.]
      final: [subscription.revoked]
      state: [status, product_id, cancel_at_period_end, current_period_end]
    endpoints:
      - {call: POST /v1/refunds, class: money, repeat: refunds again if any amount is left}
      - call: POST /v1/events/ingest
        class: money
        identifier: Events[].ExternalID
        repeat: bills the usage again
        advice:
          text: set each event's external_id to the ID of the stored usage row
      - {call: POST /v1/products, class: duplicate, repeat: leaves a second product}
      - {call: POST /v1/checkouts, class: minor, repeat: opens a second checkout, starts: true}
      - {call: POST /v1/checkout-links, class: minor, repeat: leaves a second checkout link}
      - {call: GET /v1/orders/*, class: read}
      - {call: GET /v1/checkouts/*, class: read}

functions:
  - {name: github.com/polarsource/polar-go.Refunds.Create, does: call, provider: Polar, call: POST /v1/refunds, value: arg2}
  - {name: github.com/polarsource/polar-go.Refunds.List, does: call, provider: Polar, call: GET /v1/refunds}
  - {name: github.com/polarsource/polar-go.Products.Create, does: call, provider: Polar, call: POST /v1/products, value: arg2}
  - {name: github.com/polarsource/polar-go.Products.List, does: call, provider: Polar, call: GET /v1/products}
  - {name: github.com/polarsource/polar-go.Checkouts.Create, does: call, provider: Polar, call: POST /v1/checkouts, value: arg2}
  - {name: github.com/polarsource/polar-go.CheckoutLinks.Create, does: call, provider: Polar, call: POST /v1/checkout-links, value: arg2}
  - {name: github.com/polarsource/polar-go.CustomerSessions.Create, does: call, provider: Polar, call: POST /v1/customer-sessions, value: arg2}
  - {name: github.com/polarsource/polar-go.Subscriptions.Revoke, does: call, provider: Polar, call: DELETE /v1/subscriptions/*}
  - {name: github.com/polarsource/polar-go.Checkouts.Get, does: call, provider: Polar, call: GET /v1/checkouts/*}
  - {name: github.com/polarsource/polar-go.Customers.Create, does: call, provider: Polar, call: POST /v1/customers, value: arg2}
  - {name: github.com/polarsource/polar-go.Orders.Get, does: call, provider: Polar, call: GET /v1/orders/*}
  - {name: github.com/polarsource/polar-go.Subscriptions.Get, does: call, provider: Polar, call: GET /v1/subscriptions/*}
  - {name: github.com/polarsource/polar-go.Subscriptions.Update, does: call, provider: Polar, call: PATCH /v1/subscriptions/*}

types:
  - name: "github.com/polarsource/polar-go/models/components.Webhook{OrderCreated,OrderPaid,OrderRefunded,CheckoutUpdated,SubscriptionCreated,SubscriptionUpdated,SubscriptionActive,SubscriptionCanceled,SubscriptionRevoked}Payload"
    is: event
    provider: Polar
