package bad

import "github.com/PaddleHQ/paddle-go-sdk/v4"

type Addon struct{ ID, Subscription, Price string }

func (a Addon) chargeRequest() *paddle.CreateSubscriptionChargeRequest {
	item := paddle.NewCreateSubscriptionChargeItemsSubscriptionChargeItemFromCatalog(
		&paddle.SubscriptionChargeItemFromCatalog{PriceID: a.Price, Quantity: 1})
	return &paddle.CreateSubscriptionChargeRequest{
		SubscriptionID: a.Subscription,
		EffectiveFrom:  paddle.EffectiveFromImmediately,
		Items:          []paddle.CreateSubscriptionChargeItems{*item},
	}
}
