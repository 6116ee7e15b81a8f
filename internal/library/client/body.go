package client

import (
	"strings"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file reads a param from a body that is a map, or JSON made from a struct, a map or text.

// paramOnceInView waits for a trace, since other functions may build the body. A param
// of a body that cannot be read even there is unknown, and not missing.
func paramOnceInView(m *eval.Machine, body *sym.Value, name string) *sym.Value {
	return m.Postpone(body.Origins&^sym.FromFresh|sym.FromUnknown, ir.StringType, func(m *eval.Machine, operands []*sym.Value) *sym.Value {
		if v := paramInBody(m, operands[0], name); v != nil {
			return v
		}
		return m.Symbol(operands[0].Origins&sym.FromParam|sym.FromOpaque, ir.StringType)
	}, body)
}

// paramInBody follows names that are joined by dots through a snapshot. It returns nil if that cannot be read.
func paramInBody(m *eval.Machine, body *sym.Value, path string) *sym.Value {
	for name := range strings.SplitSeq(path, ".") {
		if body = member(m, body, name); body == nil {
			return nil
		}
	}
	return body.Unboxed()
}

func member(m *eval.Machine, object *sym.Value, name string) *sym.Value {
	m.Work(1)
	switch object = object.Unboxed(); {
	case object.Kind == sym.Zero:
		return sym.Nil
	case object.Kind == sym.Choice:
		first, second := member(m, object.Args[0], name), member(m, object.Args[1], name)
		if first == nil || second == nil {
			return nil
		}
		return sym.Choose(object.Cond, first, second)
	case object.Kind == sym.Derived && len(object.Args) == 1 && object.Text == "":
		return member(m, object.Args[0], name) // what was encoded
	case object.Kind == sym.Collection:
		return entryNamed(m, object, name)
	case object.Kind == sym.Concat || object.Kind == sym.Text:
		return valueInText(object, name)
	case m.Program.Fields(object.Type) != nil:
		return fieldNamed(m, object, name)
	}
	return nil
}

func entryNamed(m *eval.Machine, entries *sym.Value, name string) *sym.Value {
	found := sym.Nil
	for _, e := range m.Entries(entries) {
		key, isConstant := e.Key.Constant()
		if isConstant && orm.SameColumn(key, name) {
			return e.Value
		}
		if !isConstant && maySpell(e.Key, name) {
			found = nil // it may be the one
		}
	}
	return found
}

// maySpell reports whether a computed key may be a name. One such as "metadata["+k+"]" names only what lies under its start.
func maySpell(key *sym.Value, name string) bool {
	if key = key.Unboxed(); key.Kind != sym.Concat {
		return true
	}
	start, _ := key.Args[0].Constant()
	outer, _, isNested := strings.Cut(start, "[")
	return !isNested || orm.SameColumn(outer, name)
}

func fieldNamed(m *eval.Machine, object *sym.Value, name string) *sym.Value {
	found := sym.Nil
	for _, field := range m.Program.Fields(object.Type) {
		read := func() *sym.Value {
			return m.Field(object, ir.Member{Owner: object.Type.Deref(), Name: field.Name}, field.Type)
		}
		switch {
		case orm.SameColumn(orm.JSONName(field), name):
			return read()
		case field.Embedded && found == sym.Nil:
			found = member(m, read(), name)
		}
	}
	return found
}

// valueInText finds the piece that is formatted in after a JSON name. It returns nil if there is none.
func valueInText(text *sym.Value, name string) *sym.Value {
	pieces := text.Pieces()
	for i, piece := range pieces[:len(pieces)-1] {
		before, endsInName := strings.CutSuffix(strings.TrimRight(piece.Text, `" `), ":")
		before = strings.TrimRight(before, `" `)
		if piece.Kind == sym.Text && endsInName && orm.SameColumn(before[strings.LastIndexByte(before, '"')+1:], name) {
			return pieces[i+1]
		}
	}
	return nil
}
