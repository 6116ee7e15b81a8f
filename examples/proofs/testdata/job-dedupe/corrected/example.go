package corrected

import (
	"context"
	"database/sql"
	"errors"
	"net"
	"net/smtp"

	"github.com/aws/aws-lambda-go/events"
)

type Welcomer struct {
	Relay string
	DB    *sql.DB
}

// Handle takes a batch of sign-ups; each body is a mail address.
func (w Welcomer) Handle(ctx context.Context, batch events.SQSEvent) error {
	for _, record := range batch.Records {
		if err := w.welcome(ctx, record.Body); err != nil {
			return err
		}
	}
	return nil
}

func (w Welcomer) welcome(ctx context.Context, address string) error {
	claim, err := w.DB.ExecContext(ctx, `INSERT INTO welcomed (address)
		VALUES (?) ON CONFLICT (address) DO NOTHING`, address)
	if err != nil {
		return err
	}
	if n, err := claim.RowsAffected(); err != nil || n == 0 {
		return err // nil for a duplicate
	}
	err = smtp.SendMail(w.Relay, nil, "hello@example.com",
		[]string{address}, []byte("Subject: Welcome\r\n\r\nHello!\r\n"))
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "dial" {
		// Nothing was sent, so let the retry send it.
		_, undo := w.DB.ExecContext(ctx,
			`DELETE FROM welcomed WHERE address = ?`, address)
		return errors.Join(err, undo)
	}
	return err
}
