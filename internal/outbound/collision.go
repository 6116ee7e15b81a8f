package outbound

import (
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// findCollision looks for different operations under one key.
func (j *Judge) findCollision(c *Call) {
	sent := j.And(c.When, c.NoKey.Not())
	if limit := c.Provider.KeyLimit; limit > 0 && c.Key.ConstantLength() > limit {
		c.Defect = TooLong
		return
	}
	c.Other = j.First(func(other *sym.Op) bool {
		return other.Index < c.Index && sharesKey(other, c.Op) && j.Possible(j.And(sent, other.When), j.Normal)
	})
	isCarried := c.Loop != nil && c.Loop.Carries
	switch {
	case c.Other != nil:
		c.Defect = Shared
	case j.isLoopWide(c, sent):
		c.Defect = LoopWide
	case (c.Key.IsFixed() || c.Key.Origins == sym.FromGlobal) && !isCarried && !c.Value.OnlyFrom(settings):
		c.Defect = Constant
	case c.Defect != Sound || isCarried:
	case j.lacksIdentity(c):
		c.Defect = Nameless
	case j.namesOnlyParty(c, c.Key) && !j.isOnePerPayment(c):
		c.Defect = PartyWide
	case j.namesOnlyUser(c):
		c.Defect = UserWide
	default:
		j.findFreshParams(c)
	}
}

func sharesKey(other, call *sym.Op) bool {
	if other.Kind != sym.ProviderCall || other.Provider != call.Provider || !isPost(other) || !sym.Same(other.Key, call.Key) {
		return false
	}
	if other.Request.Call != call.Request.Call {
		return !other.Request.HasOwnKeys() && !call.Request.HasOwnKeys()
	}
	return !sym.Same(other.Value, call.Value)
}

func (j *Judge) isLoopWide(c *Call, sent logic.Lit) bool {
	onlyParamsVary := func(loop *sym.Loop) bool {
		return loop != nil && !loop.Carries && c.Value.VariesIn(loop) && !c.Key.VariesIn(loop)
	}
	for loop := c.Loop; loop != nil; loop = loop.Outer {
		// The rounds of an unrolled loop are separate operations, unless another loop filled its list.
		keepsKey := !c.Key.VariesIn(loop) && (!loop.Unrolled && onlyParamsVary(loop) || onlyParamsVary(loop.Filled) || onlyParamsComeFromLoops(c, loop))
		if keepsKey && j.sendsAgain(c, sent, loop) {
			return true
		}
	}
	return false
}

// onlyParamsComeFromLoops follows a list through any number of filters, each of which fills a new one.
func onlyParamsComeFromLoops(c *Call, loop *sym.Loop) bool {
	goesOverAnyNumber := loop.Filled != nil && !loop.Filled.Unrolled
	return goesOverAnyNumber && c.comesFromEarlierLoop(c.Value) && !c.comesFromEarlierLoop(c.Key)
}

// comesFromEarlierLoop recognises what may be an item of a list that a finished loop filled, and so differs from round to round.
func (c *Call) comesFromEarlierLoop(v *sym.Value) bool {
	return v.Contains(0, func(part *sym.Value) bool {
		return part.Loop != nil && !part.Loop.Unrolled && !c.Loop.Within(part.Loop)
	})
}

func (j *Judge) sendsAgain(c *Call, sent logic.Lit, loop *sym.Loop) bool {
	goesOn := j.And(sent, loop.Continues)
	if loop.Unrolled || j.Possible(goesOn, j.Normal) {
		return true
	}
	// It may try something else after a failure.
	return !loop.Helper && c.Value.VariesBesides(c.Key, loop) && j.Possible(goesOn, j.Failing(c.Op))
}

// WhereKeyIsSent judges the other paths of a call that has no key on some, so that
// one defect does not hide a second. It returns nil if the key is sound there.
func (j *Judge) WhereKeyIsSent(op *sym.Op, first *Call) *Call {
	if first.Defect != Keyless || !first.Sometimes || j.Partial {
		return nil
	}
	keyed := *op
	keyed.When, keyed.NoKey = j.And(op.When, op.NoKey.Not()), logic.False
	if second := j.Call(&keyed, false); second.Defect != Sound && second.Defect != Fresh {
		return second
	}
	return nil
}
