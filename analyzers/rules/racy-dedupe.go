package rules

import (
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/model"
)

var racyDedupe = Rule{
	ID:      "racy-dedupe",
	Summary: "The only guard before an effect lets two concurrent deliveries through",
	Level:   finding.Warning,
	entry: func(_ *model.Model, e *model.Entry) (found []finding.Finding) {
		for _, effect := range e.WeaklyGuarded(model.Racy) {
			guard := effect.Guard
			cause, remedy := named(guard.Test)+" takes no lock", "claim the work with a conditional update or a unique insert, and test its row count"
			switch guard.Flaw {
			case model.IgnoredLock:
				cause, remedy = "the lock option on "+named(guard.Test)+" is one that this version of the library ignores", "lock the row with a locking clause"
			case model.NotUnique:
				cause, remedy = "no unique key stands behind "+named(guard.Record), "add a unique index and test the insert's conflict"
			case model.Untested:
				cause, remedy = "the conflict of "+named(guard.Record)+" is not tested", "skip the work when the insert adds no row"
			case model.FailsOpen:
				cause, remedy = "the work goes on when "+named(guard.Test)+" fails", "answer with an error when the check fails"
			}
			f := onEntry(e, effect.Op, does(effect)+" in both", step(guard.Test.Place, "two deliveries both pass %s", named(guard.Test)))
			found = append(found, *says(f, finding.Warning, remedy, "%s, so each of two concurrent deliveries to %s %s", cause, e.Name(), does(effect)))
		}
		return found
	},
}
