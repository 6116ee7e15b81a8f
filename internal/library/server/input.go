package server

import (
	"reflect"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/sym"
)

// InputField returns what a framework puts in a field of a route's input: the header
// that its tag names, or the event that its type holds. It returns nil for any other field.
func InputField(m *eval.Machine, part *sym.Value) *sym.Value {
	member := part.Source.Member
	if m.Boundary == nil || !m.Mode.Delivers() || !m.Program.IsTypedInput(member.Owner) {
		return nil
	}
	if name := reflect.StructTag(m.Program.Field(member).Tag).Get("header"); name != "" {
		return Header(m, name)
	}
	provider := m.Program.EventProvider(part.Type.Deref())
	if provider == nil {
		return nil
	}
	event := m.Symbol(sym.FromRequest|sym.FromEvent, part.Type)
	event.Source.Provider, Receive(m, provider).Value = provider, event
	return event
}

// FillRequestField puts the request in an argument that is the program's own wrapper for one, and reports whether it is.
func FillRequestField(m *eval.Machine, arg *sym.Value) bool {
	for _, field := range m.Program.Fields(arg.Type) {
		if m.Program.Means(field.Type, catalog.Request) {
			m.Store(m.AddressOf(arg, field.Name), Request(m, field.Type))
			return true
		}
	}
	return false
}
