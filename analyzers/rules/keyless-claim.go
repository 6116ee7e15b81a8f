package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// An insert whose conflict would skip the work is a claim. With no unique key
// behind it, the defect shows in that work, and the key is the remedy for both.

func isClaim(effect *delivery.Effect) bool {
	return effect.Kind == delivery.Insert && (effect.Access.Conflict == sqltext.Ignore || effect.ConflictTested)
}

// keylessClaims maps each repeated write of value to the claim that would stop it, if it had a key.
// It also returns those claims as a set.
func keylessClaims(e *delivery.Entry, repeated []*delivery.Effect) (claimOf map[*delivery.Effect]*delivery.Effect, stopsWork map[*delivery.Effect]bool) {
	claims := slices.DeleteFunc(slices.Clone(repeated), func(effect *delivery.Effect) bool { return !isClaim(effect) })
	claimOf, stopsWork = map[*delivery.Effect]*delivery.Effect{}, map[*delivery.Effect]bool{}
	for _, effect := range repeated {
		isValue := effect.Kind == delivery.Increment || effect.Kind == delivery.Insert
		if len(claims) == 0 || !isValue || isClaim(effect) || effect.IsBookkeeping() {
			continue
		}
		wouldStop := func(claim *delivery.Effect) bool {
			runsAfter := claim.MayPrecede(effect.Op) && e.RunsWith(effect.Op, claim.Op)
			return runsAfter && !e.Possible(e.And(effect.When, claim.Exists), nil)
		}
		if i := slices.IndexFunc(claims, wouldStop); i >= 0 {
			claimOf[effect], stopsWork[claims[i]] = claims[i], true
		}
	}
	return claimOf, stopsWork
}
