package values

import (
	"strings"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file models the search for an element in a list, or for a phrase in a text.

// search runs a predicate on an element that stands for all. It returns whether that matches, or its index.
func search(c *eval.Call) *sym.Value {
	matches := logic.False
	hasElement := c.NewAtom(eval.Atom{Kind: eval.Iterates})
	c.Under(hasElement, func() {
		c.InLoop(&sym.Loop{}, func() {
			element := c.Load(c.ItemAddress(c.Arg(0), c.Symbol(sym.FromLoop, ir.IntType)))
			matches = c.And(hasElement, c.Truth(c.CallValue(c.Arg(1), []*sym.Value{element}, sym.Signature{Results: ir.BoolType})))
		})
	})
	if c.Results == ir.BoolType {
		return sym.NewBool(matches, c.Snapshot(c.Arg(0)))
	}
	return sym.Choose(matches, sym.Compose(sym.Length, c.Symbol(sym.FromUnknown, "")), sym.NewNumber(-1))
}

func contains(c *eval.Call) *sym.Value {
	if c.Callback() == c.Arg(1) {
		return search(c)
	}
	whole, part := c.Narrow(c.Arg(0)), c.Snapshot(c.Arg(1))
	if phrase, ok := part.Constant(); ok && whole.From(sym.FromError) {
		return sym.NewBool(c.ErrorMentions(whole, phrase), whole)
	}
	isSpelled := logic.False
	if part.Kind == sym.Text && !c.Program.Underlying(c.TypeOf(whole)).IsList() {
		isSpelled = spellsOut(c.Machine, c.Snapshot(whole), part.Text)
	}
	if isSpelled == logic.True {
		return sym.NewBool(logic.True)
	}
	if listed := c.ListedTexts(whole); listed != nil && c.Mode.Delivers() {
		holds := logic.False
		for _, text := range listed {
			holds = c.Or(holds, c.Equal(part, text))
		}
		return sym.NewBool(holds, part)
	}
	isSignatureList := whole.From(sym.FromMAC) != part.From(sym.FromMAC)
	if c.Representative(whole).Kind != sym.Pointer && !isSignatureList {
		return sym.Choose(isSpelled, sym.NewBool(logic.True), c.Derive(ir.BoolType, []*sym.Value{c.Snapshot(whole), part}))
	}
	items, all := c.Items(whole)
	holds := logic.False
	if !all && !part.From(sym.FromMAC) {
		holds = c.Atom()
	}
	for _, item := range items {
		holds = c.Or(holds, c.And(item.When, c.Equal(part, c.Snapshot(item.Value))))
	}
	return sym.NewBool(holds, c.Snapshot(whole), part)
}

// spellsOut is the condition that a phrase lies within one constant part of a text.
// Where another function holds the text, only a trace shows it.
func spellsOut(m *eval.Machine, text *sym.Value, phrase string) logic.Lit {
	done := map[*sym.Value]logic.Lit{}
	var visit func(v *sym.Value) logic.Lit
	visit = func(v *sym.Value) logic.Lit {
		spells, ok := done[v]
		switch m.Work(1); {
		case ok:
		case v.Kind == sym.Text:
			spells = logic.Of(strings.Contains(v.Text, phrase))
		case v.Kind == sym.Choice:
			spells = m.Choose(v.Cond, visit(v.Args[0]), visit(v.Args[1]))
		case v.Kind == sym.Concat:
			for _, piece := range v.Args {
				spells = m.Or(spells, visit(piece))
			}
		case eval.IsRemote(v):
			spells = m.NewAtom(eval.Atom{Operands: []*sym.Value{v}, Test: func(m *eval.Machine, operands []*sym.Value) logic.Lit {
				return spellsOut(m, operands[0], phrase)
			}})
		}
		done[v] = spells
		return spells
	}
	return visit(text)
}
