package model

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/trace"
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

func (e *Entry) findEffects() {
	type way struct{ from, to *ir.Instr }
	seen := map[way]int{}
	e.logs = e.logStatements()
	for _, op := range e.Ops {
		kind, ok := e.classify(op)
		if !ok || !e.isWork(op) || e.logs[statementOf(op)] && kind != Record {
			continue
		}
		blamed := Blamed(op)
		key := way{from: blamed.Instr, to: op.Place.Instr}
		if op.Adds && e.Provider != nil {
			// Sums matter most, so each branch of a dispatcher has its own judged.
			path := op.Place.Path()
			key.from = path[min(blamed.Frame.Depth+dispatchDepth, len(path)-1)].Instr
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
		harmful := effect.Kind.Repeatable() && (e.Provider != nil || effect.Kind != Post) && !e.IsSideTask(effect.Op) && (!e.crowded() || matters(effect.Op))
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
