# Adyen's Checkout API. A live host starts with a prefix of the merchant's own.
providers:
  - name: Adyen
    modules: [github.com/adyen/adyen-go-api-library]
    hosts: [checkout-test.adyen.com, "*-checkout-live.adyenpayments.com", pal-test.adyen.com, "*-pal-live.adyenpayments.com"]
    base_paths: [/checkout/*, /pal/servlet/Payment/*, /*]
    key_header: Idempotency-Key
    key_limit: 64
    amounts: [Amount.Value, Amount.Currency]
    payments: [GET /sessions/*]
    webhook_field: notificationItems
    event_shapes: [[notificationItems]]
    retry_hours: 720
    endpoints:
      - call: POST /payments
        class: money
        repeat: charges again
        advice: &payment
          text: key it on a stored payment attempt, not on the order alone, whose decline would block the next card
      - call: POST /payments/*/refunds
        class: money
        repeat: refunds again if any amount is left
        advice: &refund
          text: key it on a stored refund request, not on the order or payment, which may be refunded twice
      - call: POST /payments/*/captures
        class: money
        repeat: captures the amount again
        advice: &capture
          text: key it on a stored record of this one capture, such as a shipment, not on the payment, which may have several
      - {call: POST /authorise, class: money, repeat: charges again, advice: *payment}
      - {call: POST /refund, class: money, repeat: refunds again if any amount is left, advice: *refund}
      - {call: POST /capture, class: money, repeat: captures the amount again, advice: *capture}
      - {call: POST /sessions, class: minor, repeat: opens a second session, starts: true}
      - {call: POST /paymentLinks, class: minor, repeat: opens a second payment link, starts: true}
      - {call: POST /payments/details, class: harmless}
      - {call: POST /payments/*/cancels, class: harmless}
      - {call: POST /payments/*/reversals, class: harmless}
      - {call: POST /paymentMethods, class: read}
      - {call: GET /sessions/*, class: read}

functions:
  # An input starts blank, and each of its methods returns a copy with one more field.
  - {name: "github.com/adyen/adyen-go-api-library/src/checkout.*.{Payments,Sessions,PaymentLinks,CaptureAuthorisedPayment,RefundCapturedPayment}Input", does: same}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.*.IdempotencyKey, does: set-field, into: result.idempotencyKey, value: arg1}
  - {name: "github.com/adyen/adyen-go-api-library/src/checkout.*.{Payment,PaymentCapture,PaymentRefund,PaymentLink,CreateCheckoutSession}Request", does: set-field, into: result.params, value: arg1}
  - {name: github.com/adyen/adyen-go-api-library/src/common.WithIdempotencyKey, does: with-value, provider: Adyen, into: arg1, key: =Idempotency-Key, value: arg2}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.PaymentsApi.Payments, does: call, provider: Adyen, call: POST /payments, value: arg2.params, key: arg2.idempotencyKey}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.PaymentsApi.Sessions, does: call, provider: Adyen, call: POST /sessions, value: arg2.params, key: arg2.idempotencyKey}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.PaymentLinksApi.PaymentLinks, does: call, provider: Adyen, call: POST /paymentLinks, value: arg2.params, key: arg2.idempotencyKey}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.ModificationsApi.CaptureAuthorisedPayment, does: call, provider: Adyen, call: POST /payments/*/captures, value: arg2, key: arg2.idempotencyKey}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.ModificationsApi.RefundCapturedPayment, does: call, provider: Adyen, call: POST /payments/*/refunds, value: arg2, key: arg2.idempotencyKey}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.ModificationsApi.RefundOrCancelPayment, does: call, provider: Adyen, call: POST /payments/*/reversals}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.ModificationsApi.CancelAuthorisedPaymentByPspReference, does: call, provider: Adyen, call: POST /payments/*/cancels}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.PaymentsApi.PaymentsDetails, does: call, provider: Adyen, call: POST /payments/details}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.PaymentsApi.GetResultOfPaymentSession, does: call, provider: Adyen, call: GET /sessions/*}
  - {name: "github.com/adyen/adyen-go-api-library/src/hmacvalidator.{ValidateHmac,ValidateHmacPayload}", does: verify, provider: Adyen}
  - {name: github.com/adyen/adyen-go-api-library/src/hmacvalidator.CalculateHmac, does: mac}
  - {name: github.com/adyen/adyen-go-api-library/src/webhook.HandleRequest, does: decode, provider: Adyen, value: arg1, into: result}

  # Up to v6, one service has all the calls, and only a context carries a key.
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.Checkout.Payments, does: call, provider: Adyen, call: POST /payments, value: arg1}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.Checkout.Sessions, does: call, provider: Adyen, call: POST /sessions, value: arg1}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.Checkout.PaymentLinks, does: call, provider: Adyen, call: POST /paymentLinks, value: arg1}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.Checkout.PaymentsPaymentPspReferenceCaptures, does: call, provider: Adyen, call: POST /payments/*/captures, value: arg2}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.Checkout.PaymentsPaymentPspReferenceRefunds, does: call, provider: Adyen, call: POST /payments/*/refunds, value: arg2}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.Checkout.PaymentsPaymentPspReferenceReversals, does: call, provider: Adyen, call: POST /payments/*/reversals}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.Checkout.PaymentsPaymentPspReferenceCancels, does: call, provider: Adyen, call: POST /payments/*/cancels}
  - {name: github.com/adyen/adyen-go-api-library/src/checkout.Checkout.PaymentsDetails, does: call, provider: Adyen, call: POST /payments/details}
  - {name: github.com/adyen/adyen-go-api-library/src/payments.Payments.Authorise, does: call, provider: Adyen, call: POST /authorise, value: arg1}
  - {name: github.com/adyen/adyen-go-api-library/src/payments.Payments.Capture, does: call, provider: Adyen, call: POST /capture, value: arg1}
  - {name: github.com/adyen/adyen-go-api-library/src/payments.Payments.Refund, does: call, provider: Adyen, call: POST /refund, value: arg1}
  - {name: "github.com/adyen/adyen-go-api-library/src/checkout.{Checkout,PaymentsApi}.PaymentMethods", does: call, provider: Adyen, call: POST /paymentMethods}
  - {name: github.com/adyen/adyen-go-api-library/src/notification.NotificationService.HandleNotificationRequest, does: decode, provider: Adyen, value: arg1, into: result}

types:
  - {name: "github.com/adyen/adyen-go-api-library/src/{webhook.Webhook,notification.Notification}", is: event, provider: Adyen}
