package rules

import (
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/guard"
)

// weaklyGuarded lists the harmful effects whose best guard has a strength.
func weaklyGuarded(e *delivery.Entry, strength guard.Strength) []*delivery.Effect {
	if e.Once || strength == guard.Forgetful && !e.MayForget() {
		return nil
	}
	// A line that some way reaches with no guard at all is mended for that first.
	unguarded := newDefects(e)
	for _, effect := range effectsThat(e, delivery.Kind.Repeatable, (*delivery.Effect).IsUnguarded) {
		unguarded.add(effect.Op)
	}
	return effectsThat(e, delivery.Kind.Repeatable, func(effect *delivery.Effect) bool {
		return !unguarded.has(effect.Op) && effect.Guard() != nil && effect.Guard().Strength == strength
	})
}
