package jobdedupe

import (
	"database/sql"
	"net/smtp"

	amqp "github.com/rabbitmq/amqp091-go"
)

func WelcomeOnce(db *sql.DB, ch *amqp.Channel) error {
	deliveries, err := ch.Consume("signups", "", false, false, false, false, nil)
	if err != nil {
		return err
	}
	for d := range deliveries {
		address := string(d.Body)
		claim, err := db.Exec(`INSERT INTO welcomes (address) VALUES ($1) ON CONFLICT DO NOTHING`, address)
		if err != nil {
			return err
		}
		if n, _ := claim.RowsAffected(); n > 0 {
			if err := smtp.SendMail("mail.example.com:25", nil, "shop@example.com", []string{address}, []byte("Welcome")); err != nil {
				return err
			}
		}
		if err := d.Ack(false); err != nil {
			return err
		}
	}
	return nil
}
