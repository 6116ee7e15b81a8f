package rules

import (
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/model"
)

var jobDedupe = Rule{
	ID:      "job-dedupe",
	Summary: "A job or consumer sends mail, credits or provisions again when it is retried",
	Level:   finding.Warning,
	entry: func(_ *model.Model, e *model.Entry) (found []finding.Finding) {
		if e.Provider != nil || e.Once {
			return nil
		}
		report := func(level finding.Level, wanted func(*model.Effect) bool) {
			for _, effect := range e.Distinct(func(effect *model.Effect) bool {
				return effect.Kind.Repeatable() && wanted(effect) && effect.Guard == nil
			}) {
				remedy := "claim a stable ID with a unique insert in the work's transaction"
				if effect.Kind == model.Mail || effect.Kind == model.Post {
					remedy = "claim a stable ID with a unique insert first, or give the receiver an idempotency key"
				}
				found = append(found, *says(onEntry(e, effect.Op, does(effect)+" each time"), level, remedy,
					"%s has no guard before it %s, so a retry by %s does so again", e.Name(), does(effect), e.Sender()))
			}
		}
		minor := func(effect *model.Effect) bool { return effect.Kind == model.Post || e.IsSideTask(effect.Op) }
		if report(finding.Warning, func(effect *model.Effect) bool { return !minor(effect) }); len(found) == 0 {
			report(finding.Note, minor)
		}
		return found
	},
}
