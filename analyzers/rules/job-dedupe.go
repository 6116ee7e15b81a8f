package rules

import (
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
)

var jobDedupe = Rule{
	ID:      "job-dedupe",
	Summary: "A job or consumer sends mail, credits or provisions again when it is retried",
	Level:   finding.Error,
	entry: func(_ *discover.Model, e *delivery.Entry) []finding.Finding {
		if e.IsWebhook() || e.Once {
			return nil
		}
		return repeated(e, "each retry by "+e.SenderName())
	},
}
