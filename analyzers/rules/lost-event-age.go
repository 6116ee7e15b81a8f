package rules

import (
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the limits on an event's age that turn its retries away. A retry has a new signature, but the event's old time.

// ageLimit is a comparison of the event's age with a constant.
type ageLimit struct {
	clock    *sym.Value
	limit    time.Duration
	isPassed logic.Lit
}

func (a ageLimit) isCopyOf(other ageLimit) bool {
	return a.clock.Source.Place.Instr == other.clock.Source.Place.Instr && a.limit == other.limit
}

func (s *lossSearch) findAgeLimits() {
	if s.Horizon == 0 {
		return
	}
	// A trace has a copy of the comparison for each way to it.
	var limits []ageLimit
	for _, test := range s.Tests {
		age, ok := s.ageLimitIn(test)
		if !ok || age.limit >= s.Horizon {
			continue
		}
		if i := slices.IndexFunc(limits, age.isCopyOf); i >= 0 {
			limits[i].isPassed = s.And(limits[i].isPassed, age.isPassed)
		} else {
			limits = append(limits, age)
		}
	}
	for _, age := range limits {
		isWork := func(w *delivery.Effect) bool {
			return w.Kind != delivery.Record && s.Normally(w.When, s.Received)
		}
		isDoneLate := func(w *delivery.Effect) bool { return isWork(w) && s.Normally(w.When, age.isPassed) }
		if i := slices.IndexFunc(s.work, isWork); i >= 0 && !slices.ContainsFunc(s.work, isDoneLate) {
			s.losses = append(s.losses, loss{kind: tooOld, work: s.work[i].Op, at: age.clock.Source.Place, limit: age.limit})
		}
	}
}

func (s *lossSearch) ageLimitIn(test *eval.Test) (ageLimit, bool) {
	if !test.Ordered {
		return ageLimit{}, false
	}
	age, bound, isPassed := test.Against, test.Subject, test.Holds
	if !bound.IsConstant() {
		age, bound, isPassed = bound, age, isPassed.Not()
	}
	n, isNumber := bound.Integer()
	clock := s.clockLessEventsTime(age)
	if !isNumber || n <= 0 || clock == nil {
		return ageLimit{}, false
	}
	// A difference of Unix times counts seconds. No limit of a duration is as short as the nanoseconds of a second.
	limit := time.Duration(n)
	if limit < time.Second && age.Kind == sym.Sum {
		limit *= time.Second
	}
	return ageLimit{clock, limit, isPassed}, limit >= time.Second
}

// clockLessEventsTime returns the clock in a value that is made from it and then from the event's time, or nil.
// The other order tells how far the event lies ahead.
func (s *lossSearch) clockLessEventsTime(v *sym.Value) *sym.Value {
	if v.Kind != sym.Sum && v.Kind != sym.Derived || !v.IsFresh() {
		return nil
	}
	parts := slices.DeleteFunc(v.Sources(), func(part *sym.Value) bool { return !part.From(sym.FromFresh | sym.FromEvent) })
	if len(parts) == 2 && s.Program.Catalog.NamesField(catalog.Clock, parts[0].Source.Text) && s.IsEventsTime(parts[1]) {
		return parts[0]
	}
	return nil
}
