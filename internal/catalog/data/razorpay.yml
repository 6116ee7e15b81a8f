# Razorpay. Only refunds, direct transfers and payouts take a key, each in a header of its own.
providers:
  - name: Razorpay
    modules: [github.com/razorpay/razorpay-go]
    hosts: [api.razorpay.com]
    base_paths: [/v1]
    amounts: [amount, currency]
    parties: [payment_id]
    payments: [GET /payments/*, GET /orders/*, GET /payment_links/*]
    signature_header: X-Razorpay-Signature
    checkout_field: razorpay_signature
    retry_hours: 24
    event_shapes: [[event, payload, account_id], [event, payload, contains]]
    envelope: [event, payload]
    event_types: [order.paid, payment.authorized, payment.captured, payment.failed, payment_link.paid, refund.processed, subscription.activated, subscription.charged]
    overlaps:
      # Both carry the payment.
      - {types: [payment.captured, order.paid], same_object: true, apart_by: [payment.entity.notes, payment.entity.order_id, payment.entity.invoice_id]}
    subscriptions:
      events: [subscription.]
      final: [subscription.cancelled, subscription.completed]
      state: [subscription.entity.status, subscription.entity.plan_id, subscription.entity.current_end]
    endpoints:
      - call: POST /payments/*/refund
        class: money
        key_header: X-Refund-Idempotency
        repeat: refunds again if any amount is left
        needs: amount
        otherwise: is refused although the refund was made
        advice: &refund
          text: send the ID of a stored refund request in it, not that of the order or payment, which may be refunded twice
      - {call: POST /refunds, class: money, key_header: X-Refund-Idempotency, repeat: refunds again if any amount is left, advice: *refund}
      - {call: POST /payouts, class: money, key_header: X-Payout-Idempotency, repeat: pays out again}
      - {call: POST /transfers, class: money, key_header: X-Transfer-Idempotency, repeat: transfers the money again}
      - {call: POST /payments/*/transfers, class: money, repeat: transfers the money again}
      - {call: POST /transfers/*/reversals, class: money, repeat: reverses the amount again}
      # An order is paid only once.
      - {call: POST /payments/create/recurring, class: money, identifier: order_id, repeat: charges again}
      - {call: POST /subscriptions/*/addons, class: money, repeat: bills the add-on again}
      - {call: POST /settlements/ondemand, class: money, repeat: settles the amount again}
      - {call: POST /virtual_accounts, class: duplicate, repeat: leaves a second virtual account}
      - {call: POST /plans, class: duplicate, repeat: leaves a second plan}
      - {call: POST /items, class: duplicate, repeat: leaves a second item}
      # These move no money until the buyer approves them.
      - {call: POST /orders, class: minor, repeat: opens a second order, starts: true}
      - {call: POST /payment_links, class: minor, repeat: opens a second payment link, starts: true}
      - {call: POST /payments/qr_codes, class: minor, repeat: opens a second QR code, starts: true}
      - {call: POST /payments/create/upi, class: minor, repeat: asks the buyer for a second payment, starts: true}
      - {call: POST /payments/create/json, class: minor, repeat: asks the buyer for a second payment, starts: true}
      - {call: POST /subscription_registration/auth_links, class: minor, repeat: opens a second registration link}
      - {call: POST /subscriptions, class: minor, repeat: opens a second subscription for approval}
      - {call: POST /invoices, class: minor, repeat: opens a second invoice}
      # Razorpay refuses a second capture, and a second customer with the same details.
      - {call: POST /payments/*/capture, class: harmless}
      - {call: POST /customers, class: harmless}
      - {call: GET /payments/*, class: read}
      - {call: GET /orders/*, class: read}

functions:
  - {name: github.com/razorpay/razorpay-go/resources.Payment.Refund, does: call, provider: Razorpay, call: POST /payments/*/refund, headers: last}
  - {name: github.com/razorpay/razorpay-go/resources.Refund.Create, does: call, provider: Razorpay, call: POST /refunds, value: arg1, headers: last}
  - {name: github.com/razorpay/razorpay-go/resources.Transfer.Create, does: call, provider: Razorpay, call: POST /transfers, value: arg1, headers: last}
  - {name: github.com/razorpay/razorpay-go/resources.Payment.Transfer, does: call, provider: Razorpay, call: POST /payments/*/transfers, value: arg2}
  - {name: github.com/razorpay/razorpay-go/resources.Transfer.Reverse, does: call, provider: Razorpay, call: POST /transfers/*/reversals, value: arg2}
  - {name: github.com/razorpay/razorpay-go/resources.Payment.CreateRecurringPayment, does: call, provider: Razorpay, call: POST /payments/create/recurring, value: arg1}
  - {name: github.com/razorpay/razorpay-go/resources.Payment.Capture, does: call, provider: Razorpay, call: POST /payments/*/capture}
  - {name: github.com/razorpay/razorpay-go/resources.Subscription.CreateAddon, does: call, provider: Razorpay, call: POST /subscriptions/*/addons, value: arg2}
  - {name: github.com/razorpay/razorpay-go/resources.Subscription.Create, does: call, provider: Razorpay, call: POST /subscriptions, value: arg1}
  - {name: github.com/razorpay/razorpay-go/resources.Subscription.Cancel, does: call, provider: Razorpay, call: POST /subscriptions/*/cancel}
  - {name: github.com/razorpay/razorpay-go/resources.Subscription.Pause, does: call, provider: Razorpay, call: POST /subscriptions/*/pause}
  - {name: github.com/razorpay/razorpay-go/resources.Subscription.Resume, does: call, provider: Razorpay, call: POST /subscriptions/*/resume}
  - {name: github.com/razorpay/razorpay-go/resources.Subscription.Update, does: call, provider: Razorpay, call: PATCH /subscriptions/*}
  - {name: github.com/razorpay/razorpay-go/resources.Plan.Create, does: call, provider: Razorpay, call: POST /plans, value: arg1}
  - {name: github.com/razorpay/razorpay-go/resources.Item.Create, does: call, provider: Razorpay, call: POST /items, value: arg1}
  - {name: github.com/razorpay/razorpay-go/resources.Order.Create, does: call, provider: Razorpay, call: POST /orders, value: arg1}
  - {name: github.com/razorpay/razorpay-go/resources.PaymentLink.Create, does: call, provider: Razorpay, call: POST /payment_links, value: arg1}
  - {name: github.com/razorpay/razorpay-go/resources.Invoice.Create, does: call, provider: Razorpay, call: POST /invoices, value: arg1}
  - {name: github.com/razorpay/razorpay-go/resources.Customer.Create, does: call, provider: Razorpay, call: POST /customers, value: arg1}
  - {name: github.com/razorpay/razorpay-go/resources.Payment.Fetch, does: call, provider: Razorpay, call: GET /payments/*}
  - {name: github.com/razorpay/razorpay-go/resources.Payment.All, does: call, provider: Razorpay, call: GET /payments}
  - {name: github.com/razorpay/razorpay-go/resources.Payment.FetchMultipleRefund, does: call, provider: Razorpay, call: GET /payments/*/refunds}
  - {name: github.com/razorpay/razorpay-go/resources.Payment.Transfers, does: call, provider: Razorpay, call: GET /payments/*/transfers}
  - {name: github.com/razorpay/razorpay-go/resources.Transfer.Reversals, does: call, provider: Razorpay, call: GET /transfers/*/reversals}
  - {name: github.com/razorpay/razorpay-go/resources.Order.Fetch, does: call, provider: Razorpay, call: GET /orders/*}
  - {name: github.com/razorpay/razorpay-go/resources.Order.Payments, does: call, provider: Razorpay, call: GET /orders/*/payments}
  - {name: github.com/razorpay/razorpay-go/resources.PaymentLink.Fetch, does: call, provider: Razorpay, call: GET /payment_links/*}
  - {name: github.com/razorpay/razorpay-go/resources.Subscription.Fetch, does: call, provider: Razorpay, call: GET /subscriptions/*}
  - {name: github.com/razorpay/razorpay-go/resources.Plan.All, does: call, provider: Razorpay, call: GET /plans}
  - {name: github.com/razorpay/razorpay-go/resources.Item.All, does: call, provider: Razorpay, call: GET /items}
  - {name: github.com/razorpay/razorpay-go/resources.Invoice.Cancel, does: call, provider: Razorpay, call: POST /invoices/*/cancel}
  - {name: github.com/razorpay/razorpay-go/resources.Customer.Edit, does: call, provider: Razorpay, call: PUT /customers/*}
  - {name: github.com/razorpay/razorpay-go/resources.Customer.Fetch, does: call, provider: Razorpay, call: GET /customers/*}
  - {name: github.com/razorpay/razorpay-go/resources.Plan.Fetch, does: call, provider: Razorpay, call: GET /plans/*}
  - {name: github.com/razorpay/razorpay-go/resources.Settlement.CreateOnDemandSettlement, does: call, provider: Razorpay, call: POST /settlements/ondemand, value: arg1}
  - {name: github.com/razorpay/razorpay-go/resources.VirtualAccount.Create, does: call, provider: Razorpay, call: POST /virtual_accounts, value: arg1}
  - {name: github.com/razorpay/razorpay-go/resources.QrCode.Create, does: call, provider: Razorpay, call: POST /payments/qr_codes, value: arg1}
  - {name: github.com/razorpay/razorpay-go/resources.Payment.CreateUpi, does: call, provider: Razorpay, call: POST /payments/create/upi, value: arg1}
  - {name: github.com/razorpay/razorpay-go/resources.Payment.CreatePaymentJson, does: call, provider: Razorpay, call: POST /payments/create/json, value: arg1}
  - {name: github.com/razorpay/razorpay-go/resources.Invoice.CreateRegistrationLink, does: call, provider: Razorpay, call: POST /subscription_registration/auth_links, value: arg1}
  - {name: github.com/razorpay/razorpay-go/resources.Invoice.Issue, does: call, provider: Razorpay, call: POST /invoices/*/issue}
  - {name: github.com/razorpay/razorpay-go/resources.PaymentLink.Cancel, does: call, provider: Razorpay, call: POST /payment_links/*/cancel}
  - {name: github.com/razorpay/razorpay-go/resources.QrCode.Close, does: call, provider: Razorpay, call: POST /payments/qr_codes/*/close}
  - {name: github.com/razorpay/razorpay-go/resources.VirtualAccount.Close, does: call, provider: Razorpay, call: POST /virtual_accounts/*/close}
  - {name: github.com/razorpay/razorpay-go/resources.Refund.Fetch, does: call, provider: Razorpay, call: GET /refunds/*}
  - {name: github.com/razorpay/razorpay-go/resources.Refund.All, does: call, provider: Razorpay, call: GET /refunds}
  - {name: github.com/razorpay/razorpay-go/resources.Transfer.All, does: call, provider: Razorpay, call: GET /transfers}
  - {name: github.com/razorpay/razorpay-go/resources.Order.All, does: call, provider: Razorpay, call: GET /orders}
  - {name: github.com/razorpay/razorpay-go/resources.Invoice.Fetch, does: call, provider: Razorpay, call: GET /invoices/*}
  - {name: github.com/razorpay/razorpay-go/resources.VirtualAccount.All, does: call, provider: Razorpay, call: GET /virtual_accounts}
  - {name: github.com/razorpay/razorpay-go/resources.Settlement.FetchAllOnDemandSettlement, does: call, provider: Razorpay, call: GET /settlements/ondemand}
  - {name: github.com/razorpay/razorpay-go/requests.Request.Post, does: call, provider: Razorpay, method: =POST, url: arg1, value: arg2, headers: last}
  - {name: github.com/razorpay/razorpay-go/requests.Request.Get, does: call, provider: Razorpay, method: =GET, url: arg1}
  - {name: github.com/razorpay/razorpay-go/utils.VerifyWebhookSignature, does: verify, provider: Razorpay}
  - {name: github.com/razorpay/razorpay-go/utils.VerifySignature, does: signature}
  # These check what the buyer's browser posts after Checkout.
  - {name: "github.com/razorpay/razorpay-go/utils.Verify{Payment,PaymentLink,Subscription}Signature", does: signature, provider: Razorpay, traits: [checkout]}
