package eval

import (
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// MapUse is a read, a write or a delete of one key.
type MapUse struct {
	Verb     sqltext.Verb
	Map, Key *sym.Value
	// Value is what a write stores, and Type the type of what a read returns.
	Value *sym.Value
	Type  ir.Type
}

// useMap returns, for a read, a tuple of the value and whether it is there.
func (m *Machine) useMap(use MapUse) *sym.Value {
	if v := m.Library.Map(m, use); v != nil {
		return v
	}
	switch use.Verb {
	case sqltext.Select:
		return m.LookUp(use.Map, use.Key)
	case sqltext.Insert:
		m.SetEntry(use.Map, use.Key, use.Value)
	case sqltext.Delete:
		m.forgetSize(use.Map)
	}
	return sym.Nil
}

// forgetSize notes that entries may have left a map. Which ones is not followed.
func (m *Machine) forgetSize(of *sym.Value) {
	for _, leaf := range m.Leaves(of) {
		if leaf.Kind == sym.Pointer && len(leaf.Cell.Entries) > 0 {
			m.Disturb(leaf, m.Symbol(sym.FromUnknown, ""))
		}
	}
}

// hasEntries is the condition under which a map, whose entries are all in view, surely holds some.
func (m *Machine) hasEntries(c *sym.Cell) (some logic.Lit) {
	if c.Value != sym.Nil || !m.Program.Underlying(c.Type).IsMap() {
		return logic.False
	}
	for _, e := range c.Entries {
		some = m.Or(some, e.When)
	}
	return some
}

// SetEntry writes to a map.
func (m *Machine) SetEntry(to, key, value *sym.Value) {
	for _, alt := range m.Alternatives(to) {
		if c := m.Target(alt.Value); c != nil {
			c.Entries = append(c.Entries, sym.Entry{When: m.And(m.since(c), alt.When), Key: key, Value: value})
			if m.touch(c); m.Loop != nil && c.BornAt <= m.Loop.Started && !m.Loop.Repeating().Unrolled {
				c.Filled = m.Loop.Repeating()
			}
		}
	}
}

// IsRepeated reports whether one pass of the current loop stands for many that all see a cell.
func (m *Machine) IsRepeated(c *sym.Cell) bool {
	return m.Loop != nil && !m.Loop.Unrolled && c.BornAt <= m.Loop.Started
}

// Unlisted is the value that holds a map's other entries; it is nil if they are all in view.
func Unlisted(v *sym.Value) *sym.Value {
	switch v.Kind {
	case sym.Pointer:
		return v.Cell.Value
	case sym.Collection:
		return sym.Nil
	}
	return v
}

// LookUp reads a map. It returns a tuple of the value and whether it is there.
func (m *Machine) LookUp(from, key *sym.Value) *sym.Value {
	return m.Transform(from, func(from *sym.Value) *sym.Value {
		if from.Kind == sym.Box {
			return m.LookUp(from.Args[0], key)
		}
		if v := m.translated(from, key); v != nil {
			return v
		}
		base := Unlisted(from)
		value := m.Transform(base, func(base *sym.Value) *sym.Value { return m.Element(base, key) })
		if entry := m.registered(value); entry != nil && entry.Always {
			return sym.Gather(value, sym.NewBool(logic.True))
		}
		if picked := m.dispatched(value); picked != nil {
			return picked
		}
		hits := []logic.Lit{m.Truth(value)}
		holdsTexts := m.Program.Underlying(m.Program.Underlying(m.TypeOf(from).Deref()).Elem()) == ir.StringType
		for _, e := range m.Entries(from) {
			hit, held := m.And(e.When, m.hasKey(e.Key, key)), e.Value
			if holdsTexts && key.Kind == sym.Text && !e.Key.IsConstant() {
				held = textUnder(m, []*sym.Value{key, e.Key, e.Value})
			}
			value, hits = sym.Choose(hit, held, value), append(hits, hit)
		}
		m.Work(len(hits))
		return sym.Gather(value, sym.NewBool(m.Any(hits...), key, base))
	})
}

// hasKey is the condition that an entry has a key. One entry with a computed key may stand for all that a loop has made.
func (m *Machine) hasKey(ofEntry, key *sym.Value) logic.Lit {
	if !key.IsConstant() || key.IsEmpty() {
		return m.Equal(key, ofEntry)
	}
	return m.Decide(ofEntry, func(ofEntry *sym.Value) logic.Lit {
		if ofEntry.Kind == sym.Symbol || ofEntry.Kind == sym.Derived || ofEntry.From(sym.FromLoop) {
			return m.undecided(isAmong, ofEntry, key, Branch)
		}
		return m.Equal(key, ofEntry)
	})
}

// textUnder gives a constant key its own text, where an entry stands for all that a loop has made.
// Its operands are that key, and the entry's key and text.
func textUnder(m *Machine, operands []*sym.Value) *sym.Value {
	key, ofEntry, text := operands[0], operands[1], operands[2]
	isOwnOfKey := ofEntry.From(sym.FromLoop)
	if text.IsConstant() || !isOwnOfKey && !ofEntry.Contains(0, IsRemote) {
		return text
	}
	return remember(text, "?under "+key.Text, func() *sym.Value {
		if isOwnOfKey {
			own := sym.Derive(text, key)
			own.Type = ir.StringType
			return own
		}
		return m.Postpone(text.Origins, ir.StringType, textUnder, operands...)
	})
}

// Entries lists the entries of a map that are in view.
func (m *Machine) Entries(v *sym.Value) (entries []sym.Entry) {
	if v.Kind == sym.Collection {
		for i := 0; i < len(v.Args); i += 2 {
			entries = append(entries, sym.Entry{When: logic.True, Key: v.Args[i], Value: v.Args[i+1]})
		}
	}
	if v.Cell == nil {
		return entries
	}
	return append(entries, v.Cell.Entries...)
}

// anyEntry is one step of a range over a map or a string: whether there is
// one, its key and its value.
func (m *Machine) anyEntry(from *sym.Value) *sym.Value {
	turn := m.Symbol(sym.FromLoop, "")
	return m.Transform(from, func(from *sym.Value) *sym.Value {
		if m.pass != nil && m.pass.Unrolled && from.Kind == sym.Pointer {
			if round := m.pass.round; round < len(from.Cell.Entries) {
				e := from.Cell.Entries[round]
				return sym.Gather(sym.NewBool(logic.True), e.Key, e.Value)
			}
			return nil
		}
		var steps []*sym.Value
		for _, e := range m.Entries(from) {
			steps = append(steps, sym.Gather(sym.NewBool(m.And(e.When, m.Atom())), e.Key, e.Value))
		}
		if len(steps) > 0 {
			steps = []*sym.Value{m.pickedBy(turn, steps)}
		}
		if base := m.Representative(Unlisted(from)); base != sym.Nil {
			steps = append(steps, sym.Gather(sym.NewBool(m.Atom()), sym.Derive(base, turn), m.Element(base, turn)))
		}
		if len(steps) == 0 {
			return sym.Gather(sym.NewBool(logic.False), sym.Nil, sym.Nil)
		}
		return m.AnyOf(steps)
	})
}

// Pair is a named part of a map, a struct or an ordered document.
type Pair struct {
	Name  string
	Value *sym.Value
}

// Pairs lists the entries of a map that have constant keys.
func (m *Machine) Pairs(v *sym.Value) (pairs []Pair) {
	if v = m.Concrete(v); v.IsInput() && m.Program.Underlying(v.Type).IsMap() {
		v = m.Concrete(m.Open(v)) // a map in a field is passed as data
	}
	if v.Kind != sym.Pointer && v.Kind != sym.Collection {
		return nil
	}
	for _, e := range m.Entries(v) {
		if name, ok := e.Key.Constant(); ok && name != "" {
			pairs = append(pairs, Pair{name, e.Value})
		}
	}
	return pairs
}

// MayBeStore reports whether a map outlives the messages of a consumer's loop, and so may remember them.
func (m *Machine) MayBeStore(c *sym.Cell) bool {
	inMessageLoop := m.Mode == Consumer && m.Loop != nil && m.Loop.Outer == nil
	return inMessageLoop && c.BornAt <= m.Loop.Started && m.Program.Underlying(c.Type).IsMap()
}

// NewMap returns an empty map.
func (m *Machine) NewMap() *sym.Value { return m.allocate(ir.MapOf(ir.AnyType), nil) }

// CondensedEntries joins the entries that no lookup can tell apart: those of one
// constant key, and those that put data under computed keys.
func (m *Machine) CondensedEntries(entries []sym.Entry) (joined []sym.Entry) {
	type group struct {
		key        string
		isConstant bool
	}
	places := map[group]int{}
	for _, e := range entries {
		var g group
		g.key, g.isConstant = e.Key.Constant()
		i, ok := places[g]
		if !ok || !g.isConstant && e.Value.Unboxed().Kind == sym.Function {
			places[g], joined = len(joined), append(joined, e)
			continue
		}
		earlier, wins := joined[i], e.When
		if !g.isConstant {
			wins = m.And(e.When, m.Or(earlier.When.Not(), m.Atom()))
		}
		joined[i] = sym.Entry{When: m.Or(earlier.When, e.When), Key: sym.Choose(wins, e.Key, earlier.Key), Value: sym.Choose(wins, e.Value, earlier.Value)}
	}
	return joined
}
