package rules

import (
	"slices"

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
	markedFirst  lossKind = iota // it is marked done before work that can fail
	swallowed                    // a failure is answered with a 2xx
	detached                     // the work runs after the answer
	markedAnyway                 // it is marked done after work that failed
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
	// isFollowUp means that the code treats it as best effort, and may well.
	addsToNumber, isFollowUp bool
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
	s.accepted = e.OnEveryAttempt(e.Accepted)
	for _, effect := range e.Effects {
		if isStoredWork(effect) {
			s.work, s.workOf[effect.Op] = append(s.work, effect), effect
		}
	}
	for _, effect := range s.work {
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
	return s.losses
}

func (s *lossSearch) isNew(line sym.Place, op *sym.Op) bool {
	return !s.reported.covers(defect{line: line.Instr, branch: op.Place.Blamed().Instr}, op)
}

func (s *lossSearch) pairOf(line sym.Place, op *sym.Op) defect {
	return defect{line: line.Instr, branch: op.Place.Blamed().Instr, other: s.SiteOf(op, op.Place).Instr}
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
		s.reported.cover(defect{line: l.at.Instr, branch: l.work.Place.Blamed().Instr}, l.work)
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

func (s *lossSearch) findMarkedFirst(effect *delivery.Effect) {
	isNewMark := func(record *sym.Op) bool { return s.isNew(s.SiteOf(record, record.Place), effect.Op) }
	isUntried := func(record *sym.Op) bool { return s.isFirstTry(s.SiteOf(record, record.Place), effect.Op) }
	if g := s.markBefore(effect, isUntried); g != nil && isNewMark(g.Record) && s.isLostBehind(effect, g) && !effect.IsBookkeeping() {
		s.add(loss{kind: markedFirst, work: effect.Op, marker: g.Record, at: s.SiteOf(g.Record, g.Record.Place)})
	}
}

// findMarkedAnyway looks for a mark that is also stored when the work before it has failed, and the delivery with it.
func (s *lossSearch) findMarkedAnyway(effect *delivery.Effect) {
	if effect.Kind == delivery.Record || effect.Fails == logic.False || effect.Async || guard.MayBeCache(effect.Op) || s.inBatch(effect.Op) {
		return
	}
	marksFailure := func(record *sym.Op) bool {
		isLater := record.IsInsert() && effect.Precedes(record) && !s.ShareTransaction(record, effect.Op)
		return isLater && s.isFirstTry(s.SiteOf(record, record.Place), effect.Op) && s.IfFails(effect.Op, effect.WhenFirst, s.Lasting(record), s.Refused)
	}
	if !s.AnyRecordBefore(effect.Op, marksFailure) {
		return
	}
	g := s.OfFirstWay(effect.Op)
	if g == nil || g.Record == nil || !g.IsCertain() || !effect.Precedes(g.Record) || !findsAnyOutcome(g) || effect.IsBookkeeping() {
		return
	}
	line := s.SiteOf(g.Record, g.Record.Place)
	if s.isNew(line, effect.Op) && s.IfFails(effect.Op, effect.WhenFirst, s.Lasting(g.Record), s.Refused, s.releasedAfter(g.Record, g).Not()) {
		s.add(loss{kind: markedAnyway, work: effect.Op, marker: g.Record, at: line})
	}
}

// findsAnyOutcome reports whether a lookup finds its record by the delivery alone, whatever that says of the run.
func findsAnyOutcome(g *guard.Guard) bool {
	isByOutcome := func(c sym.Condition) bool { return sym.OriginsOf(c.Values...)&sym.FromDelivery == 0 }
	return g.Test.IsRead() && g.Repeat == g.Test.Exists && !g.Test.Access.WhereMore && !slices.ContainsFunc(g.Test.Access.Where, isByOutcome)
}

func (s *lossSearch) findSwallowed(op *sym.Op) {
	if !s.canLose(op) || s.PlainlyFails(op) {
		return
	}
	line, effect := s.DroppedAt(op), s.workOf[op]
	if s.isUntried(line, op) && s.IfFails(op, s.acceptedAfter(op)) && s.isFirstTry(line, op) && s.swallows(op) && (effect == nil || !effect.IsBookkeeping() && !s.isBehindReportedMark(effect)) {
		s.add(loss{kind: swallowed, work: op, at: line, isFollowUp: effect != nil && effect.IsFollowUp()})
	}
}

// isBehindReportedMark recognises work that no retry would reach. The mark's finding says to return its error too.
func (s *lossSearch) isBehindReportedMark(effect *delivery.Effect) bool {
	isReported := func(record *sym.Op) bool { return !s.isNew(s.SiteOf(record, record.Place), effect.Op) }
	g := s.markBefore(effect, isReported)
	return g != nil && isReported(g.Record)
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
	return isLock || effect.Kind == delivery.Record && !s.holdsBody(effect.Op)
}

func (s *lossSearch) isDetached(effect *delivery.Effect) bool {
	isWork := isStoredWork(effect) && !guard.MayBeCache(effect.Op) || effect.Op.Kind == sym.Publish
	waits := func(op *sym.Op) bool { return !op.Async && effect.MayPrecede(op) }
	// A goroutine that acknowledges the message itself is waited for.
	acknowledges := func(op *sym.Op) bool { return op.Async && !s.IsWebhook() && effect.MayPrecede(op) }
	if !isWork || s.Signal != nil && s.Signal.Async || slices.ContainsFunc(s.OfKind(sym.Wait), waits) || slices.ContainsFunc(s.OfKind(sym.Answer), acknowledges) {
		return false
	}
	return s.Normally(effect.WhenFirst, s.Accepted, s.doneBesides(effect.Op, nil).Not())
}

// markBefore returns the guard whose record is stored, for good, before an effect.
func (s *lossSearch) markBefore(effect *delivery.Effect, wanted func(record *sym.Op) bool) *guard.Guard {
	if effect.Kind == delivery.Record || guard.MayBeCache(effect.Op) || s.inBatch(effect.Op) {
		return nil
	}
	marks := func(record *sym.Op) bool {
		// A counter in a key-value store limits a rate, and marks nothing.
		isCounter := record.Access != nil && record.Access.KeyValue && sym.AnyAdditive(record.Access.ConflictSet)
		return record.IsWrite() && !isCounter && record.Precedes(effect.Op) && !s.ShareTransaction(record, effect.Op) && !keepsStatusOf(effect, record)
	}
	mayMark := func(record *sym.Op) bool {
		return marks(record) && !s.Excludes(effect.WhenFirst, record.When) && wanted(record)
	}
	if !s.AnyRecordBefore(effect.Op, mayMark) || effect.IsSideTask() {
		return nil
	}
	if g := s.OfFirstWay(effect.Op); g != nil && g.Record != nil && g.IsCertain() && marks(g.Record) {
		return g
	}
	return nil
}

// isLostBehind reports whether a guard's record keeps a redelivery from work that failed.
func (s *lossSearch) isLostBehind(effect *delivery.Effect, g *guard.Guard) bool {
	marker := g.Record
	lost := s.All(effect.WhenFirst, s.Lasting(marker))
	// A release counts if any such run reaches it: it may rest on a test of the error or the status that cannot be read.
	released := s.releasedAfter(effect.Op, g)
	if !s.IfFails(effect.Op, lost) || s.IfFails(effect.Op, lost, released) || s.duplicateFinishes(effect, g) {
		return false
	}
	if isOnlyDropped := released != logic.False && !s.IfFails(effect.Op, lost, s.Refused); isOnlyDropped {
		return false // the mark would give way if the error were returned
	}
	if movesValue(effect) || s.IfFails(effect.Op, lost, s.Refused) {
		return true
	}
	if s.hasFallback(effect) {
		return false
	}
	// A step whose failure the code shrugs off, after other work is stored, is best effort.
	var notWork *sym.Op
	if w := s.workOf[marker]; w != nil && (w.Kind == delivery.Record || marker.Access.Keyed) {
		notWork = marker
	}
	return s.IfFails(effect.Op, lost, s.doneBesides(effect.Op, notWork).Not())
}

// hasFallback recognises a provider's call without whose answer the delivery still does what comes next.
func (s *lossSearch) hasFallback(effect *delivery.Effect) bool {
	return effect.Kind == delivery.Provider && slices.ContainsFunc(s.Effects, func(next *delivery.Effect) bool {
		return effect.Precedes(next.Op) && next.Origins()&sym.FromProvider != 0 && s.IfFails(effect.Op, effect.WhenFirst, next.When)
	})
}

// settlesClaim recognises the delete of a row that the same run inserted to claim the delivery, or a note on it.
func (s *lossSearch) settlesClaim(op *sym.Op) bool {
	onlyNotes := op.IsUpdate() && op.Origins()&(sym.FromPayload|sym.FromStore|sym.FromProvider) == 0 && !sym.AnyAdditive(op.Access.Set)
	return (op.IsDelete() || onlyNotes) && slices.ContainsFunc(s.WritesTo(op.Access.Table), func(claim *sym.Op) bool {
		return claim.IsInsert() && claim.Precedes(op) && s.IsChecked(claim)
	})
}

// duplicateFinishes reports whether the branch for a duplicate does the same work.
func (s *lossSearch) duplicateFinishes(effect *delivery.Effect, g *guard.Guard) bool {
	return slices.ContainsFunc(s.work, func(same *delivery.Effect) bool {
		return same != effect && subjectOf(same.Op) == subjectOf(effect.Op) && s.RunsWith(g.Test, same.Op) &&
			!s.RunsWith(effect.Op, same.Op) && s.Normally(g.Test.WhenFirst, g.Repeat, same.When)
	})
}

// keepsStatusOf recognises a later update in the marker's table, which keeps its
// status and attempts, unless it adds value beside an inserted claim.
func keepsStatusOf(effect *delivery.Effect, marker *sym.Op) bool {
	changesItsRows := effect.IsWrite() && !effect.IsInsert() && effect.Access.Table == marker.Access.Table
	return changesItsRows && (!marker.IsInsert() || !movesValue(effect))
}

// releasedAfter is the condition under which a guard's record may be undone after an operation.
func (s *lossSearch) releasedAfter(failed *sym.Op, g *guard.Guard) (released logic.Lit) {
	marker := g.Record
	for _, op := range slices.Concat(s.OfKind(sym.Unreadable), s.OfKind(sym.Opaque), s.WritesTo(marker.Access.Table)) {
		if !failed.MayPrecede(op) || s.Excludes(failed.WhenFirst, op.When) {
			continue
		}
		if len(marker.Access.ConflictWhere) > 0 {
			return logic.True // a status that a redelivery can claim again
		}
		// A new status on a row that every redelivery conflicts with releases nothing, unless the row is an inbox.
		if onlyNotes := op.IsUpdate() && g.Test == marker && marker.IsInsert() && !s.holdsBody(marker); !onlyNotes {
			released = s.Or(released, op.When)
		}
	}
	return released
}

func (s *lossSearch) holdsBody(op *sym.Op) bool {
	return slices.ContainsFunc(op.Data(), func(v *sym.Value) bool {
		v = v.Unboxed()
		isEncoded := v.Kind == sym.Derived && v.From(sym.FromEvent)
		return isEncoded || v.From(sym.FromPayload|sym.FromRequest) || s.Program.Underlying(v.Type) == ir.BytesType
	})
}

// canLose reports whether an operation's failure can matter to the delivery.
func (s *lossSearch) canLose(op *sym.Op) bool {
	usesStore := slices.Contains([]sym.OpKind{sym.StoreAccess, sym.ProviderCall, sym.Commit, sym.Begin, sym.NoChange, sym.Publish}, op.Kind)
	if !usesStore || op.Fails == logic.False || op.Async || s.Accepted == logic.False {
		return false
	}
	isCache := s.InCache(op) || guard.MayBeCache(op) && (op.IsWrite() || !s.IsChecked(op))
	return !isCache && s.IsWork(op) && !s.inBatch(op) && !s.settlesClaim(op)
}

// acceptedAfter is the condition under which a delivery that reaches an operation is answered with a 2xx.
func (s *lossSearch) acceptedAfter(op *sym.Op) logic.Lit {
	accepted := s.All(op.WhenFirst, s.Received, s.accepted)
	if op.Kind == sym.Commit || op.IsRead() {
		return accepted
	}
	// A failed write fails the commit, whose own error is judged in turn.
	return s.And(accepted, s.Committed(op).Not())
}

// onlyNotesCall recognises a write of what a provider answered. The work was the call, which a retry would repeat.
func (s *lossSearch) onlyNotesCall(op *sym.Op) bool {
	isAnswer := func(v *sym.Value) bool { return v.Source != nil && v.Source.Op != nil && v.Source.Op.WritesProvider() }
	return op.IsUpdate() && !slices.ContainsFunc(op.Access.Set, func(set sym.Assignment) bool {
		return set.Value.Origins != sym.FromFresh && !set.Value.Contains(sym.FromProvider, isAnswer)
	})
}

// swallows reports whether the failure of an operation, which may be answered with a 2xx, leaves work undone.
func (s *lossSearch) swallows(op *sym.Op) bool {
	accepted := s.acceptedAfter(op)
	if s.isRetried(op) || op.Origins()&sym.FromProvider != 0 && s.onlyNotesCall(op) {
		return false
	}
	if w := s.workOf[op]; w != nil && movesValue(w) {
		return s.IfFails(op, accepted, s.recordedAfter(op).Not())
	} else if w != nil && s.hasFallback(w) {
		return false
	}
	// No other work makes up for a write, unless it is done instead.
	var done logic.Lit
	if w := s.workOf[op]; w != nil && w.Kind != delivery.Record && op.IsWrite() && !op.Access.KeyValue {
		done = s.recordedAfter(op)
	} else {
		done = s.doneBesides(op, nil)
	}
	undone := s.And(accepted, done.Not())
	if !s.IfFails(op, undone) {
		return false
	}
	// A job or a cache may well do without what it failed to read.
	pending := s.pendingAt(op)
	if op.IsRead() && (!s.IsWebhook() || guard.MayBeCache(op)) && s.IfFails(op, op.WhenFirst, pending) {
		return false
	}
	if op.IsRead() {
		undone = s.And(undone, pending.Not())
	}
	// The failure must be the cause: the same delivery would otherwise have done the work.
	return s.Possible(s.And(s.InFailingRun(op, undone), s.InNormalRun(s.And(op.WhenFirst, pending))), nil)
}

// pendingAt is the condition under which some work is still to be stored when an operation runs.
func (s *lossSearch) pendingAt(op *sym.Op) logic.Lit {
	var pending []logic.Lit
	for _, w := range s.work {
		if isLock := w.Access != nil && w.Access.KeyValue && w.Kind != delivery.Increment; isLock {
			continue
		}
		waitsForIt := w.Op == op || op.MayPrecede(w.Op) || op.Kind == sym.Commit && s.ShareTransaction(w.Op, op)
		if isOnlyWork := w.Op == op && len(s.work) == 1; isOnlyWork || waitsForIt && w.Kind != delivery.Record && !w.Async {
			pending = append(pending, w.When)
		}
	}
	return s.Any(pending...)
}

// inBatch reports whether an operation is one item of a job that works through
// stored rows. The row stays there for the next run.
func (s *lossSearch) inBatch(op *sym.Op) bool {
	if s.IsWebhook() || op.Loop == nil || op.Loop.Outer == nil && (s.Signal != nil || op.Loop.Helper) {
		return false
	}
	return op.Kind == sym.Begin || op.Kind == sym.Commit || op.Origins()&sym.FromStore != 0 || op.Origins()&sym.FromDelivery == 0
}

// isRetried reports whether a failure only leads to another attempt in a loop.
func (s *lossSearch) isRetried(op *sym.Op) bool {
	if loop := op.Loop; loop != nil && !loop.Helper && !loop.Unrolled && s.IsWebhook() {
		return s.LeavesOn(loop, op) && !s.IfFails(op, op.When, s.Accepted, loop.Continues.Not())
	}
	return false
}

// recordedAfter is the condition under which a failure is stored for later, as in an inbox.
func (s *lossSearch) recordedAfter(op *sym.Op) (stored logic.Lit) {
	for _, w := range s.work {
		if op.MayPrecede(w.Op) && !s.Excludes(op.WhenFirst, w.When) && !s.RunsWith(op, w.Op) {
			stored = s.Or(stored, w.When)
		}
	}
	return stored
}
