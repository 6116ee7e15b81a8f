# Stripe. sdk_calls.tsv maps the SDK's functions to calls. A create that is not
# classed here is minor, and any other write is harmless.
providers:
  - name: Stripe
    modules: [github.com/stripe/stripe-go]
    hosts: [api.stripe.com, meter-events.stripe.com]
    key_header: Idempotency-Key
    key_limit: 255
    compares_params: true
    amounts: [Amount, Currency, Price, "Items[].Price"]
    parties: [PaymentIntent, Charge, Customer, Destination]
    payments: [GET /v1/payment_intents/*, GET /v1/checkout/sessions/*, GET /v1/charges/*, GET /v1/invoices/*]
    key: Params.IdempotencyKey
    headers: Params.Headers
    metadata: Metadata
    form: Params.Extra
    return_urls: [SuccessURL, ReturnURL, AfterCompletion.Redirect.URL]
    card_fields: ["card[number]", "card[cvc]", "[card][number]", "[card][cvc]", "source[number]", "source[cvc]", "cvc_update[cvc]"]
    signature_header: Stripe-Signature
    retry_hours: 72
    event_shapes:
      - [type, data, livemode]
      - [type, data, id, object, created]
      - [type, data, api_version]
      - [type, data, pending_webhooks]
    envelope: [type, data]
    event_types:
      - charge.refunded
      - charge.succeeded
      - checkout.session.async_payment_succeeded
      - checkout.session.completed
      - customer.subscription.created
      - customer.subscription.deleted
      - customer.subscription.updated
      - invoice.paid
      - invoice.payment_failed
      - invoice.payment_succeeded
      - payment_intent.payment_failed
      - payment_intent.succeeded
    overlaps:
      - {types: [invoice.paid, invoice.payment_succeeded], same_object: true, apart_by: [billing_reason, metadata]}
      - {types: [checkout.session.completed, payment_intent.succeeded, charge.succeeded], apart_by: [metadata, invoice]}
      - types: [checkout.session.completed, payment_intent.succeeded, charge.succeeded, invoice.paid, invoice.payment_succeeded, invoice_payment.paid]
        apart_by: [metadata, invoice, mode, billing_reason, subscription, parent]
        shared_when: {billing_reason: subscription_create}
    subscriptions:
      events: [customer.subscription.]
      billing_events: [invoice.]
      final: [customer.subscription.deleted]
      state: [status, items, plan, quantity, cancel_at_period_end, cancel_at, current_period_end, pause_collection]
    endpoints:
      - call: POST /v1/payment_intents
        class: money
        repeat: charges again
        needs: Confirm
        otherwise: creates a second payable intent
        starts: true
        advice: &payment
          text: key it on a stored payment attempt, not on the order alone, whose decline would block the next card
          with_id: "key it on {id} and a stored attempt number that goes up once a payment is declined or done"
          id_from: [Customer, PaymentMethod]
      - {call: POST /v1/charges, class: money, repeat: charges again, advice: *payment}
      - call: POST /v1/refunds
        class: money
        repeat: refunds again if any amount is left
        needs: Amount
        otherwise: is refused although the refund was made
        advice: &refund
          text: key it on a stored refund request, not on the order or payment, which may be refunded twice
          with_id: "key it on {id} and the stored number of this refund, since a payment may be refunded twice"
          id_from: [PaymentIntent, Charge]
      - {call: POST /v1/charges/*/refunds, class: money, repeat: refunds again if any amount is left, advice: *refund}
      - {call: POST /v1/application_fees/*/refunds, class: money, repeat: refunds the fee again, advice: *refund}
      - call: POST /v1/transfers
        class: money
        repeat: transfers the money again
        advice: &transfer
          text: key it on a stored record of this one transfer, not on the order or the recipient, which may have several
          with_id: "key it on {id} and the stored number of this transfer, since there may be several"
          id_from: [Destination]
      - {call: POST /v1/transfers/*/reversals, class: money, repeat: reverses the amount again, advice: *transfer}
      - {call: POST /v1/payouts, class: money, repeat: pays out again, advice: *transfer}
      - {call: POST /v1/topups, class: money, repeat: tops up again, advice: *transfer}
      - call: POST /v1/subscriptions
        class: money
        repeat: starts and bills a second subscription
        advice: &subscription
          text: key it on a stored sign-up attempt, not on the customer and plan, who may be declined or subscribe again
          with_id: "key it on {id} and a stored attempt number that goes up once a sign-up is declined or done"
          id_from: [Customer]
      - {call: POST /v1/subscription_schedules, class: money, repeat: schedules a second subscription, unique: FromSubscription, advice: *subscription}
      - call: POST /v1/invoices
        class: money
        repeat: creates a second invoice
        advice: &invoice
          text: key it on the stored order or billing period that it bills, not on the customer alone
          with_id: "key it on {id} and the stored order or billing period that it bills"
          id_from: [Customer]
      - call: POST /v1/invoices/*/add_lines
        class: money
        repeat: bills the lines again
        advice: &line
          text: key it on the stored line that it bills, not on the order or invoice, which may have several
      - {call: POST /v1/invoiceitems, class: money, repeat: bills the item again, advice: *line}
      - call: POST /v1/credit_notes
        class: money
        repeat: credits again
        advice: &credit
          text: key it on a stored record of this one adjustment, not on the customer or invoice, which may have several
      - {call: POST /v1/customers/*/balance_transactions, class: money, repeat: changes the balance again, advice: *credit}
      - {call: POST /v1/billing/credit_grants, class: money, repeat: grants the credit again, advice: *credit}
      - call: POST /v1/subscription_items/*/usage_records
        class: money
        repeat: bills the usage again
        harmless_if: Action=set
        advice: &usage
          text: key it on the stored usage row, or on the item and the period that is reported
      - call: POST /v1/billing/meter_events
        class: money
        repeat: bills the usage again
        identifier: Identifier
        harmless_for: &gauge {call: POST /v1/billing/meters, with: DefaultAggregation.Formula=last, named_by: EventName}
        advice: &meter
          text: set Identifier to the ID of the stored usage row, or to the customer, meter and period that are reported
      - {call: POST /v2/billing/meter_events, class: money, repeat: bills the usage again, identifier: Identifier, harmless_for: *gauge, advice: *meter}
      - call: POST /v2/billing/meter_event_stream
        class: money
        repeat: bills the usage again
        identifier: Events[].Identifier
        harmless_for: {call: POST /v1/billing/meters, with: DefaultAggregation.Formula=last, named_by: "Events[].EventName"}
        advice: *meter
      - call: POST /v1/payment_intents/*/capture
        class: harmless
        money_if: FinalCapture=false
        repeat: captures the amount again
        advice:
          text: key it on a stored record of this one capture, such as a shipment, not on the payment, which has several
      - call: POST /v1/subscription_items/*
        class: harmless
        money_if_relative: Quantity
        harmless_if: ProrationBehavior=none
        repeat: changes the quantity and bills again
        advice: &quantity
          text: send a quantity that is counted from your own records, or key it on a stored record of this one change
      - {call: POST /v1/subscriptions/*, class: harmless, money_if_relative: Quantity, harmless_if: ProrationBehavior=none, repeat: changes the quantity and bills again, advice: *quantity}
      - {call: POST /v1/climate/orders, class: money, repeat: orders again}
      - {call: POST /v1/treasury/inbound_transfers, class: money, repeat: transfers the money again, advice: *transfer}
      - {call: POST /v1/treasury/outbound_transfers, class: money, repeat: transfers the money again, advice: *transfer}
      - {call: POST /v1/treasury/outbound_payments, class: money, repeat: pays again, advice: *transfer}
      - call: POST /v1/customers
        class: duplicate
        repeat: leaves a second customer
        common: Name
        advice: &owner
          text: key it on the ID of the user or team that it is for, and store the ID that comes back
          with_id: "key it on {id}, and store the ID that comes back"
          id_from: [Email, Name]
      - {call: POST /v1/accounts, class: duplicate, repeat: leaves a second account, advice: *owner}
      - {call: POST /v2/core/accounts, class: duplicate, repeat: leaves a second account, advice: *owner}
      - {call: POST /v1/accounts/*/persons, class: duplicate, repeat: leaves a second person}
      - {call: POST /v2/core/accounts/*/persons, class: duplicate, repeat: leaves a second person}
      - call: POST /v1/products
        class: duplicate
        repeat: leaves a second product
        unique: ID
        advice: &product
          text: give it a stable ID of your own, which Stripe accepts only once
      - call: POST /v1/prices
        class: duplicate
        repeat: leaves a second price
        advice: &price
          text: key it on the product and all the terms of the price, so that a new amount gets a new key
      - {call: POST /v1/plans, class: duplicate, repeat: leaves a second plan, unique: ID, advice: *product}
      - {call: POST /v1/skus, class: duplicate, repeat: leaves a second SKU, unique: ID}
      - {call: POST /v1/orders, class: duplicate, repeat: leaves a second order}
      - {call: POST /v1/coupons, class: duplicate, repeat: leaves a second coupon, unique: ID}
      - {call: POST /v1/promotion_codes, class: duplicate, repeat: leaves a second promotion code, unique: Code}
      - {call: POST /v1/payment_links, class: duplicate, repeat: leaves a second payment link}
      - {call: POST /v1/quotes, class: duplicate, repeat: leaves a second quote}
      - {call: POST /v1/billing/meters, class: duplicate, repeat: leaves a second meter}
      - {call: POST /v1/webhook_endpoints, class: duplicate, repeat: leaves a second webhook endpoint}
      - {call: POST /v2/core/event_destinations, class: duplicate, repeat: leaves a second event destination}
      - {call: POST /v1/tax_rates, class: duplicate, repeat: leaves a second tax rate}
      - {call: POST /v1/shipping_rates, class: duplicate, repeat: leaves a second shipping rate}
      - {call: POST /v1/issuing/cards, class: duplicate, repeat: issues a second card}
      - {call: POST /v1/issuing/cardholders, class: duplicate, repeat: leaves a second cardholder}
      - {call: POST /v1/terminal/locations, class: duplicate, repeat: leaves a second location}
      - {call: POST /v1/treasury/financial_accounts, class: duplicate, repeat: leaves a second financial account}
      - call: POST /v1/checkout/sessions
        class: minor
        repeat: opens a second session
        starts: true
        advice: &session
          text: store the session and reuse it while it is open, since a key on the order alone would return an expired one
      - {call: POST /v1/billing_portal/sessions, class: harmless}
      - {call: POST /v1/setup_intents, class: harmless}
      - {call: POST /v1/ephemeral_keys, class: harmless}
      - {call: POST /v1/account_links, class: harmless}
      - {call: POST /v1/account_sessions, class: harmless}
      - {call: POST /v1/customer_sessions, class: harmless}
      - {call: POST /v1/accounts/*/login_links, class: harmless}
      - {call: POST /v1/terminal/connection_tokens, class: harmless}
      - {call: POST /v1/tax/calculations, class: read}
      - {call: POST /v1/invoices/create_preview, class: read}

functions:
  - {name: "github.com/stripe/stripe-go.{String,Int64,Bool,Float64}", does: pointer, value: arg1}
  - {name: "github.com/stripe/stripe-go.{StringValue,Int64Value,BoolValue}", does: deref, value: arg1}
  - {name: github.com/stripe/stripe-go.FormatURLPath, does: format, value: arg1}
  - {name: github.com/stripe/stripe-go.NewIdempotencyKey, does: fresh, text: stripe.NewIdempotencyKey}
  - {name: github.com/stripe/stripe-go.Params.SetIdempotencyKey, does: set-field, into: recv.IdempotencyKey, value: arg1}
  - {name: github.com/stripe/stripe-go.Params.SetStripeAccount, does: set-field, into: recv.StripeAccount, value: arg1}
  - {name: github.com/stripe/stripe-go.*.SetIdempotencyKey, does: set-field, into: recv.Params.IdempotencyKey, value: arg1}
  - {name: github.com/stripe/stripe-go.Params.GetParams, does: same, value: recv}
  - {name: github.com/stripe/stripe-go.*.GetParams, does: get-field, into: recv.Params}
  - {name: github.com/stripe/stripe-go.Params.AddExtra, does: map-set, into: recv.Extra, key: arg1, value: arg2}
  - {name: github.com/stripe/stripe-go.*.AddMetadata, does: map-set, into: recv.Metadata, key: arg1, value: arg2}
  - name: "github.com/stripe/stripe-go{.RawRequest,.*.RawRequest,/rawrequest.Client.RawRequest}"
    does: call
    provider: Stripe
    method: arg1
    url: arg2
    value: last
  - {name: "github.com/stripe/stripe-go.{Backend,BackendImplementation}.{Call,CallStreaming}", does: call, provider: Stripe, method: arg1, url: arg2, value: arg4}
  - {name: "github.com/stripe/stripe-go.{Backend,BackendImplementation}.CallRaw", does: call, provider: Stripe, method: arg1, url: arg2, value: arg5}
  - {name: "github.com/stripe/stripe-go.{Backend,BackendImplementation}.CallMultipart", does: call, provider: Stripe, method: arg1, url: arg2, value: arg6}
  - name: "github.com/stripe/stripe-go{/webhook,,.Client}.{ConstructEvent,ValidatePayload}{,WithTolerance,IgnoringTolerance,WithOptions}"
    does: verify
    provider: Stripe
  - name: "github.com/stripe/stripe-go{.Client,/client.API}.{ParseThinEvent,ParseThinEventWithTolerance,ParseEventNotification}"
    does: verify
    provider: Stripe
  - name: "github.com/stripe/stripe-go{,/webhook,.Client}.{EventNotificationFromJSON,ConstructEventWithoutVerification,ParseEventNotificationWithoutVerification}"
    does: decode
    provider: Stripe
    value: arg1
    into: result
  - {name: github.com/stripe/stripe-go.*.FetchEvent, does: call, provider: Stripe, call: GET /v2/core/events/*}
  # A thin event holds the whole path of its object.
  - {name: github.com/stripe/stripe-go.*.FetchRelatedObject, does: call, provider: Stripe, call: GET /*}
  - {name: github.com/stripe/stripe-go/webhook.ComputeSignature, does: mac}
  - {name: "github.com/stripe/stripe-go.Event.{GetObjectValue,GetPreviousValue}", does: decode, value: recv, into: result}
  - {name: "github.com/stripe/stripe-go.*.{Next,Err}", does: outcome}
  - name: "github.com/stripe/stripe-go.{Card,CardCreate,PaymentMethodCard,PaymentMethodCreateCard,AccountCreateExternalAccount,AccountUpdateExternalAccount}Params.Number"
    does: card-data
    text: card number
  - name: "github.com/stripe/stripe-go.{Card,CardCreate,PaymentMethodCard,PaymentMethodCreateCard,AccountCreateExternalAccount,AccountUpdateExternalAccount,TokenCVCUpdate,TokenCreateCVCUpdate}Params.CVC"
    does: card-data
    text: card security code

types:
  - {name: "github.com/stripe/stripe-go.{Event,ThinEvent,V2CoreEventNotification}", is: event, provider: Stripe}
