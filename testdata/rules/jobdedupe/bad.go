package jobdedupe

import (
	"net/smtp"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/customer"
)

func Welcome(ch *amqp.Channel) error {
	deliveries, err := ch.Consume("signups", "", false, false, false, false, nil)
	if err != nil {
		return err
	}
	for d := range deliveries {
		address := string(d.Body)
		params := &stripe.CustomerParams{Email: &address}
		params.SetIdempotencyKey("customer-" + address)
		if _, err := customer.New(params); err != nil {
			return err
		}
		if err := smtp.SendMail("mail.example.com:25", nil, "shop@example.com", []string{address}, []byte("Welcome")); err != nil { // want `^job-dedupe: `
			return err
		}
		if err := d.Ack(false); err != nil {
			return err
		}
	}
	return nil
}
