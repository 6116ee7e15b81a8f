package outbound

import (
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the creates that are made only if the provider's own list lacks the
// object. Unlike the program's store, that list shows a create whose response was lost.

func mayBeLookedUp(c *Call) bool {
	return c.Defect == Keyless && c.Request.Class == catalog.Duplicate
}

// findLookup looks for a list that every run asks first, and whose answer can spare the create.
func (j *Judge) findLookup(c *Call) {
	var lists []*sym.Op
	asked := logic.False
	for _, op := range j.Ops {
		if op.ReadsProvider() && op.Provider == c.Provider && Lists(op.Request.Call, c.Request.Call) && op.MayPrecede(c.Op) && j.spares(op, c.Op) {
			lists, asked = append(lists, op), j.Or(asked, op.When)
		}
	}
	if len(lists) == 0 || j.Possible(j.And(c.When, asked.Not()), j.Normal) {
		return
	}
	c.Lookup = lists[0]
	for _, list := range lists {
		if j.Possible(j.And(c.When, list.When), j.Failing(list)) {
			c.Lookup, c.LookupFailsOpen = list, true
		}
	}
}

// spares reports whether a run that skips a create would have made it, had a list answered otherwise.
func (j *Judge) spares(list, create *sym.Op) bool {
	skipped := j.And(list.When, create.When.Not())
	ifEmpty := j.Assuming(func(atom logic.Lit) logic.Lit {
		if atom == list.Exists {
			return logic.False
		}
		return j.Normal(atom)
	})
	if j.Possible(j.And(skipped, ifEmpty(create.When)), j.Normal) {
		return true
	}
	// A list that is decoded by hand shows only in the tests of its contents. Those
	// that end in an error are about the response, not about the object.
	otherwise := map[logic.Lit]logic.Lit{}
	for _, test := range guard.TestsByOp(j.Trace, func(op *sym.Op) bool { return op == list })[list].Tests {
		for _, atom := range j.Atoms(test.Holds) {
			otherwise[atom] = j.Atom()
		}
	}
	ifOtherwise := j.Assuming(func(atom logic.Lit) logic.Lit {
		if other, ok := otherwise[atom]; ok {
			return other
		}
		return j.Normal(atom)
	})
	return j.Possible(j.All(skipped, j.Succeeds, j.answersWithError().Not(), ifOtherwise(create.When)), j.Normal)
}
