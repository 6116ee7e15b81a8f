package rules

import (
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/sym"
)

var lostEvent = Rule{
	ID:      "lost-event",
	Summary: "A delivery that fails will never be processed",
	Level:   finding.Warning,
	entry: func(_ *discover.Model, e *delivery.Entry) (found []finding.Finding) {
		if e.Once {
			return nil
		}
		for _, l := range lossesOf(e) {
			rated := warnOnPath
			if l.isFollowUp {
				rated = onlyNote
			} else if l.addsToNumber {
				rated = alwaysWarning
			}
			found = append(found, wordLoss(e, l, rated))
		}
		return found
	},
}

func wordLoss(e *delivery.Entry, l loss, rated levels) finding.Finding {
	work := named(l.work)
	switch l.kind {
	case markedFirst:
		f := onEntry(e, l.work, l.at, work+" may fail", step(l.at, "%s marks the delivery done", named(l.marker)))
		f.Subject = subjectOf(l.marker)
		mark, failing := called(l.at, l.marker), called(e.SiteOf(l.work, l.work.Place), l.work)
		if failing == mark {
			failing = "another like it"
		}
		return rated.give(f, releaseOf(l), "once %s is stored a retry is skipped as a duplicate, so when %s fails after it, that work is never done", mark, failing)
	case markedAnyway:
		f := onEntry(e, l.work, l.at, work+" may fail", step(l.at, "%s marks the delivery done all the same", named(l.marker)))
		f.Subject = subjectOf(l.marker)
		return rated.give(f, "store the mark only when the work has succeeded",
			"%s is stored even when %s has failed, so the retry is skipped as a duplicate and that work is never done", called(l.at, l.marker), work)
	case releasedInVain:
		f := onEntry(e, l.marker, l.at, named(l.marker)+" is cancelled with the request", step(l.work.Place, "%s may fail because the request has ended", work))
		return rated.give(f, "release it with context.WithoutCancel",
			"%s releases the claim with the request's context, so when %s hangs up both the work and the release fail, and each retry is skipped as a duplicate", called(l.at, l.marker), e.SenderName())
	case takenForEmpty:
		return rated.give(onEntry(e, l.work, l.at, work+" may fail"), "check the list's error before you store its result, and return it",
			"when %s fails, it is taken for an empty list and %s sees success, so a default is stored and never corrected", work, e.SenderName())
	case uncommitted:
		return rated.give(onEntry(e, l.work, l.at, work+" is rolled back"), "commit it before you answer, and return the commit's error",
			"the transaction of %s is never committed and %s sees success, so the work is never kept", work, e.SenderName())
	case claimedWidely:
		f := onEntry(e, l.marker, l.at, named(l.marker)+" is taken by the first such event")
		return rated.give(f, "key it on the event's ID",
			"%s is keyed on nothing but a constant, the event's type, an amount or the customer, so later events that share it are dropped before %s", named(l.marker), work)
	case claimedIdly:
		f := onEntry(e, l.marker, l.at, named(l.marker)+" is taken by an event of any type")
		return rated.give(f, "claim only for the types that do work, or add the event's type to the key",
			"%s is keyed on the object's ID and an earlier event that does no work takes it, so the one that leads to %s is dropped as a duplicate", named(l.marker), work)
	case tooOld:
		return rated.give(onEntry(e, l.work, l.at, work+" is never reached by a late retry"), "remove the limit, since the signature's own time already stops a replay",
			"an event that is older than %s is turned away while %s retries for %dh under the event's first time, so after a longer outage the work is never done", span(l.limit), e.SenderName(), e.Provider.RetryHours)
	case doomed:
		return rated.give(onEntry(e, l.work, l.at, l.work.Text+" returns an error"), "give it what it needs, and return its error",
			"%s always fails here before it gets to its work, and %s sees success, so the work is never done", l.work.Text, e.SenderName())
	case detached:
		f := onEntry(e, l.work, l.at, work+" runs after the answer")
		f.Trace.IsOfLine, f.Trace.Shape = true, shapeOf([]string{"go"})
		return rated.give(f, "do the work, or store the event, before answering",
			"%s runs in a goroutine after an answer with nothing stored, so a crash or a failure loses the event", work)
	}
	remedy := "return the error, so that the delivery is retried"
	if l.repeats != nil {
		remedy = "give " + named(l.repeats) + " a key or a guard first, since a retry would repeat it, and only then return the error"
	}
	f := onEntry(e, l.work, l.at, work+" may fail")
	f.OnlyDropsError = l.repeats == nil
	if startsJob(l.work) {
		f.Starts = finding.Task{Queue: l.work.Text, Name: l.work.Job}
	}
	return rated.give(f, remedy,
		"when %s fails, the error is dropped and %s sees success, so the work is never done", called(l.at, l.work), e.SenderName())
}

// releaseOf advises how a mark can give way to a retry. Only writes to one database can share a transaction.
func releaseOf(l loss) string {
	remedy := "undo the mark when the work fails"
	if isRow := func(op *sym.Op) bool { return op.Access != nil && !op.Access.KeyValue }; isRow(l.marker) && isRow(l.work) {
		remedy = "put the mark and the work in one transaction"
	}
	if l.repeats != nil {
		remedy = "give " + named(l.repeats) + " a key or a guard of its own, and " + remedy
	}
	return remedy + ", and return the error"
}
