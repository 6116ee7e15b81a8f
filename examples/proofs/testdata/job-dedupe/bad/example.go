package bad

import (
	"context"
	"net/smtp"

	"github.com/aws/aws-lambda-go/events"
)

type Welcomer struct{ Relay string }

// Handle takes a batch of sign-ups; each body is a mail address.
func (w Welcomer) Handle(ctx context.Context, batch events.SQSEvent) error {
	for _, record := range batch.Records {
		err := smtp.SendMail(w.Relay, nil, "hello@example.com",
			[]string{record.Body}, []byte("Subject: Welcome\r\n\r\nHello!\r\n"))
		if err != nil {
			return err
		}
	}
	return nil
}
