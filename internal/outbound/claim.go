package outbound

import (
	"net/http"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds an application's own idempotency check that is keyed on a fresh value.

func isOwnClaim(op *sym.Op) bool {
	a := op.Access
	handlesConflict := op.IsInsert() && (a.Conflict == sqltext.Ignore || op.ConflictTested)
	return !op.InMemory && op.Loop == nil && (handlesConflict || op.IsRead() && a.Counts())
}

func (j *Judge) judgeClaim(c *Call, leftOpen bool) {
	keys := slices.DeleteFunc(j.keysOf(c.Op), func(key *sym.Value) bool { return !key.IsFresh() && !j.callersMayMint(key) })
	if len(keys) == 0 {
		return
	}
	if j.Partial {
		j.judgeClaimInPart(c, keys, leftOpen)
		return
	}
	if !j.ClaimsSkipWork && !j.SkipsWork(c.Op) {
		c.Open = j.returnsOutcome(c.Op)
		return
	}
	c.Open = !j.findSpoiltKey(c, keys) && sym.Derive(keys...).From(sym.FromParam)
}

// judgeClaimInPart follows a caller's key first. What the claim skips is asked only once the key is spoilt.
func (j *Judge) judgeClaimInPart(c *Call, keys []*sym.Value, leftOpen bool) {
	isSpoilt := j.findSpoiltKey(&Call{Op: c.Op}, keys)
	if !isSpoilt && !slices.ContainsFunc(keys, j.callersMayMint) {
		return
	}
	c.HidesOutcome = !j.returnsOutcome(c.Op)
	c.Open = leftOpen || !c.HidesOutcome
	c.NeedsWholeTrace = isSpoilt || !c.Open
	c.FailsOnRepeat = j.Root.ReturnsError() && !j.succeedsOnRepeat(c.Op)
}

// findSpoiltKey gives a claim its defect if no repeat can have one of its keys.
func (j *Judge) findSpoiltKey(c *Call, keys []*sym.Value) (found bool) {
	for _, key := range keys {
		// A claim on a period is a quota, and is meant to lapse.
		if !j.isAlwaysFresh(key, c.Op) || j.namesNewRow(key, c.Op) || j.isPeriodic(key) {
			continue
		}
		if j.findFresh(c, key); c.Defect == Fresh && c.Cover == Nothing {
			return true
		}
		c.Defect = Sound
	}
	return false
}

// keysOf lists the values that a lookup asks for, or on which an insert is meant
// to conflict. It is empty if some stable key would catch a repeat anyway.
func (j *Judge) keysOf(op *sym.Op) (values []*sym.Value) {
	if values = j.Tables.KeyOf(op); op.IsRead() {
		return values
	}
	if slices.ContainsFunc(values, (*sym.Value).IsFresh) && j.Tables.UniquenessOf(op) != guard.NeverConflicts {
		return nil
	}
	// Beside another unique key, the primary one only names the row.
	var second []*sym.Value
	for _, set := range op.Access.Set {
		if j.Tables.IsSecondKey(op.Access.Table, set.Column) && slices.Contains(values, set.Value) {
			second = append(second, set.Value)
		}
	}
	if len(second) > 0 {
		return second
	}
	return values
}

// isAlwaysFresh leaves out a key that only one of several sources mints, such as a fake beside a provider.
func (j *Judge) isAlwaysFresh(key *sym.Value, claim *sym.Op) bool {
	fresh := logic.False
	for _, input := range j.Inputs(key, sym.FromFresh) {
		fresh = j.Or(fresh, input.When)
	}
	return fresh != logic.False && !j.Possible(j.And(claim.When, fresh.Not()), j.Normal)
}

// namesNewRow recognises an ID that is minted for a row, and is then returned or stored as a reference to it.
func (j *Judge) namesNewRow(key *sym.Value, claim *sym.Op) bool {
	if !claim.IsInsert() || !key.OnlyFrom(sym.FromFresh|sym.FromUnknown|sym.FromGlobal) {
		return false
	}
	mint := j.Inputs(key, sym.FromFresh)[0].Value
	isReference := func(op *sym.Op) bool {
		return (op.Kind == sym.Opaque || op.IsWrite() && op.Access.Table != claim.Access.Table) && stores(op, mint)
	}
	return sym.Derive(j.Results...).Holds(mint) || j.First(isReference) != nil
}

// SkipsWork reports whether finding the key there ends the run quietly, short of an effect.
func (j *Judge) SkipsWork(claim *sym.Op) bool {
	if !j.succeedsOnRepeat(claim) {
		return false
	}
	restsOnClaim := j.mentionsOutcome(claim)
	return slices.ContainsFunc(j.Ops, func(op *sym.Op) bool {
		if !claim.MayPrecede(op) || !isWorkBeside(op, claim) {
			return false
		}
		reached := j.inNormalRun(op.WhenFirst)
		return restsOnClaim(reached) && !j.PossibleWith(claim.Exists, reached) && j.canHold(reached)
	})
}

func (j *Judge) succeedsOnRepeat(claim *sym.Op) bool {
	return j.Possible(j.inNormalRun(j.All(claim.WhenFirst, claim.Exists, j.Succeeds, j.answersWithError().Not())), nil)
}

func (j *Judge) answersWithError() (when logic.Lit) {
	for _, op := range j.Ops {
		if op.Kind == sym.Answer {
			if status, _ := op.Value.Integer(); status >= http.StatusBadRequest {
				when = j.Or(when, op.When)
			}
		}
	}
	return when
}

func isWorkBeside(op, claim *sym.Op) bool {
	switch op.Kind {
	case sym.Post:
		return op.Request != nil && op.Request.Class == catalog.Duplicate
	case sym.StoreAccess:
		return op.Access.Table != claim.Access.Table && (op.IsInsert() || sym.AnyAdditive(op.Access.Set))
	}
	return op.Kind == sym.Mail || op.WritesProvider()
}

// returnsOutcome reports whether the root's callers can tell that the claim found its key.
func (j *Judge) returnsOutcome(claim *sym.Op) bool {
	restsOnClaim := j.mentionsOutcome(claim)
	dependsOnIt := func(v *sym.Value) bool {
		isCondition := v.Kind == sym.Choice || v.Kind == sym.Bool
		return isCondition && restsOnClaim(j.inNormalRun(v.Cond))
	}
	return sym.Derive(j.Results...).Contains(0, dependsOnIt)
}

func (j *Judge) mentionsOutcome(claim *sym.Op) func(logic.Lit) bool {
	return j.Mentioning(func(atom logic.Lit) bool { return atom == claim.Exists.Positive() })
}
