package model

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/trace"
)

// crowdedDepth is how far below the handler failures and duplicates are tried in a crowded trace.
const crowdedDepth = 8

// crowded reports whether the trace is among the few that reach hundreds of operations.
func (a *analysis) crowded() bool { return len(a.Ops) > 200 }

// maxInstances is how many ways of reaching one operation from one line of a handler are judged in a crowded trace.
const maxInstances = 2

// dispatchDepth is how far below the handler the event's type is taken to be settled.
const dispatchDepth = 3

// shareGuards covers for sampling. Where one chain of calls reaches an effect
// twice, the guard that was followed once stands on the other way too.
func (e *Entry) shareGuards() {
	if !has(e.Trace, trace.Skipped) {
		return
	}
	sameLines := func(a, b trace.Place) bool { return a.Instr == b.Instr }
	for _, effect := range e.Effects {
		for _, other := range e.Effects {
			if effect.Guard == nil && other.Guard != nil && sameLines(effect.Place, other.Place) && slices.EqualFunc(effect.Place.Path(), other.Place.Path(), sameLines) {
				effect.Guard = other.Guard
			}
		}
	}
}

// sprawlingJob is the number of operations from which a job has many side tasks.
const sprawlingJob = 60

// IsSideTask reports whether an operation is one of many in a large job, and
// either does not matter much or comes after a call that sampling left out.
func (e *Entry) IsSideTask(op *trace.Op) bool {
	return e.Provider == nil && len(e.Ops) >= sprawlingJob && (!matters(op) || !e.isNear(op) || e.followsSkipped(op))
}

// matters reports whether an operation sends mail or moves value.
func matters(op *trace.Op) bool {
	return op.Kind == trace.Mail || op.Adds || op.Kind == trace.ProviderCall && op.Call.Class == catalog.Money ||
		isInsert(op) && slices.ContainsFunc(valuesOf(op), (*trace.Value).IsAmount)
}

// followsSkipped reports whether a call that was left out may hold a guard before an operation.
func (e *Entry) followsSkipped(op *trace.Op) bool {
	return slices.ContainsFunc(e.Ops[:op.Index], func(earlier *trace.Op) bool {
		return earlier.Kind == trace.Skipped && e.possible(nil, earlier.When, op.When)
	})
}

// isClear reports whether a guard is plainly there to stop a repeat. Among the
// hundreds of tests in a crowded trace, some stop one by accident.
func (e *Entry) isClear(guard *Guard, effect *trace.Op) bool {
	return !e.crowded() || !guard.guessed && e.isNear(guard.Test) && e.isNear(guard.Record) && e.isNear(effect)
}

func (e *Entry) isNear(op *trace.Op) bool {
	return op.Place.Frame.Depth <= Blamed(op).Frame.Depth+crowdedDepth
}
