package rules

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the losses in which no store operation in view is what fails.

// findDoomed reports a call that fails on every delivery, where nothing else does the work.
func (s *lossSearch) findDoomed(op *sym.Op) {
	if s.IsWork(op) && s.isNew(op.Place, op) && s.Normally(op.WhenFirst, s.Received, s.accepted, s.doneBesides(op, nil).Not()) {
		s.add(loss{kind: doomed, work: op, at: op.Place})
	}
}

// findSwallowedForward reports a call to another service that is a webhook's only work.
func (s *lossSearch) findSwallowedForward(effect *delivery.Effect) {
	op := effect.Op
	forwards := effect.Kind == delivery.Post || effect.Kind == delivery.Opaque || op.Kind == sym.Unreadable
	if !forwards || !s.IsWebhook() || op.Fails == logic.False || op.Async || op.Origins()&sym.FromEvent == 0 {
		return
	}
	line := s.DroppedAt(op)
	if s.isFirstTry(line, op) && s.IfFails(op, s.acceptedAfter(op), s.anyEffectBesides(op).Not()) && effect.Stake() == delivery.Value {
		s.add(loss{kind: swallowed, work: op, at: line})
	}
}

// anyEffectBesides is the condition that a run changes or sends something else than one operation and a record of the delivery.
func (s *lossSearch) anyEffectBesides(op *sym.Op) logic.Lit {
	var done []logic.Lit
	for _, effect := range s.Effects {
		if effect.Op != op && !s.isOnlyMark(effect) && effect.Op.Kind != sym.Mail {
			done = append(done, effect.When)
		}
	}
	return s.Any(done...)
}

// storesDefault reports whether a failed list is taken for an empty one, so that a write
// stores a constant in the place of what the provider would have answered.
func (s *lossSearch) storesDefault(list *sym.Op) bool {
	if !list.ReadsProvider() || strings.HasSuffix(list.Request.Call, "*") {
		return false
	}
	isListed := func(v *sym.Value) bool { return v.Source != nil && v.Source.Op == list }
	return slices.ContainsFunc(s.work, func(w *delivery.Effect) bool {
		isOverwritten := w.IsUpdate() || w.IsInsert() && len(w.Access.ConflictSet) > 0
		return isOverwritten && list.MayPrecede(w.Op) && slices.ContainsFunc(w.Access.Set, func(set sym.Assignment) bool {
			if !set.Value.Contains(sym.FromProvider, isListed) {
				return false
			}
			isDefault := s.Decide(set.Value, func(v *sym.Value) logic.Lit { return logic.Of(v.IsConstant()) })
			return s.IfFails(list, s.acceptedAfter(list), s.Lasting(w.Op), isDefault)
		})
	})
}
