package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// weaklyGuarded lists the harmful effects whose best guard has a strength, one for each guard.
func weaklyGuarded(e *delivery.Entry, strength guard.Strength) []*delivery.Effect {
	if e.Once || strength == guard.Forgetful && !e.MayForget() {
		return nil
	}
	reported := map[*sym.Op]bool{}
	// A job's line gets one warning, and a missing guard there is mended before a weak one.
	unguardedLines := map[*ir.Instr]bool{}
	weak := e.Distinct(func(effect *delivery.Effect) bool {
		if line := effect.Place.Blamed().Instr; !e.IsWebhook() {
			if unguardedLines[line] = unguardedLines[line] || effect.IsUnguarded() && isSeriousInJob(effect); unguardedLines[line] {
				return false
			}
		}
		isHarmful := e.IsWebhook() || effect.Kind != delivery.Post
		return isHarmful && effect.Guard() != nil && effect.Guard().Strength == strength && !effect.IsBookkeeping() && !isUnguardedBeside(e, effect)
	})
	return slices.DeleteFunc(weak, func(effect *delivery.Effect) bool {
		repeated := reported[effect.Guard().Test] || unguardedLines[effect.Place.Blamed().Instr]
		reported[effect.Guard().Test] = true
		return repeated
	})
}

// isUnguardedBeside reports whether the same line also reaches a like effect with
// no guard at all, which is then the defect to report.
func isUnguardedBeside(e *delivery.Entry, effect *delivery.Effect) bool {
	blamed := effect.Place.Blamed()
	return slices.ContainsFunc(e.Effects, func(other *delivery.Effect) bool {
		return tableOf(other.Op) == tableOf(effect.Op) && other.Place.Blamed() == blamed && other.IsUnguarded() && !other.IsBookkeeping()
	})
}

func tableOf(op *sym.Op) string {
	if op.Access == nil {
		return ""
	}
	return op.Access.Table
}
