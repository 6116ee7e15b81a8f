package rules

import (
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/guard"
)

// weaklyGuarded lists the harmful effects whose best guard has a strength.
func weaklyGuarded(e *delivery.Entry, strength guard.Strength) []*delivery.Effect {
	return weaklyGuardedAmong(e, strength, func(*delivery.Effect) bool { return true })
}

func weaklyGuardedAmong(e *delivery.Entry, strength guard.Strength, counts func(*delivery.Effect) bool) []*delivery.Effect {
	if e.Once || strength == guard.Forgetful && !e.MayForget() {
		return nil
	}
	// A line that some way reaches with no guard at all is mended for that first.
	unguarded := newDefects(e)
	for _, effect := range effectsThat(e, delivery.Kind.Repeatable, func(effect *delivery.Effect) bool { return counts(effect) && effect.IsUnguarded() }) {
		unguarded.add(effect.Op)
	}
	return effectsThat(e, delivery.Kind.Repeatable, func(effect *delivery.Effect) bool {
		return counts(effect) && !unguarded.has(effect.Op) && effect.Guard() != nil && effect.Guard().Strength == strength
	})
}
