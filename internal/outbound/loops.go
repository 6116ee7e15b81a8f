package outbound

import (
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds a key that stays the same across a loop whose params change.

func (j *Judge) isLoopWide(c *Call, sent logic.Lit) bool {
	if c.Loop == nil {
		return false
	}
	key := j.asSent(c.Key, sent)
	onlyParamsVary := func(loop *sym.Loop) bool {
		return loop != nil && !loop.Carries && c.Value.VariesIn(loop) && !key.VariesIn(loop)
	}
	for loop := c.Loop; loop != nil; loop = loop.Outer {
		// The rounds of an unrolled loop are separate operations, unless another loop filled its list.
		keepsKey := !key.VariesIn(loop) && (!loop.Unrolled && onlyParamsVary(loop) || onlyParamsVary(loop.Filled) || onlyParamsComeFromLoops(c, key, loop))
		if keepsKey && j.sendsAgain(c, sent, loop) {
			return true
		}
	}
	return false
}

// asSent leaves out of a key the parts that no path sends, such as a fallback behind tests that cover every case.
// A partial trace cannot tell which those are. It leaves out all that stands in place of a constant, and the whole trace decides.
func (j *Judge) asSent(key *sym.Value, sent logic.Lit) *sym.Value {
	if !key.Contains(0, mayBeConstant) {
		return key
	}
	parts := j.Reach(key, func(v *sym.Value) []*sym.Value {
		if v.Kind == sym.Symbol || v.Loop != nil || j.Partial && mayBeConstant(v) {
			return nil
		}
		return slices.Collect(v.Operands)
	})
	var kept []*sym.Value
	for _, part := range parts {
		if !mayBeConstant(part.Value) && j.Possible(j.And(sent, part.When), nil) {
			kept = append(kept, part.Value)
		}
	}
	return sym.Derive(kept...)
}

// mayBeConstant recognises a choice with a text of the program's on one side.
func mayBeConstant(v *sym.Value) bool {
	return v.Kind == sym.Choice && slices.ContainsFunc(v.Args, func(side *sym.Value) bool { return side.Kind == sym.Text && side.Text != "" })
}

// onlyParamsComeFromLoops follows a list through any number of filters, each of which fills a new one.
func onlyParamsComeFromLoops(c *Call, key *sym.Value, loop *sym.Loop) bool {
	goesOverAnyNumber := loop.Filled != nil && !loop.Filled.Unrolled
	return goesOverAnyNumber && c.comesFromEarlierLoop(c.Value) && !c.comesFromEarlierLoop(key)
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
