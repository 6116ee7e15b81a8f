package delivery

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file tells which of a provider's fields a value is.

func (e *Entry) fieldIs(v *sym.Value, meaning catalog.Meaning) (is, inObject bool) {
	field, ok := server.FieldOf(e.Program.Program, v)
	return ok && field.Is(e.Program.Program, meaning), field.InObject
}

// IsEventsID recognises the ID of the event itself.
func (e *Entry) IsEventsID(v *sym.Value) bool {
	isID, inObject := e.fieldIs(v, catalog.EventID)
	return isID && !inObject
}

// IsEventsTime recognises the time at which the event itself was made.
func (e *Entry) IsEventsTime(v *sym.Value) bool {
	isTime, inObject := e.fieldIs(v, catalog.EventTime)
	return isTime && !inObject
}

// IsObjectsID recognises the ID of the object that the event carries.
func (e *Entry) IsObjectsID(v *sym.Value) bool {
	isID, inObject := e.fieldIs(v, catalog.EventID)
	return isID && inObject
}

// IsType recognises the event's type.
func (e *Entry) IsType(v *sym.Value) bool {
	isCommon, inObject := e.fieldIs(v, catalog.CommonField)
	return isCommon && !inObject
}

// IsCommon recognises what unrelated events share: their type, an amount or the customer.
func (e *Entry) IsCommon(v *sym.Value) bool {
	isCommon, _ := e.fieldIs(v, catalog.CommonField)
	isCustomer, _ := e.fieldIs(v, catalog.CustomerField)
	return isCommon || isCustomer || e.isEventsAmount(v)
}

func (e *Entry) isEventsAmount(v *sym.Value) bool {
	isAmount, _ := e.fieldIs(v, catalog.AmountField)
	return isAmount
}

// ReadsField reports whether a value is made from one of some fields of the event's object.
func (e *Entry) ReadsField(v *sym.Value, names []string) bool {
	return v.From(sym.FromPayload) && slices.ContainsFunc(v.Sources(), func(part *sym.Value) bool {
		field, ok := server.FieldOf(e.Program.Program, part)
		return ok && field.IsUnder(names)
	})
}

// HoldsOnType reports whether a value, on one type of event, may be made from a part that passes a test.
func (e *Entry) HoldsOnType(v *sym.Value, event string, test func(*sym.Value) bool) bool {
	return slices.ContainsFunc(e.Inputs(v, sym.FromEvent), func(input sym.Alternative) bool {
		return test(input.Value) && e.Normally(e.HasType(event), input.When)
	})
}
