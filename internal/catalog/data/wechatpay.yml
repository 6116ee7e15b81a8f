# WeChat Pay. The merchant's own numbers are its keys.
providers:
  - name: WeChat Pay
    modules: [github.com/wechatpay-apiv3/wechatpay-go, github.com/go-pay/gopay/wechat, github.com/objcoding/wxpay]
    hosts: [api.mch.weixin.qq.com]
    amounts: [Amount.Refund]
    parties: [OutTradeNo, TransactionId]
    payments: [GET /v3/pay/transactions/id/*, GET /v3/pay/transactions/out-trade-no/*]
    signature_header: Wechatpay-Signature
    per_delivery: [wechatpay-nonce, wechatpay-timestamp]
    event_shapes: [[mch_id, out_trade_no, transaction_id, sign]]
    envelope: [event_type, resource]
    event_types: [TRANSACTION.SUCCESS, REFUND.SUCCESS]
    flat_events: true
    # Version 2 of the API may sign with MD5, and takes the return_code in the body for the answer.
    proof: hash
    refusal: return_code=FAIL
    retry_hours: 24
    endpoints:
      - call: POST /v3/refund/domestic/refunds
        class: money
        identifier: OutRefundNo
        repeat: refunds again
        advice: &refund
          text: set out_refund_no to the ID of a stored refund request, not to that of the order, which may be refunded twice
      - {call: POST /secapi/pay/refund, class: money, identifier: OutRefundNo, repeat: refunds again, advice: *refund}
      - {call: POST /v3/transfer/batches, class: money, identifier: OutBatchNo, repeat: transfers the money again}
      - {call: POST /v3/fund-app/mch-transfer/transfer-bills, class: money, identifier: OutBillNo, repeat: transfers the money again}
      - {call: POST /v3/profitsharing/orders, class: money, identifier: OutOrderNo, repeat: shares the money out again}
      - {call: POST /v3/pay/transactions/codepay, class: money, identifier: OutTradeNo, repeat: charges again}
      - {call: POST /pay/micropay, class: money, identifier: OutTradeNo, repeat: charges again}
      - {call: POST /pay/pappayapply, class: money, identifier: OutTradeNo, repeat: charges again}
      - {call: POST /v3/ecommerce/refunds/apply, class: money, identifier: OutRefundNo, repeat: refunds again, advice: *refund}
      - {call: POST /v3/partner-transfer/batches, class: money, identifier: OutBatchNo, repeat: transfers the money again}
      - {call: POST /mmpaymkttransfers/promotion/transfers, class: money, identifier: PartnerTradeNo, repeat: transfers the money again}
      - {call: POST /mmpaysptrans/pay_bank, class: money, identifier: PartnerTradeNo, repeat: transfers the money again}
      - {call: POST /mmpaymkttransfers/sendredpack, class: money, identifier: MchBillno, repeat: sends a second red packet}
      # These move no money until the buyer approves them.
      - {call: POST /v3/pay/transactions/*, class: minor, repeat: opens a second order, starts: true}
      - {call: POST /pay/unifiedorder, class: minor, repeat: opens a second order, starts: true}
      - {call: POST /pay/closeorder, class: harmless}
      - {call: POST /pay/orderquery, class: read}
      - {call: GET /v3/pay/transactions/id/*, class: read}
      - {call: GET /v3/pay/transactions/out-trade-no/*, class: read}

functions:
  - {name: "github.com/wechatpay-apiv3/wechatpay-go/core.{String,Int64,Int32,Bool}", does: pointer, value: arg1}
  - {name: github.com/wechatpay-apiv3/wechatpay-go/services/refunddomestic.RefundsApiService.Create, does: call, provider: WeChat Pay, call: POST /v3/refund/domestic/refunds, value: arg2}
  - {name: github.com/wechatpay-apiv3/wechatpay-go/services/refunddomestic.RefundsApiService.QueryByOutRefundNo, does: call, provider: WeChat Pay, call: GET /v3/refund/domestic/refunds/*}
  - {name: github.com/wechatpay-apiv3/wechatpay-go/services/transferbatch.TransferBatchApiService.InitiateBatchTransfer, does: call, provider: WeChat Pay, call: POST /v3/transfer/batches, value: arg2}
  - {name: github.com/wechatpay-apiv3/wechatpay-go/services/profitsharing.OrdersApiService.CreateOrder, does: call, provider: WeChat Pay, call: POST /v3/profitsharing/orders, value: arg2}
  - {name: "github.com/wechatpay-apiv3/wechatpay-go/services/{,partner}payments/{app,h5,jsapi,native}.*.Prepay", does: call, provider: WeChat Pay, call: POST /v3/pay/transactions/*, value: arg2}
  - {name: "github.com/wechatpay-apiv3/wechatpay-go/services/{,partner}payments/{app,jsapi}.*.PrepayWithRequestPayment", does: call, provider: WeChat Pay, call: POST /v3/pay/transactions/*, value: arg2}
  - {name: "github.com/wechatpay-apiv3/wechatpay-go/services/{,partner}payments/{app,h5,jsapi,native}.*.CloseOrder", does: call, provider: WeChat Pay, call: POST /v3/pay/transactions/out-trade-no/*/close}
  - {name: "github.com/wechatpay-apiv3/wechatpay-go/services/{,partner}payments/{app,h5,jsapi,native}.*.QueryOrderById", does: call, provider: WeChat Pay, call: GET /v3/pay/transactions/id/*}
  - {name: "github.com/wechatpay-apiv3/wechatpay-go/services/{,partner}payments/{app,h5,jsapi,native}.*.QueryOrderByOutTradeNo", does: call, provider: WeChat Pay, call: GET /v3/pay/transactions/out-trade-no/*}
  - {name: github.com/wechatpay-apiv3/wechatpay-go/core/notify.Handler.ParseNotifyRequest, does: verify, provider: WeChat Pay, into: last}

  - {name: github.com/go-pay/gopay/wechat.ClientV3.V3Refund, does: call, provider: WeChat Pay, call: POST /v3/refund/domestic/refunds, value: arg2}
  - {name: github.com/go-pay/gopay/wechat.ClientV3.V3Transfer, does: call, provider: WeChat Pay, call: POST /v3/transfer/batches, value: arg2}
  - {name: github.com/go-pay/gopay/wechat.ClientV3.V3TransferBills, does: call, provider: WeChat Pay, call: POST /v3/fund-app/mch-transfer/transfer-bills, value: arg2}
  - {name: github.com/go-pay/gopay/wechat.ClientV3.V3TransactionCodePay, does: call, provider: WeChat Pay, call: POST /v3/pay/transactions/codepay, value: arg2}
  - {name: "github.com/go-pay/gopay/wechat.ClientV3.V3{,Partner,Combine}Transaction{App,Jsapi,Native,H5}", does: call, provider: WeChat Pay, call: POST /v3/pay/transactions/*, value: arg2}
  - {name: github.com/go-pay/gopay/wechat.ClientV3.V3TransactionQueryOrder, does: call, provider: WeChat Pay, call: GET /v3/pay/transactions/out-trade-no/*}
  - {name: github.com/go-pay/gopay/wechat.ClientV3.V3RefundQuery, does: call, provider: WeChat Pay, call: GET /v3/refund/domestic/refunds/*}
  - {name: github.com/go-pay/gopay/wechat.Client.Refund, does: call, provider: WeChat Pay, call: POST /secapi/pay/refund, value: arg2}
  - {name: github.com/go-pay/gopay/wechat.Client.Micropay, does: call, provider: WeChat Pay, call: POST /pay/micropay, value: arg2}
  - {name: github.com/go-pay/gopay/wechat.ClientV3.V3ProfitShareOrder, does: call, provider: WeChat Pay, call: POST /v3/profitsharing/orders, value: arg2}
  - {name: github.com/go-pay/gopay/wechat.ClientV3.V3EcommerceRefund, does: call, provider: WeChat Pay, call: POST /v3/ecommerce/refunds/apply, value: arg2}
  - {name: github.com/go-pay/gopay/wechat.ClientV3.V3PartnerTransfer, does: call, provider: WeChat Pay, call: POST /v3/partner-transfer/batches, value: arg2}
  - {name: github.com/go-pay/gopay/wechat.Client.EntrustApplyPay, does: call, provider: WeChat Pay, call: POST /pay/pappayapply, value: arg2}
  - {name: github.com/go-pay/gopay/wechat.Client.Transfer, does: call, provider: WeChat Pay, call: POST /mmpaymkttransfers/promotion/transfers, value: arg2}
  - {name: github.com/go-pay/gopay/wechat.Client.PayBank, does: call, provider: WeChat Pay, call: POST /mmpaysptrans/pay_bank, value: arg2}
  - {name: github.com/go-pay/gopay/wechat.Client.SendCashRed, does: call, provider: WeChat Pay, call: POST /mmpaymkttransfers/sendredpack, value: arg2}
  - {name: github.com/go-pay/gopay/wechat.Client.UnifiedOrder, does: call, provider: WeChat Pay, call: POST /pay/unifiedorder, value: arg2}
  - {name: github.com/go-pay/gopay/wechat.Client.QueryOrder, does: call, provider: WeChat Pay, call: POST /pay/orderquery}
  - {name: "github.com/go-pay/gopay/wechat.{V3ParseNotify,V3ParseNotifyToBodyMap,ParseNotify,ParseNotifyToBodyMap}", does: decode, provider: WeChat Pay, value: arg1, into: result}
  - {name: "github.com/go-pay/gopay/wechat.{VerifySign,V3NotifyReq.VerifySignByPK,V3NotifyReq.VerifySignByPKMap}", does: verify, provider: WeChat Pay}
  # The cipher is authenticated, so only a holder of the merchant's key can make what decrypts.
  - {name: crypto/cipher.AEAD.Open, does: signature, provider: WeChat Pay}
  - {name: "github.com/go-pay/gopay/wechat.V3NotifyReq.Decrypt{,Pay,Refund,Partner,PartnerPay,PartnerRefund,Combine}CipherText", does: verify, provider: WeChat Pay}
  - {name: "github.com/go-pay/gopay/wechat.V3Decrypt{,Pay,Refund,Partner,PartnerPay,PartnerRefund,Combine}NotifyCipherText", does: verify, provider: WeChat Pay}
  - {name: "github.com/go-pay/gopay/wechat.{V3NotifyReq.DecryptCipherTextToStruct,V3DecryptNotifyCipherTextToStruct}", does: verify, provider: WeChat Pay, into: last}
  - {name: "{github.com/go-pay/gopay/wechat.V3VerifySignByPK,github.com/wechatpay-apiv3/wechatpay-go/utils.DecryptAES256GCM}", does: signature}

  - {name: github.com/objcoding/wxpay.Client.Refund, does: call, provider: WeChat Pay, call: POST /secapi/pay/refund, value: arg1}
  - {name: github.com/objcoding/wxpay.Client.MicroPay, does: call, provider: WeChat Pay, call: POST /pay/micropay, value: arg1}
  - {name: github.com/objcoding/wxpay.Client.UnifiedOrder, does: call, provider: WeChat Pay, call: POST /pay/unifiedorder, value: arg1}
  - {name: github.com/objcoding/wxpay.Client.OrderQuery, does: call, provider: WeChat Pay, call: POST /pay/orderquery}
  - {name: github.com/objcoding/wxpay.Client.ValidSign, does: verify, provider: WeChat Pay}
  - {name: "github.com/objcoding/wxpay.Params.{SetString,SetInt64}", does: map-set, value: arg2, into: recv, key: arg1}
  - {name: "github.com/objcoding/wxpay.Params.{GetString,GetInt64}", does: map-get, value: recv, key: arg1}
