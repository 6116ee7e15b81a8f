package proofs

import (
	"errors"
	"testing"

	"github.com/aws/aws-lambda-go/events"

	"github.com/idemlint/idemlint/examples/internal/rig"
	"github.com/idemlint/idemlint/examples/proofs/testdata/job-dedupe/bad"
	"github.com/idemlint/idemlint/examples/proofs/testdata/job-dedupe/corrected"
)

func TestJobDedupe(t *testing.T) {
	const address = "new@example.com"
	batch := events.SQSEvent{Records: []events.SQSMessage{{MessageId: "msg_1", Body: address}}}
	tables := schema(t, "job-dedupe/corrected")

	t.Run("bad sends twice", func(t *testing.T) {
		mail := rig.NewMailServer(t)
		for range 2 {
			rig.Must(t, bad.Welcomer{Relay: mail.Addr}.Handle(t.Context(), batch))
		}
		rig.Equal(t, "mails", mail.Received(address), 2)
	})
	t.Run("corrected sends once, in a race and after it", func(t *testing.T) {
		mail := rig.NewMailServer(t)
		welcomer := corrected.Welcomer{Relay: mail.Addr, DB: rig.RacingDB(t, tables, 2)}
		results := make(chan error)
		for range 2 {
			go func() { results <- welcomer.Handle(t.Context(), batch) }()
		}
		rig.Must(t, errors.Join(<-results, <-results, welcomer.Handle(t.Context(), batch)))
		rig.Equal(t, "mails", mail.Received(address), 1)
	})
	t.Run("corrected sends on the retry if it could not connect", func(t *testing.T) {
		mail := rig.NewMailServer(t)
		welcomer := corrected.Welcomer{Relay: "no port", DB: rig.DB(t, tables)}
		rig.Equal(t, "first run failed", welcomer.Handle(t.Context(), batch) != nil, true)
		welcomer.Relay = mail.Addr
		rig.Must(t, welcomer.Handle(t.Context(), batch))
		rig.Equal(t, "mails", mail.Received(address), 1)
	})
}
