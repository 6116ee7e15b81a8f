package model

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/trace"
)

// conclude notes what is still wanted of a call's values, and lets go of them.
func (j *judge) conclude(c *Call) {
	if c.Key != nil {
		c.KeySource, c.KeyIsUnseen = c.keySource(), c.keyIsUnseen()
		c.needsMiddleware = c.Key.Origins&trace.FromContext != 0 || c.Defect == MayLackKey || c.Defect == Unguarded
	}
	if call := c.Call; call != nil {
		c.provisional, c.SendsHeader = call.Target.Origins&trace.FromParam != 0, call.Header != nil && !call.Header.IsEmpty()
	}
	if c.Defect == Keyless {
		c.MetadataKey = c.keyInMetadata()
		c.Repair = j.repair(c)
	}
	if c.Guard != nil {
		c.Guard = &Guard{Test: c.Guard.Test.Outline(), Strength: c.Guard.Strength}
	}
	c.Op, c.Other = c.Outline(), c.Other.Outline()
}

// judge decides about the calls of one trace.
type judge struct {
	*Model
	*trace.Trace
	guards *analysis
}

func (j *judge) analysis() *analysis {
	if j.guards == nil {
		j.guards = j.analyse(j.Trace)
	}
	return j.guards
}

func (j *judge) concerns(op *trace.Op, byHand bool) bool {
	switch op.Kind {
	case trace.ProviderCall:
		return op.Call.Class != catalog.Reads || op.Call.Target.Origins&trace.FromParam != 0
	case trace.Post, trace.Mail:
		return op.NoKey != logic.True || byHand && op.Call != nil && op.Call.Target.Origins&trace.FromParam != 0 && !namesHost(op.Call.Target)
	case trace.StoreAccess:
		return isOwnClaim(op)
	}
	return op.Kind == trace.CardData
}

func namesHost(target *trace.Value) bool {
	for part := range target.Walk(0) {
		if text, ok := part.Constant(); ok && strings.Contains(text, "://") && strings.Contains(text, ".") {
			return true
		}
	}
	return false
}

func (j *judge) judge(c *Call) {
	switch c.Kind {
	case trace.CardData:
		if c.open = c.Value.Origins&trace.FromParam != 0; c.Value.Origins&^(trace.FromGlobal|trace.FromLoop) != 0 {
			c.Defect = RawCard
		}
		return
	case trace.StoreAccess:
		j.judgeClaim(c)
		return
	}
	undecided := c.Call != nil && c.Call.Target.Origins&trace.FromParam != 0
	writes := c.Call == nil || c.Call.Class != catalog.Reads
	switch {
	case !writes:
	case c.Kind != trace.ProviderCall:
		j.findFresh(c, c.Key)
	case c.Call.TakesKey:
		j.judgeKey(c)
	case c.Call.Class == catalog.Money || c.Call.Class == catalog.Duplicate:
		if c.Guard = j.analysis().guardOf(c.Op); c.Guard == nil {
			c.Defect = Unguarded
		}
	}
	fromCallers := c.Key.Origins&trace.FromParam != 0
	switch c.Defect {
	case Sound:
		c.open = fromCallers || c.Key.Origins&trace.FromContext != 0 || c.needsReturnURL(j.Model)
	case Keyless:
		c.open = c.NoKey != logic.True || c.Call.Unneeded != logic.False || c.needsReturnURL(j.Model)
	case Constant:
		c.open = c.Value.Origins&trace.FromParam != 0
	case MayLackKey:
		c.open = true
	case Unguarded:
		// A guard that lies above hundreds of other operations is not this call's.
		c.open = !j.analysis().crowded()
	}
	c.open = c.open || undecided || j.Open && (j.Guessed && fromCallers || c.Defect == Fresh && c.Cover == OneRun)
}

func (j *judge) judgeKey(c *Call) {
	if j.findFresh(c, c.Key); c.Defect == Fresh && c.Cover == Nothing {
		return
	}
	if c.Call.Class != catalog.Harmless {
		j.findMissing(c)
	}
	if c.NoKey != logic.True && (c.Defect == Sound || c.Defect == Fresh) && strings.HasPrefix(c.Call.Call, "POST ") {
		j.findCollision(c)
	}
}

// findMissing looks for a path with no key. What callers, stores and events
// supply is taken to be there; a request header may not be.
func (j *judge) findMissing(c *Call) {
	material := map[*trace.Value]bool{}
	for part := range c.Key.Walk(0) {
		material[part] = true
	}
	smooth := j.Smooth(nil)
	var header *trace.Value
	absent := func(headers bool) bool {
		return j.Possible(j.All(c.When, c.NoKey, c.Call.Unneeded.Not()), func(atom logic.Lit) logic.Lit {
			described := j.Describe(atom)
			if described.Kind != trace.Empty || !material[described.Value] {
				return smooth(atom)
			}
			if v := described.Value; headers && v.Origins == trace.FromHeader && v.Source != nil {
				header = v
				return atom
			}
			return logic.False
		})
	}
	switch {
	case absent(false):
		c.Defect, c.Sometimes = Keyless, j.Possible(j.And(c.When, c.NoKey.Not()), nil)
	case absent(true):
		c.Defect, c.Mint = MayLackKey, mintOf(header)
	}
}

// findFresh looks for a fresh value in a key, and keeps the one that protects least.
func (j *judge) findFresh(c *Call, key *trace.Value) {
	consider := func(mint *trace.Value, cover Cover) {
		if c.Defect != Fresh || cover < c.Cover {
			c.Defect, c.Mint, c.Cover = Fresh, mintOf(mint), cover
		}
	}
	for loop := c.Loop; loop != nil; loop = loop.Outer {
		if counter := key.CountsIn(loop); counter != nil && c.Value != nil && j.LeavesOn(loop, c.Op) && !c.Value.VariesBesides(key, loop) {
			consider(counter, Nothing)
		}
	}
	for _, input := range j.Inputs(key, trace.FromFresh) {
		mint := input.Value
		if !j.Possible(j.And(c.When, input.When), nil) {
			continue
		}
		switch stored := j.storedBefore(mint, c.Op); {
		case stored != nil && j.readBack(key, input, stored):
		case mint.Source.Coarse:
			consider(mint, OneDay)
		case !mint.Source.PerDelivery && j.retries(c.Op, mint) >= 0 && (stored != nil || j.retries(c.Op, mint) > 0):
			consider(mint, OneRun)
		default:
			consider(mint, Nothing)
		}
	}
}

// retries is 1 if a retry loop around the call reuses a value, -1 if one mints it anew, and 0 if there is none.
func (j *judge) retries(op *trace.Op, mint *trace.Value) (verdict int) {
	for loop := op.Loop; loop != nil; loop = loop.Outer {
		if j.LeavesOn(loop, op) {
			if mint.MadeIn(loop) {
				return -1
			}
			verdict = 1
		}
	}
	return verdict
}

// storedBefore returns a write that stores a fresh value before the call.
func (j *judge) storedBefore(mint *trace.Value, call *trace.Op) *trace.Op {
	for _, op := range j.Ops[:call.Index] {
		if op.Index < mint.Source.Step {
			continue
		}
		holdsIt := isWrite(op) && slices.ContainsFunc(op.Access.Set, func(a trace.Assignment) bool { return a.Value.Holds(mint) }) ||
			(op.Kind == trace.Unreadable || op.Kind == trace.Opaque) && op.Value.Holds(mint)
		if holdsIt && j.Possible(j.And(op.When, call.When), nil) {
			return op
		}
	}
	return nil
}

// readBack recognises get-or-create: on other paths the key is what an earlier run stored.
func (j *judge) readBack(key *trace.Value, mint trace.Alternative, stored *trace.Op) bool {
	if mint.When == logic.True {
		return false
	}
	return slices.ContainsFunc(j.Inputs(key, trace.FromStore|trace.FromParam|trace.FromOpaque), func(other trace.Alternative) bool {
		source := other.Value.Source
		isSameStore := source.Op == nil || source.Op.Access == nil || stored.Access == nil || source.Op.Access.Table == stored.Access.Table
		// A caller's row stands for the store; a caller's plain string is a fallback.
		isRow := other.Value.Origins&trace.FromParam == 0 || source.IsField() && stored.Access != nil && stored.Access.Verb == sqltext.Update || stored.Access == nil
		return isSameStore && isRow && !j.Possible(j.And(other.When, mint.When), nil)
	})
}

func (j *judge) findCollision(c *Call) {
	sent := j.And(c.When, c.NoKey.Not())
	if limit := c.Provider.KeyLimit; limit > 0 && c.Key.ConstantLength() > limit {
		c.Defect = TooLong
		return
	}
	for _, other := range j.Ops[:c.Index] {
		if other.Kind == trace.ProviderCall && other.Provider == c.Provider && strings.HasPrefix(other.Call.Call, "POST ") && trace.Same(other.Key, c.Key) &&
			(other.Call.Call != c.Call.Call || !trace.Same(other.Value, c.Value)) && j.Possible(j.And(sent, other.When), j.Smooth(nil)) {
			c.Defect, c.Other = Shared, other
			return
		}
	}
	for loop := c.Loop; loop != nil; loop = loop.Outer {
		for _, varying := range []*trace.Loop{loop, loop.Filled} {
			repeats := loop.Unrolled || j.Possible(j.And(sent, loop.Continues), j.Smooth(nil))
			if !repeats && !loop.Helper && c.Value.VariesBesides(c.Key, loop) {
				repeats = j.Possible(j.And(sent, loop.Continues), j.Smooth(c.Op)) // it tries something else after a failure
			}
			if varying != nil && !varying.Carries && (varying != loop || !loop.Unrolled) && repeats && c.Value.VariesIn(varying) && !c.Key.VariesIn(varying) {
				c.Defect = LoopWide
				return
			}
		}
	}
	carried := c.Loop != nil && c.Loop.Carries
	if c.Key.IsFixed() && !carried && c.Value.Origins&^(trace.FromGlobal|trace.FromContext|trace.FromUnknown) != 0 {
		c.Defect = Constant
	}
}

// weighMint finds out what would run a call again, where that decides the level.
func (s *callSearch) weighMint(c *Call) {
	if c.Cover != OneRun && c.Kind == trace.ProviderCall {
		return
	}
	root := c.At.Frame.Func
	for fn := range s.Reaching([]*ir.Func{root}) {
		if s.servesRequests(fn) {
			c.Reach = ByRequest
		}
	}
	if slices.ContainsFunc(s.Webhooks, func(e *Entry) bool { return e.Entered(root) }) ||
		slices.ContainsFunc(s.Jobs, func(j *Job) bool { return j.entered[root] && !j.once }) {
		c.Reach = Redelivered
	}
}
