package eval

import (
	"maps"
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// dispatched ties each function of a constant table to the keys under which it stands, as
// a switch would. It returns nil unless the value is an element of one that holds all the options.
func (m *Machine) dispatched(element sym.Alternative, options []*sym.Value) (alts []sym.Alternative) {
	v := element.Value
	if len(options) == 0 || v.Kind != sym.Symbol || v.Source.Key == nil || v.Source.Parent == nil || !m.Mode.Delivers() {
		return nil
	}
	table := m.Program.FuncTable(m.NodeOf(v).Member)
	if table == nil {
		return nil
	}
	keysOf := map[string][]logic.Lit{}
	for _, key := range slices.Sorted(maps.Keys(table.Entries)) {
		id := table.Entries[key].Text
		keysOf[id] = append(keysOf[id], m.Equal(v.Source.Key, sym.NewText(key)))
	}
	found := logic.False
	for _, option := range options {
		keys := keysOf[option.Member().ID()]
		if keys == nil {
			return nil
		}
		// Outside a trace two comparisons are not yet known to exclude each other.
		when := m.And(found.Not(), m.Any(keys...))
		alts, found = append(alts, sym.Alternative{When: m.And(element.When, when), Value: option}), m.Or(found, when)
	}
	m.Survive(m.Or(element.When.Not(), found))
	return alts
}

// translated reads a literal set, or map of texts or flags, by a part of the event, as a switch would. It returns nil for any other read.
func (m *Machine) translated(from, key *sym.Value) *sym.Value {
	if !m.Mode.Delivers() || !isWirable(from) || from.Source.Key != nil || !key.From(sym.FromEvent) || key.From(sym.FromStore) {
		return nil
	}
	table, typ := m.Program.ConstantTable(m.NodeOf(from).Member), m.Program.Underlying(m.Program.Underlying(from.Type).Elem())
	if isSet := typ.IsUnnamedStruct() && len(m.Program.Fields(typ)) == 0; table == nil || typ != ir.StringType && typ != ir.BoolType && !isSet {
		return nil
	}
	value, found := sym.Nil, logic.False
	for _, name := range slices.Sorted(maps.Keys(table.Entries)) {
		hit := m.Equal(key, sym.NewText(name))
		value, found = sym.Choose(hit, constantOf(table.Entries[name].Text, typ), value), m.Or(found, hit)
	}
	m.Work(len(table.Entries))
	return sym.Gather(value, sym.NewBool(found, key))
}

func constantOf(text string, typ ir.Type) *sym.Value {
	if typ == ir.BoolType {
		return sym.NewBool(logic.Of(text == "true"))
	}
	return sym.NewText(text)
}

// registered returns what the program put in a map of implementations under the constant name by which an element was read, or nil.
func (m *Machine) registered(element *sym.Value) *link.Registered {
	if !isWirable(element) || element.Source.Key == nil || element.Source.Key.Kind != sym.Text || !m.Program.IsInterface(element.Type) {
		return nil
	}
	return m.Program.RegisteredAs(m.NodeOf(element).Member, element.Source.Key.Text)
}
