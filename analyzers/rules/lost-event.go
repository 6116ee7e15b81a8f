package rules

import (
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
)

var lostEvent = Rule{
	ID:      "lost-event",
	Summary: "A delivery that fails will never be processed",
	Level:   finding.Warning,
	entry: func(_ *discover.Model, e *delivery.Entry) (found []finding.Finding) {
		if e.Once {
			return nil
		}
		for _, loss := range lossesOf(e) {
			work := named(loss.work)
			switch loss.kind {
			case markedFirst:
				f := onEntry(e, loss.work, work+" may fail", step(loss.marker.Place, "%s marks the delivery done", named(loss.marker)))
				found = append(found, *worded(f, finding.Warning, "put both in one transaction, or release the mark when the work fails",
					"%s marks the delivery done before %s, so if that fails the retry is skipped as a duplicate", named(loss.marker), work))
			case swallowed:
				found = append(found, *worded(onEntry(e, loss.work, work+" may fail"), finding.Warning, "answer with an error so that the delivery is retried",
					"%s reports success when %s fails, so %s never retries and the work stays undone", e.Name(), work, e.SenderName()))
			case detached:
				found = append(found, *worded(onEntry(e, loss.work, work+" runs after the answer"), finding.Warning, "do the work, or store the event, before answering",
					"%s answers with nothing stored and leaves %s to a goroutine, so a crash or a failure loses the event", e.Name(), work))
			}
		}
		return found
	},
}
