package model

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sqltext"
	"github.com/idemlint/idemlint/passes/summary"
	"github.com/idemlint/idemlint/passes/trace"
)

// EffectKind says what a repeat of an effect does.
type EffectKind int

// The kinds. Those from Increment on are repeatable.
const (
	Safe        EffectKind = iota // nothing more
	Record                        // it only records the delivery
	Provider                      // a provider's call, which the call rules judge
	HandOff                       // a publish with no unique ID
	Opaque                        // work that cannot be seen
	MaybeInsert                   // a plain insert, with no schema in sight
	Increment
	Insert
	Mail
	Post
)

// Repeatable reports whether the code shows that a repeat does harm.
func (k EffectKind) Repeatable() bool { return k >= Increment }

// Effect is something that an entry changes or sends.
type Effect struct {
	*trace.Op
	Kind EffectKind
	// Guard is the strongest one before it. It is not looked for where a repeat is safe.
	Guard *Guard
}

// maxInstances is how many ways of reaching one operation from one line of a handler are judged in a crowded trace.
const maxInstances = 2

// dispatchDepth is how far below the handler the event's type is taken to be settled.
const dispatchDepth = 3

func (e *Entry) findEffects() {
	type way struct{ from, to *summary.Instr }
	seen := map[way]int{}
	e.logs = e.logStatements()
	for _, op := range e.Ops {
		kind, ok := e.classify(op)
		if !ok || !e.isWork(op) || e.logs[statementOf(op)] && kind != Record {
			continue
		}
		key := way{from: Blamed(op).Instr, to: op.Place.Instr}
		if op.Adds && e.Provider != nil {
			// Sums matter most, so each branch of a dispatcher has its own judged.
			path := op.Place.Path()
			key.from = path[min(Blamed(op).Frame.Depth+dispatchDepth, len(path)-1)].Instr
		}
		if e.crowded() && seen[key] >= maxInstances || !e.possible(nil, e.lasting(op), e.received) && !e.Possible(e.And(op.When, e.received), nil) {
			continue
		}
		seen[key]++
		effect := &Effect{Op: op, Kind: kind}
		// What only a failure reaches, such as an alert, is no effect of the delivery.
		if kind > Provider && (!e.possible(nil, e.lasting(op), e.received) || e.acknowledgedBefore(op)) {
			effect.Kind = Safe
		}
		if effect.Kind.Repeatable() || effect.Kind > Provider && (e.Provider != nil || !e.crowded()) {
			effect.Guard = e.guardOf(op)
		}
		e.Effects = append(e.Effects, effect)
	}
	e.shareGuards()
}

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
// sends no mail and moves no value. Nothing tells whether the job is there for it.
func (e *Entry) IsSideTask(op *trace.Op) bool {
	if e.Provider != nil || len(e.Ops) < sprawlingJob {
		return false
	}
	matters := op.Kind == trace.Mail || op.Adds || op.Kind == trace.ProviderCall && op.Call.Class == catalog.Money ||
		isWrite(op) && op.Access.Verb == sqltext.Insert && slices.ContainsFunc(valuesOf(op), (*trace.Value).IsAmount)
	return !matters || !e.isNear(op)
}

// statement is one table as one instruction writes to it.
type statement struct {
	instr *summary.Instr
	table string
}

func statementOf(op *trace.Op) statement {
	if op.Access == nil {
		return statement{}
	}
	return statement{op.Place.Instr, op.Access.Table}
}

// logStatements finds the inserts that some line runs only to report a failure. They keep a log.
func (e *Entry) logStatements() map[statement]bool {
	type use struct {
		statement
		from *summary.Instr
	}
	logs := map[statement]bool{}
	onFailureOnly := map[use]bool{}
	for _, op := range e.Ops {
		if isWrite(op) && op.Access.Verb == sqltext.Insert && !op.Access.Keyed {
			if logs[statementOf(op)] = logs[statementOf(op)] || e.isRemark(op); logs[statementOf(op)] {
				continue
			}
			key := use{statementOf(op), Blamed(op).Instr}
			if only, seen := onFailureOnly[key]; e.possible(nil, op.When) {
				onFailureOnly[key] = false
			} else if only || !seen && e.Possible(op.When, nil) {
				onFailureOnly[key] = true
			}
		}
	}
	for key, only := range onFailureOnly {
		logs[key.statement] = logs[key.statement] || only
	}
	return logs
}

// logCallers is how many functions share a best-effort insert before it counts as their log.
const logCallers = 4

// isRemark recognises a log line: its failure changes nothing, and it is either
// a sentence with no amount or written from all over the program.
func (e *Entry) isRemark(op *trace.Op) bool {
	values := valuesOf(op)
	isSentence := slices.ContainsFunc(values, func(v *trace.Value) bool { return strings.Contains(strings.TrimSpace(v.Pattern()), " ") }) &&
		!slices.ContainsFunc(values, (*trace.Value).IsAmount)
	writer := op.Place.Frame
	for writer.Func.Generated() && writer.Depth > 0 {
		writer = writer.Caller.Frame
	}
	return len(writer.Func.Results) == 0 && writer.Func != e.Root && (isSentence || len(e.model.Callers(writer.Func)) >= logCallers) && !e.possible(op, op.When, e.Refused)
}

// acknowledgedBefore reports whether a message is always acknowledged before an
// operation, which then runs at most once.
func (e *Entry) acknowledgedBefore(op *trace.Op) bool {
	return e.Queue != "" && slices.ContainsFunc(e.Ops[:op.Index], func(ack *trace.Op) bool { return ack.Kind == trace.Answer && !e.possible(nil, op.When, ack.When.Not()) })
}

// isWork leaves out what routers and other middleware do around the delivery.
func (e *Entry) isWork(op *trace.Op) bool {
	if e.Signal == nil {
		return true
	}
	if op.Index < e.Signal.Index {
		return false
	}
	return !op.Place.Frame.Middleware || e.serverOf(op) == e.serverOf(e.Signal)
}

// serverOf is the innermost frame around an operation that serves the request with no result but an error.
func (e *Entry) serverOf(op *trace.Op) *trace.Frame {
	for _, p := range slices.Backward(op.Place.Path()) {
		if e.model.takesRequest(p.Frame.Func) && !returnsData(p.Frame.Func) {
			return p.Frame
		}
	}
	return nil
}

func hasStableKey(op *trace.Op) bool { return op.NoKey != logic.True && !isFresh(op.Key) }

func (e *Entry) classify(op *trace.Op) (kind EffectKind, isEffect bool) {
	switch op.Kind {
	case trace.ProviderCall:
		return Provider, op.Call.Class != catalog.Reads
	case trace.Mail:
		if hasStableKey(op) {
			return Safe, true
		}
		return Mail, true
	case trace.Post:
		if hasStableKey(op) || op.Call != nil && op.Call.Class != catalog.Duplicate {
			return Safe, op.Call == nil || op.Call.Class != catalog.Reads
		}
		return Post, true
	case trace.Publish:
		if hasStableKey(op) || op.InMemory {
			return Safe, true
		}
		return HandOff, true
	case trace.Opaque, trace.Unreadable:
		return Opaque, true
	case trace.Skipped:
		return Opaque, op.Adds && e.Provider != nil
	case trace.StoreAccess:
		return e.classifyAccess(op)
	}
	return Safe, false
}

func (e *Entry) classifyAccess(op *trace.Op) (kind EffectKind, isEffect bool) {
	a := op.Access
	switch {
	case a.Verb == sqltext.Select || e.inCache(op):
		return Safe, false
	case a.Verb == sqltext.Update && isAdditive(a.Set) && !guardsItself(a) && !countsRevisions(a):
		return Increment, true
	case a.Verb != sqltext.Insert:
		return Safe, true
	case a.Keyed && isAdditive(a.ConflictSet) && (isFresh(a.Set[0].Value) || dataOf(op)&^(trace.FromParam|trace.FromGlobal|trace.FromUnknown) == 0):
		return Safe, false // a count of calls, or one for each span of time, is a metric
	case isAdditive(a.ConflictSet) && !guardsItself(a) && !recordsOnly(a):
		return Increment, true
	case recordsOnly(a):
		return Record, true
	}
	switch e.model.uniquenessOf(op) {
	case notUnique:
		if !op.InMemory && !a.Keyed {
			return Insert, true
		}
	case unknownKeys:
		return MaybeInsert, true
	}
	return Safe, true
}

// Distinct keeps, of effects that one run can reach together, the first: they
// lack the same guard, which is one defect.
func (e *Entry) Distinct(wanted func(*Effect) bool) (kept []*Effect) {
	for _, effect := range e.Effects {
		if wanted(effect) && !slices.ContainsFunc(kept, func(k *Effect) bool { return e.possible(nil, k.When, effect.When) }) {
			kept = append(kept, effect)
		}
	}
	return kept
}

// WeaklyGuarded lists the repeatable effects whose best guard has a strength, one for each guard.
func (e *Entry) WeaklyGuarded(strength Strength) (kept []*Effect) {
	for _, effect := range e.Effects {
		harmful := effect.Kind.Repeatable() && (e.Provider != nil || effect.Kind != Post) && !e.IsSideTask(effect.Op)
		if guard := effect.Guard; !e.Once && harmful && guard != nil && guard.Strength == strength && e.isClear(guard, effect.Op) && !e.unguardedBeside(effect) &&
			!slices.ContainsFunc(kept, func(k *Effect) bool { return k.Guard.Test == guard.Test || e.possible(nil, k.When, effect.When) }) {
			kept = append(kept, effect)
		}
	}
	return kept
}

// GuardOf returns the guard before any effect, safe ones included.
func (e *Entry) GuardOf(effect *Effect) *Guard { return e.guardOf(effect.Op) }

// Guarded reports whether the entry has a guard at all, or only hands the event to an inbox or a queue that dedupes.
func (e *Entry) Guarded() bool {
	return slices.ContainsFunc(e.Effects, func(effect *Effect) bool {
		dedupes := (effect.Kind == Record || effect.Op.Kind == trace.Publish) && effect.Exists != logic.False && !e.never[effect.Exists]
		return effect.Guard != nil || dedupes || !e.crowded() && e.guardOf(effect.Op) != nil
	})
}

// StoresWork reports whether the effect writes more than a record of the delivery to a store.
func (e *Effect) StoresWork() bool { return isWrite(e.Op) && e.Kind != Record && !isCache(e.Op) }

// unguardedBeside reports whether the same line also reaches a like effect with
// no guard at all, which is then the defect to report.
func (e *Entry) unguardedBeside(effect *Effect) bool {
	return slices.ContainsFunc(e.Effects, func(other *Effect) bool {
		return other.Kind.Repeatable() && other.Guard == nil && Blamed(other.Op) == Blamed(effect.Op) && statementOf(other.Op).table == statementOf(effect.Op).table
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
