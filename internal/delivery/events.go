package delivery

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// EventTypes lists, sorted, the types of event for which a condition can hold, and gives the
// condition that an event has one. The list is empty if types that the code does not name will do too.
func (e *Entry) EventTypes(condition logic.Lit, wanted func(logic.Lit) bool) (types []string, hasOne logic.Lit) {
	tests, isOther := e.typeTests(), logic.True
	for _, test := range tests {
		isOther = e.And(isOther, test.Holds.Not())
	}
	if len(tests) == 0 || e.Normally(condition, isOther) {
		return nil, logic.True
	}
	for _, test := range tests {
		if e.Normally(condition, test.Holds) && (wanted == nil || wanted(e.And(condition, test.Holds))) {
			types, hasOne = append(types, test.Against.Unboxed().Text), e.Or(hasOne, test.Holds)
		}
	}
	slices.Sort(types)
	return slices.Compact(types), cmp.Or(hasOne, logic.True)
}

// typeTests lists the comparisons of an event's envelope with a text.
func (e *Entry) typeTests() []*eval.Test {
	if e.ofType == nil {
		e.ofType = []*eval.Test{}
		for _, test := range e.Tests {
			if test.Against != nil && test.Against.Unboxed().Kind == sym.Text && isInEnvelope(test.Subject) {
				e.ofType = append(e.ofType, test)
			}
		}
	}
	return e.ofType
}

func isInEnvelope(v *sym.Value) bool {
	return v.Kind == sym.Symbol && v.From(sym.FromEvent) && !v.From(sym.FromPayload) && v.Source.Level == sym.EnvelopeField
}
