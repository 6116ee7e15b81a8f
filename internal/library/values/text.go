package values

import (
	"regexp"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/sym"
)

// recased changes the letter case of a value's constant alternatives, if the function does.
func recased(c *eval.Call, v *sym.Value) *sym.Value {
	if c.Entry.Text == "" {
		return v
	}
	recase := strings.ToLower
	if c.Entry.Text == "upper" {
		recase = strings.ToUpper
	}
	return c.Transform(v, func(v *sym.Value) *sym.Value {
		if v.Kind != sym.Text {
			return v
		}
		return sym.NewText(recase(v.Text))
	})
}

// statementText matches text that starts as SQL does.
var statementText = regexp.MustCompile(`(?i)^\s*(select|insert|update|delete|with)\s`)

// respelled is a replacement in a statement that keeps its meaning: of its white
// space, or of its placeholders by a driver's. It is nil for any other.
func respelled(c *eval.Call) *sym.Value {
	old, _ := c.Arg(1).Constant()
	isLayout := isWhiteSpace(c.Arg(1)) && isWhiteSpace(c.Arg(2))
	if text := c.At(c.Entry.Value); (isLayout || old == "?") && statementText.MatchString(c.Spell(text)) {
		return text
	}
	return nil
}

func isWhiteSpace(v *sym.Value) bool {
	return v.Kind == sym.Text && v.Text != "" && strings.TrimSpace(v.Text) == ""
}

// output returns text, or adds it to what the call's writer holds.
func output(c *eval.Call, v *sym.Value) *sym.Value {
	if c.Entry.Into == "" {
		return c.Returning(v)
	}
	write(c.Machine, c.At(c.Entry.Into), v)
	return c.AnyResults()
}

// tee writes all of a reader at once, since whoever makes one goes on to read it.
func tee(c *eval.Call) *sym.Value {
	reader := c.At(c.Entry.Value)
	write(c.Machine, c.At(c.Entry.Into), c.AsText(reader))
	return reader
}

func write(m *eval.Machine, writer, v *sym.Value) {
	switch w := m.Concrete(writer); {
	case w.MadeBy(catalog.FanOut):
		for _, each := range m.Recall(w.Step()).AllArgs() {
			write(m, each, v)
		}
	case server.IsResponseWriter(w):
		server.WriteBody(m, v)
	case w.Kind == sym.Pointer || w.IsDerived():
		if written := m.Snapshot(writer); !written.IsEmpty() {
			v = sym.Concatenate(written, v)
		}
		m.Store(writer, v)
	}
}

// AsURL spells a url.URL that was put together field by field.
func AsURL(m *eval.Machine, v *sym.Value) *sym.Value {
	url := m.Representative(m.Open(v))
	if url.Kind != sym.Record {
		return v
	}
	host := url.Fields["Host"]
	if host == nil {
		host = url.Args[0] // it was parsed, and only its path was changed
	}
	if url.Fields["Path"] == nil {
		return host
	}
	return sym.Concatenate(host, sym.NewText("/"), url.Fields["Path"])
}

func join(c *eval.Call) *sym.Value {
	f := c.Entry
	if f.Key != "" {
		values, all := piecesToJoin(c, c.At(f.Value), c.At(f.Key))
		joined := joinAll(c.Machine, values, c.At(f.Key), all)
		return sym.Choose(c.Empty(c.LengthOf(c.At(f.Value))), sym.NewText(""), joined)
	}
	values := c.From(f.Value)
	if start, _ := f.Value.Split(); start == catalog.AtReceiver && f.Into == "" {
		for i := range values {
			values[i] = AsURL(c.Machine, values[i])
		}
	} else if f.Into != "" && !c.Variadic {
		values = []*sym.Value{c.At(f.Value)}
	}
	return joinAll(c.Machine, values, sym.NewText(f.Text), true)
}

// clauseSeparator matches what stands between the columns or the conditions of a statement.
var clauseSeparator = regexp.MustCompile(`(?i)^\s*(,|and|or)\s*$`)

// piecesToJoin lists a list's elements, and reports whether they are all. The caller is asked
// for the text of its list only where that may be SQL, since each answer makes another summary.
func piecesToJoin(c *eval.Call, list, separator *sym.Value) (pieces []*sym.Value, all bool) {
	if list.IsInput() && clauseSeparator.MatchString(separator.Text) {
		if opened := c.Open(list); opened.Kind == sym.Collection {
			pieces, _ = c.Elements(opened)
			return pieces, true // a part that is not in view is among them, as an unknown value
		}
	}
	return c.Elements(list)
}

func joinAll(m *eval.Machine, values []*sym.Value, separator *sym.Value, all bool) *sym.Value {
	var parts []*sym.Value
	for i, v := range values {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, m.AsText(v))
	}
	if !all && (len(parts) == 0 || parts[len(parts)-1].Origins == 0) {
		parts = append(parts, m.Symbol(sym.FromUnknown, ""))
	}
	return sym.Concatenate(parts...)
}
