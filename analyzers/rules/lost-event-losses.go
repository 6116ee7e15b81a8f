package rules

import (
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// lossKind says how a delivery is lost.
type lossKind int

const (
	markedFirst    lossKind = iota // it is marked done before work that can fail
	swallowed                      // a failure is answered with a 2xx
	detached                       // the work runs after the answer
	markedAnyway                   // it is marked done after work that failed
	releasedInVain                 // its mark is released with the context whose end failed the work
	takenForEmpty                  // a list that failed is taken for an empty one
	doomed                         // its work fails every time
	uncommitted                    // its transaction is never committed
	claimedWidely                  // its claim is keyed on what other events share
	claimedIdly                    // an event that does no work takes its claim
	tooOld                         // a limit on its age turns its retries away
)

// loss is a failure after which a delivery is never processed.
type loss struct {
	kind lossKind
	// work is what fails, and marker what says that it is done.
	work, marker *sym.Op
	// at is the line that has to change: the mark, the call whose error is dropped, or the go statement.
	at sym.Place
	// repeats is an effect, at or before the failure, that a retry would have again.
	repeats *sym.Op
	// limit is the age past which an event is turned away.
	limit time.Duration
	// addsToNumber means that the lost work is an increment.
	addsToNumber bool
	// isFollowUp means that the code treats it as best effort, and may well.
	isFollowUp bool
}

type lossSearch struct {
	*delivery.Entry
	// work lists the effects that change a store or a provider.
	work   []*delivery.Effect
	workOf map[*sym.Op]*delivery.Effect
	losses []loss
	// reported holds the lines that have a loss, each for one of the handler's own calls.
	reported *defects
	// tried holds the pairs of an operation and such a line that were looked at. A trace may have many copies of each.
	tried *defects
	// accepted is the condition under which the answer is a 2xx, whichever attempt it is.
	accepted logic.Lit
}

// lossesOf lists the ways in which an entry loses a delivery.
func lossesOf(e *delivery.Entry) []loss {
	s := &lossSearch{Entry: e, workOf: map[*sym.Op]*delivery.Effect{}, reported: newDefects(e), tried: newDefects(e)}
	s.accepted = e.And(e.OnEveryAttempt(e.Accepted), e.HearsAnswer)
	for _, effect := range e.Effects {
		if isStoredWork(effect) && !e.SeedsDefaults(effect.Op) {
			s.work, s.workOf[effect.Op] = append(s.work, effect), effect
		}
	}
	s.findWideClaims()
	s.findAgeLimits()
	for _, effect := range s.work {
		s.findUncommitted(effect)
		s.findDetached(effect)
		s.findMarkedFirst(effect)
		s.findMarkedAnyway(effect)
	}
	// A write names a loss better than a read does, and as long as reads come and go.
	for _, effect := range s.work {
		s.findSwallowed(effect.Op)
	}
	for _, op := range e.Ops {
		if s.workOf[op] == nil {
			s.findSwallowed(op)
		}
	}
	for _, effect := range e.Effects {
		s.findSwallowedForward(effect)
	}
	for _, op := range e.OfKind(sym.Doomed) {
		s.findDoomed(op)
	}
	return s.losses
}

func (s *lossSearch) isNew(line sym.Place, op *sym.Op) bool {
	return !s.reported.covers(defect{line: line.Instr, branch: s.BranchOf(op).Instr}, op)
}

func (s *lossSearch) pairOf(line sym.Place, op *sym.Op) defect {
	return defect{line: line.Instr, branch: s.BranchOf(op).Instr, other: s.SiteOf(op, op.Place).Instr}
}

// isUntried reports whether a line has no loss yet, and an operation was not tried against it before.
func (s *lossSearch) isUntried(line sym.Place, op *sym.Op) bool {
	return s.isNew(line, op) && !s.tried.covers(s.pairOf(line, op), op)
}

// isFirstTry is isUntried, and notes the try.
func (s *lossSearch) isFirstTry(line sym.Place, op *sym.Op) bool {
	if !s.isUntried(line, op) {
		return false
	}
	s.tried.cover(s.pairOf(line, op), op)
	return true
}

func (s *lossSearch) add(l loss) {
	if !l.isFollowUp { // the same line may still lose something that matters
		s.reported.cover(defect{line: l.at.Instr, branch: s.BranchOf(l.work).Instr}, l.work)
	}
	lost := s.workOf[l.work]
	l.addsToNumber, l.repeats = lost != nil && lost.Kind == delivery.Increment && !lost.IsBookkeeping(), s.repeatedByRetry(l)
	s.losses = append(s.losses, l)
}

func (s *lossSearch) findDetached(effect *delivery.Effect) {
	if !effect.Async {
		return
	}
	path := effect.Place.Path()
	line := effect.Place.Blamed()
	if i := slices.IndexFunc(path, func(p sym.Place) bool { return p.Instr.Flags&ir.Go != 0 && !p.Frame.Middleware }); i >= 0 {
		line = path[i]
	}
	if s.isNew(line, effect.Op) && !effect.IsSideTask() && s.isDetached(effect) && !effect.IsBookkeeping() {
		s.add(loss{kind: detached, work: effect.Op, at: line})
	}
}

// repeatedByRetry returns work that is done by the time of a failure, and that a retry would do again. A
// provider's call that fails may have been carried out all the same.
func (s *lossSearch) repeatedByRetry(l loss) *sym.Op {
	for _, effect := range s.Effects {
		if effect.Op != l.work && !effect.MayPrecede(l.work) || s.ShareTransaction(effect.Op, l.work) {
			continue
		}
		paysAgain := effect.Kind == delivery.Provider && effect.Request.Class == catalog.Money && (effect.NoKey == logic.True || effect.Key.IsFresh())
		addsAgain := effect.Op != l.work && l.marker == nil && effect.Kind.Repeatable()
		if (paysAgain || addsAgain) && s.RunsWith(l.work, effect.Op) && (paysAgain || effect.IsUnguarded() && !effect.IsBookkeeping()) {
			return effect.Op
		}
	}
	return nil
}

func isStoredWork(e *delivery.Effect) bool {
	changesState := e.Op.Kind == sym.StoreAccess || e.Op.Kind == sym.Publish || e.Op.Kind == sym.ProviderCall
	return changesState && !e.InMemory && (e.Kind != delivery.Increment || !e.IsBookkeeping())
}

// movesValue reports whether an effect is work that nobody would call best effort.
func movesValue(e *delivery.Effect) bool {
	return e.Kind == delivery.Increment && !e.Access.Keyed && e.IsOrdinary() || e.Kind == delivery.Provider && e.Request.Class == catalog.Money
}

// doneBesides is the condition under which some work other than one operation and its marker is stored.
func (s *lossSearch) doneBesides(except, marker *sym.Op) logic.Lit {
	var done []logic.Lit
	for _, effect := range s.Effects {
		if effect.Op == except || effect.Op == marker || s.Excludes(except.WhenFirst, effect.When) {
			continue
		}
		// The work of a job may be the message or request that it sends.
		sends := effect.Op.Kind == sym.Post || effect.Op.Kind == sym.Mail || effect.Kind == delivery.Opaque
		sharesFate := s.ShareTransaction(effect.Op, except) && s.Committed(except) == logic.False
		if sends && !s.IsWebhook() && effect.MayPrecede(except) {
			done = append(done, effect.When)
		} else if isStoredWork(effect) && !effect.Async && !sharesFate && !guard.MayBeCache(effect.Op) && !s.isOnlyMark(effect) {
			done = append(done, s.Lasting(effect.Op))
		}
	}
	return s.Any(done...)
}

// isOnlyMark recognises a lock, or a record of the delivery from which nothing could do its work later.
func (s *lossSearch) isOnlyMark(effect *delivery.Effect) bool {
	isLock := effect.IsWrite() && effect.Access.KeyValue && effect.Kind != delivery.Increment && effect.Access.Conflict == sqltext.Ignore
	logsError := effect.Origins()&sym.FromError != 0 && s.isOnlyLog(effect)
	return isLock || logsError || s.closesClaimOfEvent(effect.Op) || effect.Kind == delivery.Record && !s.holdsBody(effect.Op)
}

// isOnlyLog recognises a row that nothing acts on, and that does not hold the event.
func (s *lossSearch) isOnlyLog(effect *delivery.Effect) bool {
	return effect.IsUnreadRow() && !slices.ContainsFunc(effect.Data(), s.isWholeBody)
}

func (s *lossSearch) isDetached(effect *delivery.Effect) bool {
	isWork := isStoredWork(effect) && !guard.MayBeCache(effect.Op) || effect.Op.Kind == sym.Publish
	waits := func(op *sym.Op) bool { return !op.Async && effect.MayPrecede(op) }
	// A goroutine that acknowledges the message itself is waited for.
	acknowledges := func(op *sym.Op) bool { return op.Async && !s.IsWebhook() && effect.MayPrecede(op) }
	if !isWork || s.Signal != nil && s.Signal.Async || slices.ContainsFunc(s.OfKind(sym.Wait), waits) || slices.ContainsFunc(s.OfKind(sym.Answer), acknowledges) {
		return false
	}
	// A statement that elsewhere only follows the work, and here takes nothing from the event, is a log.
	followsWork := func(same *delivery.Effect) bool { return same.Place.Instr == effect.Place.Instr && same.IsSideTask() }
	isLog := effect.Origins()&sym.FromEvent == 0 && slices.ContainsFunc(s.Effects, followsWork) || s.isLoggedBesideWork(effect)
	return !isLog && s.Normally(effect.WhenFirst, s.Accepted, s.doneBesides(effect.Op, nil).Not())
}

// isLoggedBesideWork recognises a row that nothing acts on, in a run that also waits for work of its own.
func (s *lossSearch) isLoggedBesideWork(row *delivery.Effect) bool {
	isAwaited := func(w *delivery.Effect) bool { return !w.Async && w.StoresWork() && s.RunsWith(row.Op, w.Op) }
	return row.IsInsert() && slices.ContainsFunc(s.work, isAwaited) && row.IsUnreadRow()
}

// hasFallback recognises a provider's call without whose answer the delivery still does what comes next.
func (s *lossSearch) hasFallback(effect *delivery.Effect) bool {
	isAnswer := func(v *sym.Value) bool { return v.Source != nil && v.Source.Op == effect.Op }
	return effect.Kind == delivery.Provider && slices.ContainsFunc(s.Effects, func(next *delivery.Effect) bool {
		// Of what a message holds, a trace keeps only the origins.
		usesAnswer := next.Origins()&sym.FromProvider != 0 && (next.Access == nil || sym.Derive(next.Data()...).Contains(sym.FromProvider, isAnswer))
		return effect.Precedes(next.Op) && usesAnswer && s.IfFails(effect.Op, effect.WhenFirst, next.When)
	})
}

func (s *lossSearch) holdsBody(op *sym.Op) bool {
	return slices.ContainsFunc(op.Data(), func(v *sym.Value) bool {
		return v.From(sym.FromPayload) || s.isWholeBody(v) || v.Unboxed().Kind == sym.Derived && v.From(sym.FromEvent)
	})
}

// isWholeBody recognises the request's own bytes, or others that may be the event encoded again.
func (s *lossSearch) isWholeBody(v *sym.Value) bool {
	v = v.Unboxed()
	return v.From(sym.FromRequest) && !v.From(sym.FromEvent) || s.Program.Underlying(v.Type) == ir.BytesType
}

// inBatch reports whether an operation is one item of a job that works through
// stored rows. The row stays there for the next run.
func (s *lossSearch) inBatch(op *sym.Op) bool {
	if s.IsWebhook() || op.Loop == nil || op.Loop.Outer == nil && (s.Signal != nil || op.Loop.Helper) {
		return false
	}
	return op.Kind == sym.Begin || op.Kind == sym.Commit || op.Origins()&sym.FromStore != 0 || op.Origins()&sym.FromDelivery == 0
}
