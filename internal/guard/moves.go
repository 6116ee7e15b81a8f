package guard

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file reads tests that look a stored state up in a table of allowed moves,
// such as moves[order.State][next], or a search for next in moves[order.State].

// move is such a test, taken apart.
type move struct {
	// home is where the program keeps the table.
	home ir.Member
	// keys select from the table, outermost first. One of them is the stored state.
	keys []*sym.Value
	// sought is what the selected value or list is compared with; nil in a test for emptiness.
	sought *sym.Value
	// isSearch marks a library's search of the list, whose result is tested for being false.
	isSearch bool
}

// moveIn returns the move that a test asks about, if it does.
func (a *Analysis) moveIn(test *eval.Test) (m move, ok bool) {
	entry, sought := test.Subject, test.Against
	if sought != nil && isTableEntry(sought) {
		entry, sought = sought, entry
	}
	if sought == nil && a.isSearch(entry) {
		entry, sought, m.isSearch = entry.Args[0], entry.Args[1], true
	}
	m.sought = sought
	for ; isTableEntry(entry); entry = entry.Source.Parent {
		m.home, m.keys = entry.Source.Node.Member, append(m.keys, entry.Source.Key)
	}
	slices.Reverse(m.keys)
	return m, !test.Ordered && slices.ContainsFunc(m.keys, func(key *sym.Value) bool { return key.Stored() != nil })
}

func (a *Analysis) isSearch(v *sym.Value) bool {
	if v.Kind != sym.Derived || len(v.Args) != 2 || !isTableEntry(v.Args[0]) {
		return false
	}
	f := a.Program.Library(ir.Member{Name: v.Text})
	return f != nil && f.Does == catalog.Contains
}

// isTableEntry recognises an element of a map or list that the program made before the delivery.
func isTableEntry(v *sym.Value) bool {
	isElement := v.Kind == sym.Symbol && v.Source.Parent != nil && v.Source.Key != nil
	return isElement && v.OnlyFrom(sym.FromGlobal|sym.FromParam|sym.FromLoop)
}

// tableKeys lists the keys by which a value, or the list that it is a search of, was selected from a table.
func tableKeys(v *sym.Value) (keys []*sym.Value) {
	if v.Kind == sym.Derived && len(v.Args) > 0 {
		v = v.Args[0]
	}
	for ; isTableEntry(v); v = v.Source.Parent {
		keys = append(keys, v.Source.Key)
	}
	return keys
}

// involves reports whether the move is, or may be, to a written value.
func (m move) involves(written *sym.Value) bool {
	isWritten := func(v *sym.Value) bool { return v.MayBe(written) }
	return m.sought != nil && isWritten(m.sought) || slices.ContainsFunc(m.keys, isWritten)
}

// moveAfter says how the test of a move comes out once a state is written. One
// that is not constant may be any in the table, and they must all agree.
func (a *Analysis) moveAfter(m move, written *sym.Value) outcome {
	table := a.Program.ConstantTable(m.home)
	if table == nil {
		return cannotTell
	}
	if state, ok := written.Constant(); ok {
		return m.from(table, state, written)
	}
	const unlisted = "\x00"
	result := m.from(table, unlisted, written)
	for state := range table.Entries {
		if m.from(table, state, written) != result {
			return cannotTell
		}
	}
	a.Work(len(table.Entries))
	return result
}

// from is the outcome of the test for a row that is in one state.
func (m move) from(entry *link.Constant, state string, written *sym.Value) outcome {
	spell := func(v *sym.Value) (string, bool) {
		if v.Stored() != nil || v.MayBe(written) {
			return state, true
		}
		return v.Constant()
	}
	for _, key := range m.keys {
		if entry == nil || entry.Entries == nil {
			break // the key is an index, and a loop tries them all
		}
		name, ok := spell(key)
		if !ok {
			return cannotTell
		}
		entry = entry.Entries[name]
	}
	if m.sought == nil {
		return isMissingOrFalse(entry)
	}
	sought, ok := spell(m.sought)
	if !ok && entry != nil {
		return cannotTell
	}
	isSought := func(c *link.Constant) bool { return c.Text == sought }
	isFound := entry != nil && (isSought(entry) || slices.ContainsFunc(entry.Items, isSought))
	return outcomeOf(isFound != m.isSearch)
}

// isMissingOrFalse is the outcome of a test for emptiness. A test of whether the key
// is there looks the same, so an entry that is there but empty decides nothing.
func isMissingOrFalse(entry *link.Constant) outcome {
	switch {
	case entry == nil || entry.Text == "false":
		return holds
	case entry.Text != "" || len(entry.Items)+len(entry.Entries) > 0:
		return fails
	}
	return cannotTell
}
