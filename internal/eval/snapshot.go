package eval

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// Snapshot replaces pointers by what they point to now.
func (m *Machine) Snapshot(v *sym.Value) *sym.Value { return (&copier{Machine: m}).copy(v) }

// Open is Snapshot for code that looks inside the result: it also asks the
// caller for the text and the records behind any input.
func (m *Machine) Open(v *sym.Value) *sym.Value { return (&copier{Machine: m, opens: true}).copy(v) }

type copier struct {
	*Machine
	opens bool
	// done holds nil for a value that is being copied.
	done map[*sym.Value]*sym.Value
}

func (c *copier) hasParts(v *sym.Value) bool {
	switch v.Kind {
	case sym.Choice, sym.Record, sym.Box, sym.Collection, sym.Tuple:
		return true
	case sym.Concat:
		return c.opens || c.Boundary == nil
	}
	return false
}

func (c *copier) copy(v *sym.Value) *sym.Value {
	if v = c.Narrow(v); !v.IsChanged() && !c.hasParts(v) {
		return c.leaf(v)
	}
	if out, ok := c.done[v]; out != nil {
		return out
	} else if ok {
		return c.reentered(v)
	}
	if c.done == nil {
		c.done = map[*sym.Value]*sym.Value{}
	}
	c.Work(1)
	c.done[v] = nil
	var out *sym.Value
	if v.IsChanged() {
		out = c.copy(c.Read(v.Cell))
	} else {
		out = c.copyParts(v)
	}
	c.done[v] = out
	return out
}

// reentered stands for a value inside itself. Only a pointer makes a real cycle:
// any other value is just what its own cell held before it was written.
func (c *copier) reentered(v *sym.Value) *sym.Value {
	if v.Kind == sym.Pointer {
		return c.Symbol(sym.FromUnknown, "")
	}
	return c.leaf(v)
}

func (c *copier) leaf(v *sym.Value) *sym.Value {
	switch {
	case !v.IsInput():
		return v
	case c.opens && !v.Source.Foreign.Opened:
		return c.ask(Question{Topic: AskOpen, Of: v}, "?open")
	case v.Source.Foreign.Object && !v.Source.Foreign.Whole && !c.IsContext(v):
		return c.ask(Question{Topic: AskWhole, Of: v}, "?whole")
	}
	return v
}

func (c *copier) copyParts(v *sym.Value) *sym.Value {
	args, same := make([]*sym.Value, len(v.Args)), true
	for i, arg := range v.Args {
		args[i] = c.copy(arg)
		same = same && args[i] == arg
	}
	var fields map[string]*sym.Value
	origins := sym.OriginsOf(args...)
	if v.Kind == sym.Record {
		fields = make(map[string]*sym.Value, len(v.Fields))
		for _, name := range v.FieldNames() {
			fields[name] = c.copy(v.Fields[name])
			origins, same = origins|fields[name].Origins, same && fields[name] == v.Fields[name]
		}
	}
	switch {
	case same:
		return v
	case v.Kind == sym.Concat:
		return sym.Concatenate(args...)
	}
	return &sym.Value{Kind: v.Kind, Origins: origins, MayBeComputed: v.MayBeComputed, Cond: v.Cond, Type: v.Type, Tx: v.Tx, Args: args, Fields: fields}
}

// Spell is a value's text, with what the wiring shows of its unknown parts and
// sqltext.Hole for the rest.
func (m *Machine) Spell(v *sym.Value) string { return m.Open(v).Spell(m.WiredText) }

// WiredText is the text that the wiring puts in a field or a package-level variable, or sqltext.Hole.
func (m *Machine) WiredText(v *sym.Value) string {
	if foreign := v.Foreign(); foreign != nil && foreign.Opened {
		return foreign.Spelling
	}
	isKept := v.Kind == sym.Symbol && (v.Origins&(sym.FromParam|sym.FromGlobal) == sym.FromGlobal || v.Source.Member.Name != "")
	if !isKept || v.From(sym.FromStore|sym.FromProvider) {
		return sqltext.Hole
	}
	wired := m.Wired(v)
	if held := v.Source.Parent; len(wired.Texts) > 1 && held != nil && held.Kind == sym.Symbol && held.Source.Member.Owner != "" {
		wired = m.Program.WiredIn(held.Source.Member.Owner, v.Source.Member)
	}
	return m.chooseText(wired)
}

// chooseText takes a provider's address, the only text, or a statement or URL.
// Any other constant is just one of the values that a field may hold.
func (m *Machine) chooseText(wired *link.Wired) string {
	if i := slices.IndexFunc(wired.Texts, m.Program.NamesAnyHost); i >= 0 {
		return wired.Texts[i]
	}
	if len(wired.Texts) == 0 {
		return sqltext.Hole
	}
	first := wired.Texts[0]
	if isOnly := len(wired.Texts) == 1 && !wired.Varies; isOnly || strings.Contains(first, " ") || strings.Contains(first, "://") {
		return first
	}
	return sqltext.Hole
}
