package eval

import (
	"cmp"
	"maps"
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// dispatched reads a constant table of functions as a switch would, and returns the function
// and whether there is one. It returns nil unless the element is of a table that holds all that it may be.
func (m *Machine) dispatched(v *sym.Value) *sym.Value {
	if v.Kind != sym.Symbol || v.Source.Key == nil || v.Source.Parent == nil || !m.Mode.Delivers() || m.Program.Underlying(v.Type) != ir.FuncType {
		return nil
	}
	table, options := m.Program.FuncTable(m.NodeOf(v).Member), m.wiredFunctions(v)
	if table == nil || len(options) == 0 {
		return nil
	}
	targets := map[string][]*target{}
	for _, key := range slices.Sorted(maps.Keys(table.Entries)) {
		entry := table.Entries[key]
		id := cmp.Or(entry.Wrapper.ID, entry.Text)
		i := slices.IndexFunc(targets[id], func(t *target) bool { return t.Text == entry.Text })
		if i < 0 {
			i, targets[id] = len(targets[id]), append(targets[id], &target{Constant: entry})
		}
		targets[id][i].keys = append(targets[id][i].keys, m.Equal(v.Source.Key, sym.NewText(key)))
	}
	var alts []sym.Alternative
	found := logic.False
	for _, option := range options {
		if targets[option.Member().ID()] == nil {
			return nil
		}
		for _, t := range targets[option.Member().ID()] {
			// Outside a trace two comparisons are not yet known to exclude each other.
			when := m.And(found.Not(), m.Any(t.keys...))
			alts, found = append(alts, sym.Alternative{When: when, Value: m.around(t.Constant, option)}), m.Or(found, when)
		}
	}
	return sym.Gather(OneOf(append(alts, sym.Alternative{Value: sym.Nil})), sym.NewBool(found, v.Source.Key))
}

// target is a function in a table, with the conditions under which a key picks it.
type target struct {
	*link.Constant
	keys []logic.Lit
}

// around gives a table's wrapper the one function that an entry has inside it. The wiring knows its other variables.
func (m *Machine) around(entry *link.Constant, option *sym.Value) *sym.Value {
	wrapper := m.Program.Func(entry.Wrapper.ID)
	if wrapper == nil {
		return option
	}
	captured := make([]*sym.Value, len(wrapper.Captured))
	for i := range captured {
		captured[i] = Parameter(wrapper, len(wrapper.Params)+i)
	}
	for _, f := range m.Behaviour(captured[entry.Wrapper.Captured]).Funcs {
		if f.ID() == entry.Text {
			captured[entry.Wrapper.Captured] = wiredFunction(f)
		}
	}
	return sym.NewFunction(option.Member(), false, captured...)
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

// ListedTexts returns the items of a package-level list of texts that never changes, or nil for any other value.
func (m *Machine) ListedTexts(list *sym.Value) (texts []*sym.Value) {
	held := m.Program.Underlying(list.Type)
	if !list.IsSentinel() || !held.IsList() || m.Program.Underlying(held.Elem()) != ir.StringType {
		return nil
	}
	for _, item := range m.Program.ConstantList(m.NodeOf(list).Member) {
		texts = append(texts, sym.NewText(item.Text))
	}
	return texts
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
