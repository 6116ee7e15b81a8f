package trace

import (
	"strings"

	"github.com/idemlint/idemlint/internal/link"
)

// recased changes the letter case of a value's constant alternatives, if the function does.
func (c *libraryCall) recased(v *Value) *Value {
	if c.f.Text == "" {
		return v
	}
	return c.transform(v, func(v *Value) *Value {
		switch {
		case v.kind != textKind:
			return v
		case c.f.Text == "upper":
			return text(strings.ToUpper(v.text))
		}
		return text(strings.ToLower(v.text))
	})
}

func (c *libraryCall) format(args []*Value) *Value {
	if len(args) == 0 {
		return zero
	}
	layout, ok := args[0].Constant()
	if !ok {
		layout = c.spell(args[0])
	}
	literals, operands := link.SplitFormat(layout), args[1:]
	parts := []*Value{text(literals[0])}
	if !ok && strings.Contains(layout, hole) {
		parts = append(parts, c.snapshot(args[0]))
	}
	for i := range max(len(literals)-1, len(operands)) {
		if i < len(operands) {
			parts = append(parts, c.asText(operands[i]))
		}
		if i+1 < len(literals) {
			parts = append(parts, text(literals[i+1]))
		}
	}
	return concatenate(parts...)
}

// asURL spells a URL that was put together field by field.
func (m *machine) asURL(v *Value) *Value {
	url := m.likeliest(m.snapshot(v))
	if url.kind != record {
		return v
	}
	host := m.fieldPath(url, "Host")
	if url.fields["Host"] == nil {
		host = url.args[0] // it was parsed, and only its path was changed
	}
	if url.fields["Path"] == nil {
		return host
	}
	return concatenate(host, text("/"), m.fieldPath(url, "Path"))
}

func (m *machine) asText(v *Value) *Value {
	if method := m.program.Method(v.typ, "String"); v.kind == box && method != nil && method.Signature == ";string" {
		return m.callMethod(v, method, nil, signature{results: "string"})
	}
	if v = m.snapshot(v).unboxed(); v.kind == numberKind {
		return text(v.text)
	}
	return v
}

func (c *libraryCall) joined() *Value {
	separator, values := text(c.f.Text), c.from(c.f.Value)
	switch {
	case c.f.Key != "":
		list := c.at(c.f.Value)
		return c.transform(list, func(list *Value) *Value {
			values, all := c.elements(list)
			return c.joinAll(values, c.at(c.f.Key), all)
		})
	case c.f.Value == "recv" && c.f.Into == "":
		values[0] = c.asURL(values[0])
	case c.f.Into != "" && !c.variadic:
		values = []*Value{c.at(c.f.Value)}
	}
	return c.joinAll(values, separator, true)
}

func (c *libraryCall) joinAll(values []*Value, separator *Value, all bool) *Value {
	var parts []*Value
	for i, v := range values {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, c.asText(v))
	}
	if !all && len(parts) > 0 && parts[len(parts)-1].Origins == 0 {
		parts = append(parts, c.symbol(FromUnknown, ""))
	}
	return concatenate(parts...)
}
