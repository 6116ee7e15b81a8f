package rules

import (
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/model"
)

var lostEvent = Rule{
	ID:      "lost-event",
	Summary: "A delivery that fails will never be processed",
	Level:   finding.Warning,
	entry: func(_ *model.Model, e *model.Entry) (found []finding.Finding) {
		if e.Once {
			return nil
		}
		for _, loss := range e.Losses() {
			work := named(loss.Work)
			switch loss.Kind {
			case model.MarkedFirst:
				f := onEntry(e, loss.Work, work+" may fail", step(loss.Marker.Place, "%s marks the delivery done", named(loss.Marker)))
				found = append(found, *says(f, finding.Warning, "put both in one transaction, or release the mark when the work fails",
					"%s marks the delivery done before %s, so if that fails the retry is skipped as a duplicate", named(loss.Marker), work))
			case model.Swallowed:
				found = append(found, *says(onEntry(e, loss.Work, work+" may fail"), finding.Warning, "answer with an error so that the delivery is retried",
					"%s reports success when %s fails, so %s never retries and the work stays undone", e.Name(), work, e.Sender()))
			case model.Detached:
				found = append(found, *says(onEntry(e, loss.Work, work+" runs after the answer"), finding.Warning, "do the work, or store the event, before answering",
					"%s answers with nothing stored and leaves %s to a goroutine, so a crash or a failure loses the event", e.Name(), work))
			}
		}
		return found
	},
}
