package delivery

import (
	"slices"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// EventTypes lists, sorted, the types of event for which a condition can hold.
// It is empty if the condition also holds for types that the code does not name.
func (e *Entry) EventTypes(condition logic.Lit) (types []string) {
	tests, isOther := e.typeTests(), logic.True
	for _, test := range tests {
		isOther = e.And(isOther, test.Holds.Not())
	}
	if len(tests) == 0 || e.Normally(condition, isOther) {
		return nil
	}
	for _, test := range tests {
		if e.Normally(condition, test.Holds) {
			types = append(types, test.Against.Unboxed().Text)
		}
	}
	slices.Sort(types)
	return slices.Compact(types)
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
