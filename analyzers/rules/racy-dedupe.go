package rules

import (
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/guard"
)

var racyDedupe = Rule{
	ID:      "racy-dedupe",
	Summary: "The only guard before an effect lets two concurrent deliveries through",
	Level:   finding.Warning,
	entry: func(_ *discover.Model, e *delivery.Entry) (found []finding.Finding) {
		for _, effect := range weaklyGuarded(e, guard.Racy) {
			g := effect.Guard()
			cause, remedy := named(g.Test)+" takes no lock", "claim the work with a conditional update or a unique insert, and test its row count"
			switch g.Flaw {
			case guard.IgnoredLock:
				cause, remedy = "the lock option on "+named(g.Test)+" is one that this version of the library ignores", "lock the row with a locking clause"
			case guard.NotUnique:
				cause, remedy = "no unique key stands behind "+named(g.Record), "add a unique index and test the insert's conflict"
			case guard.Untested:
				cause, remedy = "the conflict of "+named(g.Record)+" is not tested", "skip the work when the insert adds no row"
			case guard.FailsOpen:
				cause, remedy = "the work goes on when "+named(g.Test)+" fails", "answer with an error when the check fails"
			}
			f := onEntry(e, effect.Op, does(effect)+" in both", step(g.Test.Place, "two deliveries both pass %s", named(g.Test)))
			found = append(found, *worded(f, finding.Warning, remedy, "%s, so each of two concurrent deliveries to %s %s", cause, e.Name(), does(effect)))
		}
		return found
	},
}
