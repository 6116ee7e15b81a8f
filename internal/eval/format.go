package eval

import (
	"strings"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// Format is what package fmt makes of a format and the operands after it.
func (m *Machine) Format(args []*sym.Value) *sym.Value {
	if len(args) == 0 {
		return sym.Nil
	}
	layout := m.Spell(args[0])
	literals, operands := link.SplitFormat(layout), args[1:]
	parts := []*sym.Value{sym.NewText(literals[0])}
	if strings.Contains(layout, sqltext.Hole) {
		parts = append(parts, m.Snapshot(args[0]))
	}
	for i := range max(len(literals)-1, len(operands)) {
		if i < len(operands) {
			parts = append(parts, m.AsText(operands[i]))
		}
		if i+1 < len(literals) {
			parts = append(parts, sym.NewText(literals[i+1]))
		}
	}
	return sym.Concatenate(parts...)
}

// AsText is a value as package fmt prints it.
func (m *Machine) AsText(v *sym.Value) *sym.Value {
	if method := m.Program.Method(v.Type, "String"); v.Kind == sym.Box && method != nil && method.Params == "" && method.Results == ir.StringType {
		return m.CallMethod(v, method, nil, sym.Signature{Results: ir.StringType})
	}
	if v = m.Snapshot(v).Unboxed(); v.Kind == sym.Number {
		return sym.NewText(v.Text)
	}
	return v
}
