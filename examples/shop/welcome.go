package shop

import (
	"context"
	"fmt"
	"log"
	"net/smtp"
)

// welcome greets an account at most once. A mail cannot be rolled back, and a
// send that fails may still have arrived, so the claim comes first and stays.
func (s *Shop) welcome(ctx context.Context, email string) error {
	first, err := changed(s.DB.ExecContext(ctx, `UPDATE accounts SET welcomed = 1 WHERE email = ? AND welcomed = 0`, email))
	if err != nil || !first {
		return err
	}
	const from = "shop@example.com"
	message := fmt.Appendf(nil, "From: %s\r\nTo: %s\r\nSubject: Welcome\r\n\r\nYour credits are ready.\r\n", from, email)
	if err := smtp.SendMail(s.MailRelay, nil, from, []string{email}, message); err != nil {
		log.Printf("welcome mail: %v", err)
	}
	return nil
}
