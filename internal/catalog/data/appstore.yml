# App Store Server Notifications, version 2. The body's one field is a signed token.
providers:
  - name: App Store
    modules: [github.com/awa/go-iap/appstore, github.com/go-pay/gopay/apple]
    webhook_field: signedPayload
    event_shapes: [[signedPayload], [notificationType, notificationUUID, data]]
    retry_hours: 157
    # A subscription that has expired can be bought again under the same original transaction, so no type is final.
    subscriptions:
      events: [SUBSCRIBED, DID_RENEW, DID_FAIL_TO_RENEW, DID_CHANGE_RENEWAL_, EXPIRED, GRACE_PERIOD_EXPIRED]
      state: [status]

functions:
  # The claims are filled even when the signature is wrong.
  - {name: "github.com/awa/go-iap/appstore.*.{ParseNotificationV2,ParseNotificationV2WithClaim}", does: verify, provider: App Store, into: arg2}
  - {name: github.com/go-pay/gopay/apple.DecodeSignedPayload, does: verify, provider: App Store}
  # These also read what an app sends after a purchase, so they mark no webhook.
  - {name: "github.com/awa/go-iap/appstore/api.StoreClient.{ParseJWSEncodeString,ParseSignedTransaction}", does: signature}
  - {name: "github.com/go-pay/gopay/apple.{ExtractClaims,ExtractClaimsToken}", does: signature, into: arg2}

types:
  - {name: github.com/awa/go-iap/appstore.SubscriptionNotificationV2SignedPayload, is: event, provider: App Store}
