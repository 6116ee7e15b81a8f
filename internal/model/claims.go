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

// This file finds an application's own idempotency check that is keyed on a fresh value.

// maxClaimClimb is how many callers above a claim are searched for its key.
const maxClaimClimb = 3

func (s *callSearch) claimSeeds() []*ir.Func {
	seeds := s.Mentioning(func(text string) bool {
		if len(text) > 4096 || len(text) < 5 {
			return false
		}
		upper := strings.ToUpper(text)
		return strings.Contains(upper, "DO NOTHING") || strings.Contains(upper, " IGNORE INTO") || strings.Contains(upper, "SELECT EXISTS") || text == "23505"
	})
	return append(seeds, s.Users(func(f *catalog.Function) bool {
		return f.Does == catalog.Claim || f.Does == catalog.Query && f.Has(catalog.Runs) && f.Has(catalog.Ignores) && f.Key != "" && !f.Has(catalog.Memory)
	})...)
}

func isOwnClaim(op *trace.Op) bool {
	a := op.Access
	return !op.InMemory && op.Loop == nil && (a.Verb == sqltext.Insert && (a.Conflict == sqltext.Ignore || op.ConflictTested) || a.Verb == sqltext.Select && a.Counts())
}

func (j *judge) judgeClaim(c *Call) {
	var keys []*trace.Value
	if a := c.Access; a.Verb == sqltext.Select {
		for _, cond := range a.Where {
			if cond.Operator == sqltext.Equal {
				keys = append(keys, cond.Values...)
			}
		}
	} else {
		keys = j.conflictKey(c.Op)
	}
	for _, key := range keys {
		c.open = c.open || key.Origins&(trace.FromParam|trace.FromFresh) != 0
		// A full row under a minted ID is a new row, not a test.
		isNewRow := key.Origins&^(trace.FromFresh|trace.FromUnknown|trace.FromGlobal) == 0 && len(c.Access.Set) > 3
		if !isFresh(key) || isNewRow || !j.skipsEffect(c.Op) {
			continue
		}
		if j.findFresh(c, key); c.Defect == Fresh && c.Cover == Nothing && !behindInterface(c.Mint) {
			c.open = false
			return
		}
		c.Defect = Sound
	}
}

// conflictKey lists the values on which an insert is meant to conflict. It is
// empty if some stable key would catch a repeat anyway.
func (j *judge) conflictKey(op *trace.Op) (values []*trace.Value) {
	columns := op.Access.ConflictColumns
	if table, _ := j.Tables().Table(op.Access.Table); len(columns) == 0 {
		columns = slices.Concat(table.Unique...)
	}
	for _, set := range op.Access.Set {
		if slices.Contains(columns, set.Column) || len(op.Access.Set) == 1 {
			values = append(values, set.Value)
		}
	}
	if slices.ContainsFunc(values, isFresh) && j.uniquenessOf(op) != notUnique {
		return nil
	}
	return values
}

// skipsEffect reports whether finding the key there ends the run quietly, short of an effect.
func (j *judge) skipsEffect(claim *trace.Op) bool {
	smooth := j.Smooth(nil)
	if !j.Possible(j.All(claim.When, claim.Exists, j.Succeeds), smooth) {
		return false
	}
	return slices.ContainsFunc(j.Ops[claim.Index+1:], func(op *trace.Op) bool {
		isEffect := op.Kind == trace.Mail || op.Kind == trace.Post && op.Call != nil && op.Call.Class == catalog.Duplicate ||
			op.Kind == trace.ProviderCall && op.Call.Class != catalog.Reads ||
			isWrite(op) && op.Access.Table != claim.Access.Table && (isAdditive(op.Access.Set) || op.Access.Verb == sqltext.Insert)
		return isEffect && op.When != logic.False && !j.Possible(j.And(op.When, claim.Exists), smooth)
	})
}

// behindInterface reports whether a value was minted by one implementation of
// an interface, such as a fake that stands in for a provider.
func behindInterface(mint Mint) bool {
	path := mint.Path()
	return slices.ContainsFunc(path[:max(len(path)-2, 0)], func(p trace.Place) bool { return p.Instr.Op == ir.Invoke })
}
