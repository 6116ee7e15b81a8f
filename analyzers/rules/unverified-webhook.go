package rules

import (
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/model"
)

var unverifiedWebhook = Rule{
	ID:      "unverified-webhook",
	Summary: "A webhook's event is acted on without a checked signature",
	Level:   finding.Error,
	entry: func(m *model.Model, e *model.Entry) []finding.Finding {
		if e.Provider == nil {
			return nil
		}
		forgery := e.Forgery()
		if forgery == nil || m.Open && e.Route == nil && forgery.Check == nil {
			return nil // an importer may put it behind middleware
		}
		place, cause, remedy := e.Signal.Place, "never checks "+e.Sender()+"'s signature", "verify the signature first, and stop if it fails"
		switch {
		case forgery.Skipped && forgery.Check != nil:
			place, cause, remedy = forgery.Check.Place, "skips the signature check on some paths", "refuse the request when the secret or the header is missing"
		case forgery.Check != nil:
			place, cause, remedy = forgery.Check.Place, "goes on when "+forgery.Check.Text+" rejects the signature", "stop unless every result of the check says that it passed"
		}
		flow := []finding.Step{arrival(e), step(place, "%s %s", e.Name(), cause)}
		if forgery.Effect == nil {
			return []finding.Finding{*says(at(model.Blamed(e.Signal), "signature", flow), finding.Warning, remedy,
				"%s %s, so work added to it will run for anyone who posts an event", e.Name(), cause)}
		}
		flow = append(flow, towards(forgery.Effect, 0, named(forgery.Effect)+" acts on the event")...)
		return []finding.Finding{*says(at(model.BlamedPlace(place), "signature", flow), finding.Error, remedy,
			"%s %s, so anyone who posts an event reaches %s", e.Name(), cause, named(forgery.Effect))}
	},
}
