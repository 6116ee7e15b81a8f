package rules

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

var racyDedupe = Rule{
	ID:      "racy-dedupe",
	Summary: "The only guard before an effect lets two concurrent deliveries through",
	Level:   finding.Warning,
	entry: func(_ *discover.Model, e *delivery.Entry) []finding.Finding {
		return races(e, "deliveries", weaklyGuarded(e, guard.Racy))
	},
	request: func(_ *discover.Model, e *delivery.Entry) []finding.Finding {
		lookups, isPayment := e.LookupsOfCallersKey(), e.IsPayment()
		isJudged := func(effect *delivery.Effect) bool {
			// Off the payment path the row itself stands for the other rows and messages, which have the same fix.
			isOwnFix := func(lookup *sym.Op) bool {
				return isPayment || effect.Kind == delivery.Increment || effect.IsInsert() && effect.Access.Table == lookup.Access.Table
			}
			guards := func(lookup *sym.Op) bool { return isOwnFix(lookup) && e.RunsWith(effect.Op, lookup) }
			return effect.Confirmation() != nil || slices.ContainsFunc(effect.SkippedBy(lookups), guards)
		}
		// The lookup of the key is what to mend, also where it finds the row only after some runs, and so is no guard.
		var found []finding.Finding
		isLoose := map[*delivery.Effect]bool{}
		for _, effect := range effectsThat(e, delivery.Kind.Repeatable, (*delivery.Effect).IsInsert) {
			if g := effect.LooseLookup(lookups); g != nil {
				found, isLoose[effect] = append(found, race(e, "requests", effect, g)), true
			}
		}
		others := weaklyGuardedAmong(e, guard.Racy, func(effect *delivery.Effect) bool { return !isLoose[effect] && isJudged(effect) })
		return slices.Concat(found, races(e, "requests", others), racesInMiddleware(e))
	},
}

// racesInMiddleware reports a lookup of the caller's key that lets two requests through to whatever handler follows.
func racesInMiddleware(e *delivery.Entry) []finding.Finding {
	for _, next := range e.OfKind(sym.Opaque) {
		if !next.PassesOn {
			continue
		}
		if g := e.Of(next); g != nil && g.Strength == guard.Racy && g.Test.IsRead() && e.IsByKeyHeader(g.Test) {
			cause, remedy := explainRace(g)
			f := onEntry(e, next, e.SiteOf(g.Test, g.Test.Place), "runs the handler in both")
			return []finding.Finding{alwaysWarning.give(f, remedy, "%s, so each of two concurrent requests with one key runs the handler", strings.Replace(cause, " before it", "", 1))}
		}
	}
	return nil
}

func races(e *delivery.Entry, runs string, effects []*delivery.Effect) (found []finding.Finding) {
	for _, effect := range effects {
		if effect.Kind != delivery.Insert || !e.Tables.ConflictsOnSameDay(effect.Op) {
			found = append(found, race(e, runs, effect, effect.Guard()))
		}
	}
	return found
}

func race(e *delivery.Entry, runs string, effect *delivery.Effect, g *guard.Guard) finding.Finding {
	cause, remedy := explainRace(g)
	f := onEffect(e, effect, effect.Place, does(effect)+" in both", step(e.SiteOf(g.Test, g.Test.Place), "two %s both pass %s", runs, named(g.Test)))
	return ofRare(e, effect).give(f, remedy, "%s, so each of two concurrent %s %s", cause, runs, does(effect))
}

func explainRace(g *guard.Guard) (cause, remedy string) {
	unlocked := named(g.Test) + " before it takes no lock"
	switch {
	case g.Flaw == guard.IgnoredLock:
		return "the lock option on " + named(g.Test) + " is one that this version of the library ignores", "lock the row with a locking clause"
	case g.Flaw == guard.NotUnique:
		return "no unique key stands behind " + named(g.Record), "add " + indexFor(g) + ", and skip the work when the insert conflicts"
	case g.Flaw == guard.Untested:
		return "the conflict of " + named(g.Record) + " is not tested", "skip the work when the insert adds no row"
	case g.Flaw == guard.AbsentRow:
		return named(g.Test) + " locks a row that is not there yet, which locks nothing", "run " + named(g.Record) + " first, with " + indexFor(g) + ", and stop when it conflicts"
	case g.Flaw == guard.Apart:
		return "the work commits outside the transaction of " + named(g.Record) + ", which may still roll back", "run the work in that transaction"
	case g.Flaw == guard.FailsOpen:
		return "the work goes on when " + named(g.Test) + " fails", "answer with an error when the check fails"
	case g.Record.Access == nil:
		return unlocked, "hold a lock from the lookup until the call has returned"
	case g.Record.Access.KeyValue:
		return unlocked, "set the key only if it is absent, before the work, and delete it if the work fails"
	case g.AddsRow():
		return unlocked, "run " + named(g.Record) + " first, in the work's transaction, with " + indexFor(g) + ", and stop when it conflicts"
	}
	return unlocked, "make " + named(g.Record) + " conditional on the old state, run it first in the work's transaction, and stop when it changes no row"
}

// indexFor names the index under which a record refuses what its lookup would find.
func indexFor(g *guard.Guard) string {
	var columns []string
	for _, c := range g.Test.Access.Where {
		if c.Operator == sqltext.Equal && !c.Loose && c.Column != "" && !slices.Contains(columns, c.Column) {
			columns = append(columns, c.Column)
		}
	}
	if len(columns) == 0 {
		return "a unique index on what the lookup matches"
	}
	return "a unique index on " + g.Test.Access.Table + " (" + strings.Join(columns, ", ") + ")"
}
