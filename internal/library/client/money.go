package client

import (
	"strconv"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the calls that are harmless as a rule, and move money with certain params.

// Conclude classes such calls. It takes a trace, since callers and helpers may supply the params.
func Conclude(t *effect.Trace) {
	for _, op := range t.Ops {
		if op.WritesProvider() && op.Request.Class != catalog.Money && t.Possible(movesMoney(t.Machine, op), nil) {
			op.Request.Class = catalog.Money
		}
	}
}

// CallersDecideClass reports whether callers supply a param that can make a call a money call.
func CallersDecideClass(m *eval.Machine, op *sym.Op) bool {
	var decisive []*sym.Value
	if name, _, _ := strings.Cut(op.Request.MoneyIf, "="); name != "" && Param(m, op, name) != nil {
		decisive = append(decisive, Param(m, op, name))
	}
	if name := op.Request.MoneyIfRelative; name != "" {
		decisive = append(decisive, NestedParams(op.Value, name)...)
	}
	return sym.OriginsOf(decisive...)&sym.FromParam != 0
}

func movesMoney(m *eval.Machine, op *sym.Op) logic.Lit {
	moves := logic.False
	if name, value, _ := strings.Cut(op.Request.MoneyIf, "="); name != "" {
		moves = maySend(m, op, name, value)
	}
	if name := op.Request.MoneyIfRelative; name != "" {
		for _, v := range NestedParams(op.Value, name) {
			moves = m.Or(moves, logic.Of(isRelative(v, name)))
		}
	}
	return m.All(op.When, moves, op.Request.Unneeded.Not())
}

// maySend is the condition that the program sets a param, to a value that may be the wanted one if one is named.
func maySend(m *eval.Machine, op *sym.Op, name, wanted string) logic.Lit {
	sent := Param(m, op, name)
	if sent == nil {
		return logic.False
	}
	return m.Decide(sent, func(v *sym.Value) logic.Lit {
		flag, err := strconv.ParseBool(wanted)
		switch {
		case v.Kind == sym.Zero || IsUnseenParam(m, op, v):
			return logic.False
		case wanted == "":
			return logic.True
		case err == nil && (v.Kind == sym.Bool || v.Kind == sym.Symbol):
			return m.Truth(v).Is(flag)
		}
		return m.Equal(v, sym.NewText(wanted))
	})
}

// isRelative reports whether a value adds to, or takes from, what the provider returned under the same name.
// The program's own copy does not count: a retry after a lost response reads the same one.
func isRelative(v *sym.Value, name string) bool {
	isCurrent := func(part *sym.Value) bool {
		return part.Kind == sym.Symbol && orm.SameColumn(part.Source.Member.Name, name)
	}
	return v.Contains(sym.FromProvider, func(part *sym.Value) bool {
		return part.Kind == sym.Sum && part.Contains(sym.FromProvider, isCurrent)
	})
}
