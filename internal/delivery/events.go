package delivery

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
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
	for _, test := range e.onDecidingField(tests, condition) {
		if has := e.inEveryReading(test); e.Normally(condition, has) && (wanted == nil || wanted(e.And(condition, has))) {
			types, hasOne = append(types, test.Against.Unboxed().Text), e.Or(hasOne, test.Holds)
		}
	}
	slices.Sort(types)
	return slices.Compact(types), cmp.Or(hasOne, logic.True)
}

// onDecidingField keeps the tests of a field that has a tested value wherever a condition holds, if there is such a field.
// A subtype that is tested in some other branch says nothing of this one.
func (e *Entry) onDecidingField(tests []*eval.Test, condition logic.Lit) []*eval.Test {
	isOther := map[ir.Member]logic.Lit{}
	for _, test := range tests {
		field := test.Subject.Source.Member
		if _, ok := isOther[field]; !ok {
			isOther[field] = logic.True
		}
		isOther[field] = e.And(isOther[field], test.Holds.Not())
	}
	if len(isOther) == 1 {
		return tests
	}
	deciding := slices.DeleteFunc(slices.Clone(tests), func(test *eval.Test) bool { return e.Normally(condition, isOther[test.Subject.Source.Member]) })
	if len(deciding) == 0 {
		return tests
	}
	return deciding
}

// inEveryReading is the condition that a test holds and no other reading of the event gives it another
// type. A trace reads the event anew on each way into the handler, as from two branches of middleware.
func (e *Entry) inEveryReading(test *eval.Test) logic.Lit {
	has, ok := e.hasOnlyType[test]
	if !ok {
		has = test.Holds
		for _, other := range e.typeTests() {
			isAnotherReading := other.Subject != test.Subject && other.Subject.Source.Member == test.Subject.Source.Member
			if isAnotherReading && other.Against.Unboxed().Text != test.Against.Unboxed().Text {
				has = e.And(has, other.Holds.Not())
			}
		}
		e.hasOnlyType[test] = has
	}
	return has
}

// typeTests lists the comparisons of an event's envelope with a text.
func (e *Entry) typeTests() []*eval.Test {
	if e.ofType == nil {
		e.ofType, e.hasOnlyType = []*eval.Test{}, map[*eval.Test]logic.Lit{}
		for _, test := range e.Tests {
			if test.Against != nil && !test.OfType && test.Against.Unboxed().Kind == sym.Text && (isInEnvelope(test.Subject) || e.isTypeHeader(test.Subject)) {
				e.ofType = append(e.ofType, test)
			}
		}
	}
	return e.ofType
}

func isInEnvelope(v *sym.Value) bool {
	return v.Kind == sym.Symbol && v.From(sym.FromEvent) && !v.From(sym.FromPayload) && v.Source.Level == sym.EnvelopeField
}

func (e *Entry) isTypeHeader(v *sym.Value) bool {
	isHeader := v.Kind == sym.Symbol && v.Origins == sym.FromHeader
	return isHeader && e.IsWebhook() && e.Provider.TypeHeader != "" && strings.EqualFold(v.Source.Text, e.Provider.TypeHeader)
}

// NamedTypes lists the types of event that the handler names.
func (e *Entry) NamedTypes() (types []string) {
	for _, test := range e.typeTests() {
		types = append(types, test.Against.Unboxed().Text)
	}
	return types
}

// HasType is the condition that an event has a type which the handler names.
func (e *Entry) HasType(event string) (has logic.Lit) {
	for _, test := range e.typeTests() {
		if test.Against.Unboxed().Text == event {
			has = e.Or(has, test.Holds)
		}
	}
	return has
}

// TestsForPrefix reports whether the way to an operation hands a library the event's type and one of some prefixes.
func (e *Entry) TestsForPrefix(op *sym.Op, prefixes []string) bool {
	isPrefix := func(v *sym.Value) bool {
		return v.Kind == sym.Text && slices.ContainsFunc(prefixes, func(p string) bool { return strings.TrimSuffix(p, ".") == strings.TrimSuffix(v.Text, ".") })
	}
	return e.AnyTestIn(op.When, func(test *eval.Test) bool {
		isOfType := test.Against == nil && slices.ContainsFunc(test.Subject.Args, isPrefix) && slices.ContainsFunc(test.Subject.Sources(), e.IsType)
		return isOfType && !e.Normally(op.When, test.Holds)
	})
}
