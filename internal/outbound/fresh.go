package outbound

import (
	"slices"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// findFresh looks for a fresh value in a key, and keeps the one that protects least.
func (j *Judge) findFresh(c *Call, key *sym.Value) {
	consider := func(mint *sym.Value, cover Cover) {
		if c.Defect != Fresh || cover < c.Cover {
			c.Defect, c.Mint, c.Cover = Fresh, mintOf(mint), cover
		}
	}
	for loop := c.Loop; loop != nil; loop = loop.Outer {
		counter := key.CounterOf(loop)
		if counter != nil && c.Value != nil && j.LeavesOn(loop, c.Op) && !c.Value.VariesBesides(key, loop) {
			consider(counter, Nothing)
		}
	}
	if j.namesSentPeriod(c, key) {
		return
	}
	for _, input := range j.Inputs(key, sym.FromFresh) {
		mint := input.Value
		if !j.Possible(j.And(c.When, input.When), nil) {
			continue
		}
		stored, retry := j.storedBefore(mint, c.Op), j.retryOf(c.Op, mint)
		switch {
		case stored != nil && j.isReadBack(key, input, stored):
		case mint.Source.Coarse:
			consider(mint, OneDay)
		case !mint.Source.PerDelivery && (retry == reusesValue || retry == noRetry && stored != nil):
			consider(mint, OneRun)
		default:
			consider(mint, Nothing)
		}
	}
}

// isFallback reports whether a key is minted only where callers leave theirs empty, which they may never do.
func (j *Judge) isFallback(c *Call) bool {
	callersSupplyKey := func(atom logic.Lit) logic.Lit {
		if described := j.Describe(atom); described.Kind == eval.Empty && described.Value.From(sym.FromParam) && c.Key.Holds(described.Value) {
			return logic.False
		}
		return atom
	}
	mints := j.Inputs(c.Key, sym.FromFresh)
	return len(mints) > 0 && !slices.ContainsFunc(mints, func(mint sym.Alternative) bool {
		return j.Possible(j.And(c.When, mint.When), callersSupplyKey)
	})
}

// mayBeReplaced reports whether a minted key is first handed to code that is not in view, such as the options that callers pass.
func (j *Judge) mayBeReplaced(c *Call) bool {
	return slices.ContainsFunc(j.Inputs(c.Key, sym.FromFresh), func(mint sym.Alternative) bool {
		taker := j.storedBefore(mint.Value, c.Op)
		return taker != nil && taker.Kind == sym.Opaque
	})
}

// IsRetried reports whether a loop around an operation makes it again until it succeeds.
func (j *Judge) IsRetried(op *sym.Op) bool {
	for loop := op.Loop; loop != nil; loop = loop.Outer {
		if j.LeavesOn(loop, op) {
			return true
		}
	}
	return false
}

// retry is what the retry loops around a call do with a value.
type retry int

const (
	noRetry retry = iota
	reusesValue
	mintsAnew
)

func (j *Judge) retryOf(op *sym.Op, mint *sym.Value) (found retry) {
	for loop := op.Loop; loop != nil; loop = loop.Outer {
		if j.LeavesOn(loop, op) {
			if mint.MadeIn(loop) {
				return mintsAnew
			}
			found = reusesValue
		}
	}
	return found
}

// storedBefore returns a write that stores a fresh value before the call.
func (j *Judge) storedBefore(mint *sym.Value, call *sym.Op) *sym.Op {
	return j.First(func(op *sym.Op) bool {
		return op.MayPrecede(call) && stores(op, mint) && j.Possible(j.And(op.When, call.When), nil)
	})
}

func stores(op *sym.Op, v *sym.Value) bool {
	if op.Kind == sym.Unreadable || op.Kind == sym.Opaque {
		return op.Value.Holds(v)
	}
	return op.IsWrite() && slices.ContainsFunc(op.Access.Set, func(a sym.Assignment) bool { return a.Value.Holds(v) })
}

// isReadBack recognises get-or-create: on other paths the key is what an earlier run stored.
func (j *Judge) isReadBack(key *sym.Value, mint sym.Alternative, stored *sym.Op) bool {
	if mint.When == logic.True {
		return false
	}
	return slices.ContainsFunc(j.Inputs(key, sym.FromStore|sym.FromParam|sym.FromOpaque), func(other sym.Alternative) bool {
		source := other.Value.Source
		isSameStore := source.Op == nil || source.Op.Access == nil || stored.Access == nil || source.Op.Access.Table == stored.Access.Table
		// A caller's row stands for the store; a caller's plain string is a fallback.
		isRow := !other.Value.From(sym.FromParam) || source.Member.Owner != "" && stored.IsUpdate() || stored.Access == nil
		return isSameStore && isRow && !j.Possible(j.And(other.When, mint.When), nil)
	})
}

// callersMayMint reports whether the wiring leaves it possible that callers put a fresh value in a key.
func (j *Judge) callersMayMint(key *sym.Value) bool {
	return slices.ContainsFunc(j.Inputs(key, sym.FromParam), func(input sym.Alternative) bool {
		return j.Program.Open || input.Value.From(sym.FromContext) && j.MayHoldFresh(input.Value) || j.Program.MayBeFresh(j.NodeOf(input.Value))
	})
}
