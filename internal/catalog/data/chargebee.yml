# Chargebee. Its webhooks have no signature, and are protected by a password.
providers:
  - name: Chargebee
    modules: [github.com/chargebee/chargebee-go]
    hosts: ["*.chargebee.com"]
    base_paths: [/api/v2]
    key_header: chargebee-idempotency-key
    key_limit: 100
    payments: [GET /hosted_pages/*, GET /invoices/*, GET /transactions/*]
    proof: credentials
    retry_hours: 79
    event_shapes: [[event_type, content, occurred_at]]
    envelope: [event_type, content]
    event_types: [invoice_generated, payment_failed, payment_refunded, payment_succeeded, subscription_cancelled, subscription_changed, subscription_created, subscription_renewed]
    # A cancelled subscription can be reactivated. The types about ramps and entitlements share the prefix, and carry none of the state.
    subscriptions:
      events: [subscription_]
      final: [subscription_deleted]
      state: [subscription.status, subscription.plan_id, subscription.subscription_items, subscription.current_term_end]
    endpoints:
      - {call: POST /invoices, class: money, repeat: bills the customer again}
      - {call: POST /invoices/create_for_charge_items_and_charges, class: money, repeat: bills the customer again}
      - {call: POST /invoices/create_for_charge_item, class: money, repeat: bills the customer again}
      - {call: POST /invoices/charge, class: money, repeat: charges again}
      - {call: POST /invoices/charge_addon, class: money, repeat: charges again}
      - {call: POST /invoices/*/add_charge, class: money, repeat: bills the item again}
      - {call: POST /invoices/*/add_charge_item, class: money, repeat: bills the item again}
      - {call: POST /invoices/*/refund, class: money, repeat: refunds again if any amount is left, advice: &refund {text: "key it on a stored refund request, not on the invoice or payment, which may be refunded twice"}}
      - {call: POST /transactions/*/refund, class: money, repeat: refunds again if any amount is left, advice: *refund}
      - {call: POST /credit_notes/*/refund, class: money, repeat: refunds again if any amount is left, advice: *refund}
      - {call: POST /credit_notes, class: money, repeat: credits again}
      - {call: POST /promotional_credits/add, class: money, repeat: credits again}
      - {call: POST /promotional_credits/deduct, class: money, repeat: changes the balance again}
      - {call: POST /subscriptions, class: money, repeat: starts and bills a second subscription, unique: Id}
      - {call: POST /customers/*/subscriptions, class: money, repeat: starts and bills a second subscription, unique: Id}
      - {call: POST /customers/*/subscription_for_items, class: money, repeat: starts and bills a second subscription, unique: Id}
      - {call: POST /subscriptions/*/add_charge_at_term_end, class: money, repeat: bills the item again}
      - {call: POST /subscriptions/*/usages, class: money, repeat: bills the usage again, unique: Id}
      - {call: POST /customers, class: duplicate, repeat: leaves a second customer, unique: Id}
      - {call: POST /hosted_pages/*, class: minor, repeat: opens a second page, starts: true}

functions:
  # Up to v3, an action only builds a request, and each later step returns a copy of it.
  - {name: github.com/chargebee/chargebee-go/actions/invoice.Create, does: call, provider: Chargebee, call: POST /invoices, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/invoice.CreateForChargeItemsAndCharges, does: call, provider: Chargebee, call: POST /invoices/create_for_charge_items_and_charges, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/invoice.CreateForChargeItem, does: call, provider: Chargebee, call: POST /invoices/create_for_charge_item, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/invoice.Charge, does: call, provider: Chargebee, call: POST /invoices/charge, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/invoice.ChargeAddon, does: call, provider: Chargebee, call: POST /invoices/charge_addon, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/invoice.AddCharge, does: call, provider: Chargebee, call: POST /invoices/*/add_charge, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/invoice.AddChargeItem, does: call, provider: Chargebee, call: POST /invoices/*/add_charge_item, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/invoice.Refund, does: call, provider: Chargebee, call: POST /invoices/*/refund, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/transaction.Refund, does: call, provider: Chargebee, call: POST /transactions/*/refund, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/creditnote.Refund, does: call, provider: Chargebee, call: POST /credit_notes/*/refund, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/creditnote.Create, does: call, provider: Chargebee, call: POST /credit_notes, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/promotionalcredit.Add, does: call, provider: Chargebee, call: POST /promotional_credits/add, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/promotionalcredit.Deduct, does: call, provider: Chargebee, call: POST /promotional_credits/deduct, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/subscription.Create, does: call, provider: Chargebee, call: POST /subscriptions, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/subscription.CreateForCustomer, does: call, provider: Chargebee, call: POST /customers/*/subscriptions, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/subscription.CreateWithItems, does: call, provider: Chargebee, call: POST /customers/*/subscription_for_items, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/subscription.AddChargeAtTermEnd, does: call, provider: Chargebee, call: POST /subscriptions/*/add_charge_at_term_end, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/usage.Create, does: call, provider: Chargebee, call: POST /subscriptions/*/usages, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/customer.Create, does: call, provider: Chargebee, call: POST /customers, value: last, traits: [queued]}
  - {name: "github.com/chargebee/chargebee-go/actions/hostedpage.Checkout{New,OneTime,Existing}{,ForItems}", does: call, provider: Chargebee, call: POST /hosted_pages/*, value: last, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/hostedpage.Retrieve, does: call, provider: Chargebee, call: GET /hosted_pages/*, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/invoice.Retrieve, does: call, provider: Chargebee, call: GET /invoices/*, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/transaction.Retrieve, does: call, provider: Chargebee, call: GET /transactions/*, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/subscription.Retrieve, does: call, provider: Chargebee, call: GET /subscriptions/*, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/customer.Retrieve, does: call, provider: Chargebee, call: GET /customers/*, traits: [queued]}
  - {name: github.com/chargebee/chargebee-go/actions/event.Retrieve, does: call, provider: Chargebee, call: GET /events/*, traits: [queued]}
  - {name: "github.com/chargebee/chargebee-go.RequestObj.SetIdempotencyKey", does: key, value: arg1, traits: [queued]}
  - {name: "github.com/chargebee/chargebee-go.RequestObj.Headers", does: option, column: arg1, key: arg2}
  - {name: "github.com/chargebee/chargebee-go.RequestObj.{AddParams,Contexts,SetSubDomain,SetIdempotency}", does: option}
  - {name: "github.com/chargebee/chargebee-go.RequestObj.{Request,RequestWithEnv}", does: dispatch}
  - {name: github.com/chargebee/chargebee-go/actions/event.Deserialize, does: decode, provider: Chargebee, value: arg1, into: result}
  - {name: github.com/chargebee/chargebee-go/actions/event.Content, does: get-field, value: arg1.Content}

  # From v4 on, a client's services send at once, and the headers are set on the request's params.
  - {name: github.com/chargebee/chargebee-go.apiRequest.SetIdempotencyKey, does: set-field, into: recv.key, value: arg1}
  - {name: github.com/chargebee/chargebee-go.apiRequest.AddHeader, does: set-field, text: chargebee-idempotency-key, key: arg1, value: arg2, into: recv.key}
  - {name: "github.com/chargebee/chargebee-go.{Bool,Int32,Int64,Float64}", does: pointer, value: arg1}
  - {name: github.com/chargebee/chargebee-go.InvoiceService.Create, does: call, provider: Chargebee, call: POST /invoices, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.InvoiceService.CreateForChargeItemsAndCharges, does: call, provider: Chargebee, call: POST /invoices/create_for_charge_items_and_charges, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.InvoiceService.CreateForChargeItem, does: call, provider: Chargebee, call: POST /invoices/create_for_charge_item, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.InvoiceService.Charge, does: call, provider: Chargebee, call: POST /invoices/charge, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.InvoiceService.ChargeAddon, does: call, provider: Chargebee, call: POST /invoices/charge_addon, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.InvoiceService.AddCharge, does: call, provider: Chargebee, call: POST /invoices/*/add_charge, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.InvoiceService.AddChargeItem, does: call, provider: Chargebee, call: POST /invoices/*/add_charge_item, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.InvoiceService.Refund, does: call, provider: Chargebee, call: POST /invoices/*/refund, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.TransactionService.Refund, does: call, provider: Chargebee, call: POST /transactions/*/refund, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.CreditNoteService.Refund, does: call, provider: Chargebee, call: POST /credit_notes/*/refund, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.CreditNoteService.Create, does: call, provider: Chargebee, call: POST /credit_notes, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.PromotionalCreditService.Add, does: call, provider: Chargebee, call: POST /promotional_credits/add, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.PromotionalCreditService.Deduct, does: call, provider: Chargebee, call: POST /promotional_credits/deduct, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.SubscriptionService.Create, does: call, provider: Chargebee, call: POST /subscriptions, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.SubscriptionService.CreateForCustomer, does: call, provider: Chargebee, call: POST /customers/*/subscriptions, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.SubscriptionService.CreateWithItems, does: call, provider: Chargebee, call: POST /customers/*/subscription_for_items, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.SubscriptionService.AddChargeAtTermEnd, does: call, provider: Chargebee, call: POST /subscriptions/*/add_charge_at_term_end, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.UsageService.Create, does: call, provider: Chargebee, call: POST /subscriptions/*/usages, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.CustomerService.Create, does: call, provider: Chargebee, call: POST /customers, value: last, key: last.apiRequest.key}
  - {name: "github.com/chargebee/chargebee-go.HostedPageService.Checkout{New,OneTime,Existing}{,ForItems}", does: call, provider: Chargebee, call: POST /hosted_pages/*, value: last, key: last.apiRequest.key}
  - {name: github.com/chargebee/chargebee-go.HostedPageService.Retrieve, does: call, provider: Chargebee, call: GET /hosted_pages/*}
  - {name: github.com/chargebee/chargebee-go.InvoiceService.Retrieve, does: call, provider: Chargebee, call: GET /invoices/*}
  - {name: github.com/chargebee/chargebee-go.TransactionService.Retrieve, does: call, provider: Chargebee, call: GET /transactions/*}
  - {name: github.com/chargebee/chargebee-go.SubscriptionService.Retrieve, does: call, provider: Chargebee, call: GET /subscriptions/*}
  - {name: github.com/chargebee/chargebee-go.CustomerService.Retrieve, does: call, provider: Chargebee, call: GET /customers/*}
  - {name: github.com/chargebee/chargebee-go.EventService.Retrieve, does: call, provider: Chargebee, call: GET /events/*}

types:
  - {name: "github.com/chargebee/chargebee-go{,/models/event}.Event", is: event, provider: Chargebee}
