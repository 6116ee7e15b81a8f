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
