package rules

import (
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
)

var jobDedupe = Rule{
	ID:      "job-dedupe",
	Summary: "A job or consumer sends mail, credits or provisions again when it is retried",
	Level:   finding.Warning,
	entry: func(_ *discover.Model, e *delivery.Entry) (found []finding.Finding) {
		if e.IsWebhook() || e.Once {
			return nil
		}
		if found = repeatedByJob(e, finding.Warning, isSeriousInJob); len(found) > 0 {
			return found
		}
		return repeatedByJob(e, finding.Note, func(*delivery.Effect) bool { return true })
	},
}

func repeatedByJob(e *delivery.Entry, level finding.Level, wanted func(*delivery.Effect) bool) (found []finding.Finding) {
	for _, effect := range e.Distinct(func(effect *delivery.Effect) bool { return effect.IsUnguarded() && wanted(effect) }) {
		remedy := "claim a stable ID with a unique insert in the work's transaction"
		if effect.Kind == delivery.Mail || effect.Kind == delivery.Post {
			remedy = "claim a stable ID with a unique insert first, or give the receiver an idempotency key"
		}
		found = append(found, *worded(onUnguarded(e, effect), level, remedy,
			"%s has no guard before it %s, so a retry by %s does so again", e.Name(), does(effect), e.SenderName()))
	}
	return found
}

// isSeriousInJob leaves out bookkeeping, and requests whose effect is not known.
func isSeriousInJob(effect *delivery.Effect) bool {
	return effect.Kind != delivery.Post && !effect.IsBookkeeping()
}
