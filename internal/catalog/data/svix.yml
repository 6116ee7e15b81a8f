# Svix, which delivers the webhooks of Resend and others, and Standard Webhooks.
providers:
  - name: Svix
    modules: [github.com/svix/svix-webhooks]
    signature_header: svix-signature
    retry_hours: 28
    takes_no_payments: true
    per_delivery: [svix-timestamp, webhook-timestamp]
  # Each sender chooses its own retries, and Webhook-Signature is also the
  # header of unrelated schemes, so only the library identifies a handler.
  - name: Standard Webhooks
    modules: [github.com/standard-webhooks/standard-webhooks/libraries]
    takes_no_payments: true

functions:
  - {name: "github.com/svix/svix-webhooks/go.Webhook.{Verify,VerifyIgnoringTimestamp}", does: verify, provider: Svix}
  - {name: "github.com/standard-webhooks/standard-webhooks/libraries/go.Webhook.{Verify,VerifyIgnoringTimestamp}", does: verify, provider: Standard Webhooks}
