package eval

import (
	"maps"
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// dispatched ties each function of a literal table to the keys under which it stands, as
// a switch would. It returns nil unless the value is an element of one that holds all the options.
func (m *Machine) dispatched(element sym.Alternative, options []*sym.Value) (alts []sym.Alternative) {
	v := element.Value
	if len(options) == 0 || v.Kind != sym.Symbol || v.Source.Key == nil || v.Source.Parent == nil || !m.Mode.Delivers() {
		return nil
	}
	table := m.Program.ConstantTable(m.NodeOf(v).Member)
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
		keys := keysOf[option.Member.ID()]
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
