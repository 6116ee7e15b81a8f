package rules

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
)

var unverifiedWebhook = Rule{
	ID:      "unverified-webhook",
	Summary: "A webhook's event is acted on without a checked signature",
	Level:   finding.Error,
	entry: func(m *discover.Model, e *delivery.Entry) []finding.Finding {
		if !e.IsWebhook() {
			return nil
		}
		forgery := forgeryOf(e)
		if forgery == nil || m.Open && e.Route == nil && forgery.check == nil {
			return nil // an importer may put it behind middleware
		}
		place, level := e.Signal.Place.Blamed(), finding.Error
		cause, remedy := "never checks "+e.SenderName()+"'s signature", "verify the signature first, and stop if it fails"
		switch {
		case e.Provider.Proof == catalog.ByCredentials && forgery.check == nil:
			cause, remedy = "never checks who sent the request", "give the webhook a password at "+e.SenderName()+", and refuse a request that lacks it"
		case isOnlyFetched(e.Provider) && forgery.check == nil:
			cause, remedy = "acts on more than the payment that it fetches from "+e.SenderName(), "take only the ID from the request, and all else from that payment"
		case forgery.skipped && forgery.check != nil:
			place = bypassOf(m.Program, forgery.check.Place, forgery.effect.Place)
			cause, remedy = "skips the signature check on some paths", "refuse the request when the secret or the header is missing"
		case forgery.check != nil && forgery.effect.Precedes(forgery.check) && !forgery.check.Place.Frame.Middleware:
			place, cause = forgery.check.Place.Blamed(), "checks the signature only after its work"
		case forgery.check != nil:
			if place = forgery.check.Place; !place.Frame.Middleware {
				place = place.Blamed()
			}
			cause, remedy = "goes on when "+forgery.check.Text+" rejects the signature", "stop unless every result of the check says that it passed"
		case awaitsVerifier(e):
			level = finding.Note
			cause, remedy = "is never built, and no verifier that fits it checks the signature", "give it one that does before it is served"
		case forgery.effect == nil:
			level = finding.Warning
		}
		if forgery.switched {
			level = finding.Warning
			cause, remedy = "accepts unsigned events once a switch is set", "remove the switch, and sign the events of tests and local runs with a test secret"
		}
		rated := levels{level, level}
		if level == finding.Error {
			rated.off = finding.Warning
		}
		f := located{at(place, "signature", slices.Concat([]finding.Step{arrival(e)}, callsTo(place, place.Blamed().Frame.Depth), []finding.Step{step(place, "%s %s", e.Name(), cause)})), e.IsPayment()}
		f.Entries = []finding.Entry{entryOf(e, cmp.Or(forgery.check, e.Signal).Place.Blamed())}
		if forgery.effect == nil {
			return []finding.Finding{rated.give(f, remedy, "the handler %s, so work added to it will run for anyone who posts an event", cause)}
		}
		f.Flow = append(f.Flow, towards(forgery.effect, forgery.effect.Place, 0, named(forgery.effect)+" acts on the event")...)
		return []finding.Finding{rated.give(f, remedy, "the handler %s, so anyone who posts an event reaches %s", cause, named(forgery.effect))}
	},
}
