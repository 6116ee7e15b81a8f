package delivery

import (
	"slices"

	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// bookkeeper tells a trail from the work.
type bookkeeper struct {
	*Entry
	stores   Stores
	verdicts map[*Effect]bool
	// identifiers holds the values by which the run picks rows.
	identifiers map[*sym.Value]bool
}

// recognises reports whether an effect is bookkeeping: a count of the entry's
// own runs, a request for a token, or a row that only keeps a trail of other work.
func (b *bookkeeper) recognises(effect *Effect) bool {
	verdict, ok := b.verdicts[effect]
	if ok {
		return verdict
	}
	switch effect.Kind {
	case Post:
		verdict = effect.Request != nil && effect.Request.ForToken || b.IsWebhook() && effect.IsOrdinary() && b.OnlyReportsRefusal(effect.Op)
	case Increment:
		verdict = b.countsOwnRuns(effect.Op) || b.countsAttempts(effect.Op) || b.stepsCountOfAttempts(effect.Op) || b.spendsAllowance(effect.Op) || b.takesStepBack(effect.Op)
	case Insert, MaybeInsert:
		verdict = !slices.ContainsFunc(effect.Data(), b.isAmount) && b.isDiscarded(effect.Op) &&
			(b.followsWork(effect) || b.isLogger(effect.Op) || b.onlyNotesDuplicate(effect.Op)) && b.useOf(effect.Access.Table) == OnlyShown
	case Safe:
		verdict = effect.IsWrite() && effect.IsOrdinary() && b.isDiscarded(effect.Op) && b.followsWork(effect) && b.keepsTrail(effect.Op)
	}
	b.verdicts[effect] = verdict
	return verdict
}

// keepsTrail reports whether a write to rows that are there only tidies up, stamps them, notes
// how the run went on a row that it wrote before, or changes what nothing decides on.
func (b *bookkeeper) keepsTrail(op *sym.Op) bool {
	a := op.Access
	isStamp := func(set sym.Assignment) bool { return set.Value.Origins&^sym.FromUnknown == sym.FromFresh }
	wroteBefore := func(earlier *sym.Op) bool {
		return earlier.Precedes(op) && earlier.IsInsert() && b.RunsWith(op, earlier)
	}
	switch {
	case op.IsDelete() || a.KeyValue || op.IsUpdate() && !a.SetsMore && !slices.ContainsFunc(a.Set, func(set sym.Assignment) bool { return !isStamp(set) }):
		return true
	case slices.ContainsFunc(b.WritesTo(a.Table), wroteBefore):
		return true
	}
	carriesAmount := slices.ContainsFunc(a.Set, func(set sym.Assignment) bool { return b.isAmount(set.Value) })
	return !carriesAmount && b.useOf(a.Table) == OnlyShown
}

// countsAttempts recognises a fixed step that is stored together with an error or the time of the next try, or when
// a claim is taken over or a request has failed. In a webhook, the next try may be that of a payment.
func (b *bookkeeper) countsAttempts(op *sym.Op) bool {
	isLater := func(v *sym.Value) bool { return v.Kind == sym.Sum && v.Args[0].Origins == sym.FromFresh }
	explains := func(set sym.Assignment) bool {
		return !set.Additive && (set.Value.From(sym.FromError) || !b.IsWebhook() && set.Value.Contains(sym.FromFresh, isLater))
	}
	takesOverClaim := op.Access.TakesOverByAge() && !slices.ContainsFunc(op.Data(), b.isAmount)
	all := slices.Concat(op.Access.Set, op.Access.ConflictSet)
	if op.Access.KeyValue || slices.ContainsFunc(all, sym.Assignment.AddsAmount) {
		return false
	}
	return slices.ContainsFunc(all, explains) || takesOverClaim || !b.IsWebhook() && b.followsFailedRequest(op)
}

// followsFailedRequest reports whether the failure of a request decides that a write is made.
func (b *bookkeeper) followsFailedRequest(op *sym.Op) bool {
	return slices.ContainsFunc(b.Atoms(op.When), func(atom logic.Lit) bool {
		request := b.Describe(atom).Op
		if request == nil || request.Kind != sym.Post || request.Fails != atom || !request.MayPrecede(op) {
			return false
		}
		followsOnlyFailure := b.Needs(op.When, request) && b.Normally(request.WhenFirst, op.When.Not())
		return followsOnlyFailure && !b.IfFails(request, request.WhenFirst, op.When.Not()) && b.IfFails(request, request.WhenFirst, op.When)
	})
}

// stepsCountOfAttempts recognises a fixed step of a column in which another statement counts attempts, as when a job gives up.
func (b *bookkeeper) stepsCountOfAttempts(op *sym.Op) bool {
	isOtherStep := func(set sym.Assignment) bool {
		stepsColumn := func(other sym.Assignment) bool { return other.Additive && other.Column == set.Column }
		return set.Additive && (set.AddsAmount() || !slices.ContainsFunc(b.WritesTo(op.Access.Table), func(count *sym.Op) bool {
			return slices.ContainsFunc(count.Access.Set, stepsColumn) && b.countsAttempts(count)
		}))
	}
	return op.IsUpdate() && !slices.ContainsFunc(op.Access.Set, isOtherStep)
}

// takesStepBack recognises a second step of the columns that the run has stepped, on its way to failing the delivery.
func (b *bookkeeper) takesStepBack(op *sym.Op) bool {
	isUndone := func(earlier *sym.Op) bool {
		isOtherStep := func(set sym.Assignment) bool {
			return set.Additive && !slices.ContainsFunc(earlier.Access.Set, func(step sym.Assignment) bool { return step.Additive && step.Column == set.Column })
		}
		isSameRow := sym.Same(sym.Derive(b.Tables.KeyOf(earlier)...), sym.Derive(b.Tables.KeyOf(op)...))
		return earlier.Precedes(op) && earlier.Place.Instr != op.Place.Instr && isSameRow && !slices.ContainsFunc(op.Access.Set, isOtherStep) && b.Needs(op.When, earlier)
	}
	return op.IsUpdate() && slices.ContainsFunc(b.WritesTo(op.Access.Table), isUndone) && b.OnlyReportsRefusal(op)
}

func (b *bookkeeper) spendsAllowance(op *sym.Op) bool {
	return op.InMemory && len(op.Access.Set) == 1 && b.IsAllowance(op, op.Access.Set[0].Column)
}

func (b *bookkeeper) countsOwnRuns(op *sym.Op) bool {
	return !holdsDeliveryData(op) && !slices.ContainsFunc(slices.Concat(op.Access.Set, op.Access.ConflictSet), sym.Assignment.AddsAmount) &&
		b.isDiscarded(op) && b.useOf(op.Access.Table) == OnlyShown
}

// followsWork reports whether every ordinary run has done other work by the time of an effect.
func (b *bookkeeper) followsWork(effect *Effect) bool {
	reached := b.InNormalRun(effect.WhenFirst)
	var worked []logic.Lit
	for _, earlier := range b.Effects[:slices.Index(b.Effects, effect)] {
		done := b.InNormalRun(earlier.When)
		if b.Excludes(reached, done) || !b.isWork(earlier) || b.branchesOnStatusIn(earlier, effect) {
			continue
		}
		if b.Entails(reached, done) {
			return true
		}
		worked = append(worked, b.inSomeSetup(done)) // it is no less the work because a back end may only log it
	}
	return !b.Normally(effect.WhenFirst, b.Any(worked...).Not())
}

func (b *bookkeeper) isWork(effect *Effect) bool {
	mayBeFirstAndTrail := effect.Kind == Post || effect.Kind == Increment
	return effect.Kind != Record && !effect.onlyNotesEvent() && !guard.MayBeCache(effect.Op) && (!mayBeFirstAndTrail || !b.recognises(effect))
}

// followsAwaitedWork reports whether work outside any goroutine may come before an effect.
func (b *bookkeeper) followsAwaitedWork(effect *Effect) bool {
	return slices.ContainsFunc(b.Effects, func(earlier *Effect) bool {
		return !earlier.Async && earlier.StoresWork() && earlier.MayPrecede(effect.Op) && b.RunsWith(effect.Op, earlier.Op)
	})
}

// isLogger recognises a logger: the same statement also runs in middleware, or where the delivery only goes wrong.
func (b *bookkeeper) isLogger(op *sym.Op) bool {
	return slices.ContainsFunc(b.WritesTo(op.Access.Table), func(same *sym.Op) bool {
		return same.Place.Instr == op.Place.Instr && (!b.IsWork(same) || b.OnlyReportsRefusal(same)) && b.Possible(same.When, nil)
	})
}

// onlyNotesDuplicate recognises a row that is written only when the run finds its work done.
func (b *bookkeeper) onlyNotesDuplicate(op *sym.Op) bool {
	return slices.ContainsFunc(b.ChecksDeciding(op.When), func(c *guard.Check) bool {
		g, isCertain := b.Certain(c)
		return isCertain && b.Normally(op.When, g.Test.When) && !b.Normally(op.When, g.Test.When, g.Repeat.Not())
	})
}

// OnlyReportsRefusal recognises a row that is written, or a request that is sent, only after a failure, or when the delivery is turned away.
func (e *Entry) OnlyReportsRefusal(op *sym.Op) bool {
	return !e.Normally(op.When, e.Refused.Not())
}

// isDiscarded reports whether a write can fail without failing the delivery.
func (b *bookkeeper) isDiscarded(op *sym.Op) bool {
	return b.IfErrs(op, op.WhenFirst, b.Returns, b.Refused.Not()) || b.OnlyReportsRefusal(op)
}

// isAmount reports whether a value is a number other than a time or an identifier.
func (b *bookkeeper) isAmount(v *sym.Value) bool {
	switch v = v.Unboxed(); v.Kind {
	case sym.Choice:
		return slices.ContainsFunc(b.Leaves(v), b.isAmount)
	case sym.Number:
		return !v.IsEmpty() && v.Text != "1" // stores with no booleans keep a flag so
	}
	isNumber := v.Kind == sym.Sum || b.Program.Underlying(v.Type.Deref()).IsNumeric() || b.isEventsAmount(v)
	return isNumber && v.Origins != sym.FromFresh && !b.isIdentifier(v)
}

func (b *bookkeeper) isIdentifier(v *sym.Value) bool {
	if stored := v.Stored(); stored != nil && stored.Op.Access != nil && stored.Op.Access.IsKey(stored.Column) {
		return true
	}
	if b.identifiers == nil {
		b.identifiers = map[*sym.Value]bool{}
		for _, op := range b.OfKind(sym.StoreAccess) {
			for _, c := range op.Access.Where {
				if c.Operator == sqltext.Equal && len(c.Values) == 1 {
					for _, leaf := range b.Leaves(c.Values[0].Unboxed()) {
						b.identifiers[leaf.Unboxed()] = true
					}
				}
			}
		}
	}
	return b.identifiers[v]
}
