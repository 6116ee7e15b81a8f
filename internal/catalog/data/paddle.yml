# Paddle Billing. It takes no idempotency key, so it has no key_header.
providers:
  - name: Paddle
    modules: [github.com/PaddleHQ/paddle-go-sdk]
    hosts: [api.paddle.com, sandbox-api.paddle.com]
    parties: [SubscriptionID]
    return_urls: [Checkout.URL]
    signature_header: Paddle-Signature
    retry_hours: 72
    event_shapes:
      - [event_id, event_type, data]
      - [notification_id, event_type, data]
    per_delivery: [notification_id]
    envelope: [event_type, data]
    event_types:
      - adjustment.created
      - adjustment.updated
      - subscription.activated
      - subscription.canceled
      - subscription.created
      - subscription.past_due
      - subscription.updated
      - transaction.completed
      - transaction.paid
      - transaction.payment_failed
    overlaps:
      - {types: [transaction.paid, transaction.completed], same_object: true, apart_by: [origin, subscription_id, custom_data]}
    subscriptions:
      events: [subscription.]
      final: [subscription.canceled]
      state: [status, items, scheduled_change, current_billing_period, next_billed_at]
    payments: [GET /transactions/*]
    endpoints:
      - {call: POST /subscriptions/*/charge, class: money, repeat: charges again}
      - {call: POST /adjustments, class: money, repeat: refunds or credits again}
      - {call: PATCH /subscriptions/*, class: harmless, money_if_relative: Quantity, harmless_if: ProrationBillingMode=do_not_bill, repeat: changes the quantity and bills again}
      - {call: POST /transactions, class: duplicate, repeat: leaves a second transaction, starts: true}
      - {call: POST /products, class: duplicate, repeat: leaves a second product}
      - {call: POST /prices, class: duplicate, repeat: leaves a second price}
      - {call: POST /discounts, class: duplicate, repeat: leaves a second discount}
      - {call: POST /discount-groups, class: duplicate, repeat: leaves a second discount group}
      - {call: POST /customers/*/addresses, class: duplicate, repeat: leaves a second address}
      - {call: POST /customers/*/businesses, class: duplicate, repeat: leaves a second business}
      - {call: POST /notification-settings, class: duplicate, repeat: leaves a second webhook destination}
      # Paddle refuses a second customer with the same email.
      - {call: POST /customers, class: harmless}
      - {call: POST /customers/*/portal-sessions, class: harmless}
      - {call: POST /customers/*/auth-token, class: harmless}

functions:
  - {name: github.com/PaddleHQ/paddle-go-sdk.PtrTo, does: pointer, value: arg1}
  - {name: github.com/PaddleHQ/paddle-go-sdk.NewPatchField, does: pointer, value: arg1}
  - {name: github.com/PaddleHQ/paddle-go-sdk.WebhookVerifier.Verify, does: verify, provider: Paddle}
  - {name: github.com/PaddleHQ/paddle-go-sdk.WebhookVerifier.Middleware, does: verifier, provider: Paddle}
  - {name: "github.com/PaddleHQ/paddle-go-sdk.{Collection.Next,Res.Ok,Res.Err,Res.Value,Collection.EstimatedTotal}", does: outcome}
  - name: github.com/PaddleHQ/paddle-go-sdk/pkg/paddlenotification.*.NotificationID
    does: fresh
    text: Paddle's notification_id
    traits: [delivery]

types:
  - name: "github.com/PaddleHQ/paddle-go-sdk/pkg/paddlenotification.{GenericNotificationEvent,GenericNotificationsEvent}"
    is: event
    provider: Paddle
  - name: "github.com/PaddleHQ/paddle-go-sdk/pkg/paddlenotification.{Address,Adjustment,Business,Customer,Discount,PaymentMethod,Payout,Price,Product,Report,Subscription,Transaction}{Created,Updated,Imported,Saved,Deleted,Paid,Activated,Canceled,PastDue,Paused,Resumed,Trialing,Billed,Completed,PaymentFailed,Ready,Revised}"
    is: event
    provider: Paddle
