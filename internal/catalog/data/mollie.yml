# Mollie. Its classic webhook posts only a payment's ID, and fetching that payment is the check.
providers:
  - name: Mollie
    modules: [github.com/VictorAvelar/mollie-api-go, github.com/mollie/mollie-api-golang]
    hosts: [api.mollie.com]
    key_header: Idempotency-Key
    amounts: [Amount.Value, Amount.Currency]
    payments: [GET /v2/payments/*, GET /v2/orders/*]
    fetched_by: id
    signature_header: X-Mollie-Signature
    retry_hours: 26
    endpoints:
      # The buyer approves a payment in a browser, unless a mandate stands in for that.
      - {call: POST /v2/payments, class: minor, money_if: SequenceType=recurring, repeat: makes a second payment, starts: true}
      - {call: POST /v2/customers/*/payments, class: minor, money_if: SequenceType=recurring, repeat: makes a second payment, starts: true}
      - call: POST /v2/payments/*/refunds
        class: money
        repeat: refunds again if any amount is left
        advice: &refund
          text: key it on a stored refund request, not on the order or payment, which may be refunded twice
      - {call: POST /v2/orders/*/refunds, class: money, repeat: refunds again if any amount is left, advice: *refund}
      - {call: POST /v2/payments/*/captures, class: harmless, money_if: Amount, repeat: captures the amount again}
      - {call: POST /v2/customers/*/subscriptions, class: money, repeat: starts and bills a second subscription}
      - {call: POST /v2/customers, class: duplicate, repeat: leaves a second customer}
      - {call: POST /v2/payment-links, class: minor, repeat: opens a second payment link}
      - {call: POST /v2/orders, class: minor, repeat: opens a second order, starts: true}
      - {call: GET /v2/payments/*, class: read}
      - {call: GET /v2/orders/*, class: read}

functions:
  # This SDK has one key generator for the whole client, which cannot tell a retry from a new call.
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.PaymentsService.Create, does: call, provider: Mollie, call: POST /v2/payments, value: arg2.CreateRecurrentPaymentFields, traits: [keyless]}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.CustomersService.CreatePayment, does: call, provider: Mollie, call: POST /v2/customers/*/payments, value: arg3.CreateRecurrentPaymentFields, traits: [keyless]}
  - {name: "github.com/VictorAvelar/mollie-api-go/mollie.RefundsService.Create{,PaymentRefund}", does: call, provider: Mollie, call: POST /v2/payments/*/refunds, value: arg3, traits: [keyless]}
  - {name: "github.com/VictorAvelar/mollie-api-go/mollie.{Refunds,Orders}Service.CreateOrderRefund", does: call, provider: Mollie, call: POST /v2/orders/*/refunds, value: arg3, traits: [keyless]}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.CapturesService.Create, does: call, provider: Mollie, call: POST /v2/payments/*/captures, value: arg3, traits: [keyless]}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.SubscriptionsService.Create, does: call, provider: Mollie, call: POST /v2/customers/*/subscriptions, value: arg3, traits: [keyless]}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.CustomersService.Create, does: call, provider: Mollie, call: POST /v2/customers, value: arg2, traits: [keyless]}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.PaymentLinksService.Create, does: call, provider: Mollie, call: POST /v2/payment-links, value: arg2, traits: [keyless]}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.OrdersService.Create, does: call, provider: Mollie, call: POST /v2/orders, value: arg2, traits: [keyless]}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.PaymentsService.Cancel, does: call, provider: Mollie, call: DELETE /v2/payments/*}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.SubscriptionsService.Cancel, does: call, provider: Mollie, call: DELETE /v2/customers/*/subscriptions/*}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.PaymentsService.Get, does: call, provider: Mollie, call: GET /v2/payments/*}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.PaymentsService.List, does: call, provider: Mollie, call: GET /v2/payments}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.OrdersService.Get, does: call, provider: Mollie, call: GET /v2/orders/*}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.RefundsService.ListPaymentRefunds, does: call, provider: Mollie, call: GET /v2/payments/*/refunds}
  - {name: "github.com/VictorAvelar/mollie-api-go/mollie.{Refunds,Orders}Service.ListOrderRefunds", does: call, provider: Mollie, call: GET /v2/orders/*/refunds}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.CapturesService.List, does: call, provider: Mollie, call: GET /v2/payments/*/captures}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.SubscriptionsService.Get, does: call, provider: Mollie, call: GET /v2/customers/*/subscriptions/*}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.SubscriptionsService.List, does: call, provider: Mollie, call: GET /v2/customers/*/subscriptions}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.CustomersService.Get, does: call, provider: Mollie, call: GET /v2/customers/*}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.CustomersService.List, does: call, provider: Mollie, call: GET /v2/customers}
  - {name: github.com/VictorAvelar/mollie-api-go/mollie.CustomersService.GetPayments, does: call, provider: Mollie, call: GET /v2/customers/*/payments}

  - {name: github.com/mollie/mollie-api-golang.Payments.Create, does: call, provider: Mollie, call: POST /v2/payments, key: arg3, value: arg4}
  - {name: github.com/mollie/mollie-api-golang.Customers.CreatePayment, does: call, provider: Mollie, call: POST /v2/customers/*/payments, key: arg3, value: arg4}
  - {name: github.com/mollie/mollie-api-golang.Refunds.Create, does: call, provider: Mollie, call: POST /v2/payments/*/refunds, key: arg3, value: arg4}
  - {name: github.com/mollie/mollie-api-golang.Captures.Create, does: call, provider: Mollie, call: POST /v2/payments/*/captures, key: arg3, value: arg4}
  - {name: github.com/mollie/mollie-api-golang.Subscriptions.Create, does: call, provider: Mollie, call: POST /v2/customers/*/subscriptions, key: arg3, value: arg4}
  - {name: github.com/mollie/mollie-api-golang.Customers.Create, does: call, provider: Mollie, call: POST /v2/customers, key: arg2, value: arg3}
  - {name: github.com/mollie/mollie-api-golang.PaymentLinks.Create, does: call, provider: Mollie, call: POST /v2/payment-links, key: arg2, value: arg3}
  - {name: github.com/mollie/mollie-api-golang.Payments.Get, does: call, provider: Mollie, call: GET /v2/payments/*}
  - {name: github.com/mollie/mollie-api-golang.Subscriptions.Get, does: call, provider: Mollie, call: GET /v2/customers/*/subscriptions/*}
  - {name: github.com/mollie/mollie-api-golang.Customers.Get, does: call, provider: Mollie, call: GET /v2/customers/*}
  - {name: "github.com/mollie/mollie-api-golang.{String,Pointer}", does: pointer, value: arg1}
  - {name: "github.com/mollie/mollie-api-golang/utils/webhooks.{Validate,SignatureValidator.ValidatePayload}", does: verify, provider: Mollie}
