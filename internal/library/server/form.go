package server

import (
	"reflect"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file reads the webhooks that come as a form, or that the program decodes into a map.

const (
	formFieldPrefix = "form field "
	byField         = "a field"
)

// IsMarkedByField recognises the read of a field that shows whose webhook this is. Other fields may have been read before it.
func IsMarkedByField(op *sym.Op) bool { return op.Kind == sym.Receive && op.Text == byField }

// formValue reads one field of a webhook's form. It returns nil in any other code.
func formValue(c *eval.Call) *sym.Value {
	name, isConstant := c.At(c.Entry.Key).Constant()
	if !isConstant || !c.Mode.Delivers() {
		return nil
	}
	values := c.Concrete(c.At(c.Entry.Value))
	if c.Entry.Value != "" && !c.Snapshot(values).From(sym.FromRequest) {
		return nil
	}
	noteField(c.Machine, name)
	provider := Received(c.Machine)
	if provider == nil || provider.FetchedBy != "" && c.Entry.Value != "" && !holdsForm(c.Machine, values) {
		return nil
	}
	field := formField(c.Machine, provider, name)
	NoteContent(c.Machine, provider, field)
	return c.Returning(field)
}

// holdsForm tells the form from the query of the URL. A body that the program parses itself is a form too.
func holdsForm(m *eval.Machine, values *sym.Value) bool {
	if values.Kind == sym.Derived {
		return !strings.HasPrefix(values.Text, "net/url.URL.")
	}
	field := m.Program.Library(m.NodeOf(values).Member)
	return field != nil && field.Has(catalog.Form)
}

func formField(m *eval.Machine, provider *catalog.Provider, name string) *sym.Value {
	return m.Shared(formFieldPrefix+name, func() *sym.Value {
		v := m.Symbol(sym.FromRequest|sym.FromEvent, ir.StringType)
		v.Source.Provider, v.Source.Level = provider, sym.EnvelopeField
		isEventID := name != provider.FetchedBy && m.Program.Catalog.NamesField(catalog.EventID, name)
		if isType := len(provider.Envelope) > 0 && provider.Envelope[0] == name; !isEventID && !isType {
			eval.Descend(v)
		}
		return v
	})
}

// noteField records a webhook where the code reads the field that marks one.
func noteField(m *eval.Machine, name string) {
	provider := m.Program.ProviderMarking(name)
	if provider != nil && m.Program.NamesEventFields(m.Here().Frame.Func.Package, provider) {
		Receive(m, provider).Text = byField
	}
}

// NoteFieldInMap is noteField for a map that holds the request's content.
func NoteFieldInMap(m *eval.Machine, use eval.MapUse) {
	name, isConstant := use.Key.Constant()
	isMark := isConstant && use.Verb == sqltext.Select && m.Program.ProviderMarking(name) != nil
	if isMark && m.Mode.Delivers() && use.Map.From(sym.FromRequest) {
		noteField(m, name)
	}
}

// NoteContent records where the content of a webhook is read, if nothing else in the request marks it as one.
func NoteContent(m *eval.Machine, provider *catalog.Provider, content *sym.Value) {
	if provider.FetchedBy != "" {
		Receive(m, provider).Value = content
	}
}

// IsPostedField reports whether a value is a field of the request's form or body, read by its name or bound to a struct.
func IsPostedField(m *eval.Machine, v *sym.Value, name string) bool {
	if v.Kind != sym.Symbol || !v.From(sym.FromRequest) {
		return false
	}
	declared := m.Program.Field(v.Source.Member)
	tag, _, _ := strings.Cut(reflect.StructTag(declared.Tag).Get("form"), ",")
	if v.Source.Shared == formFieldPrefix+name || orm.SameColumn(tag, name) {
		return true
	}
	field, isOfEvent := FieldOf(m.Program.Program, v)
	return isOfEvent && v.Source.Provider != nil && v.Source.Provider.FlatEvents && slices.Equal(field.Path, []string{name})
}
