package eval

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// One pass through a loop sets only the variables of one branch, but a parser
// sets one variable on one iteration and another on the next. This file works
// out what several iterations leave, without running them.

type change struct {
	cell   *sym.Cell
	before *sym.Value
}

// noteCarried records a write to memory that outlives an iteration of the current loop.
func (m *Machine) noteCarried(c *sym.Cell, v *sym.Value) {
	if m.Loop == nil || c.BornAt > m.Loop.Started {
		return
	}
	mayCount := v.Kind == sym.Sum || v.Kind == sym.Concat || v.Kind == sym.Number || v.Foreign() != nil && m.Program.Underlying(c.Type).IsBasic()
	if mayCount && c.Type.Deref() != ir.RangeStateType {
		m.Loop.Carries = true
	}
	if p := m.pass; p != nil && !p.Unrolled && p.fn == m.at.Frame.Func && !slices.ContainsFunc(p.changed, func(known change) bool { return known.cell == c }) {
		p.changed = append(p.changed, change{c, c.Value})
	}
}

// setting is a value that a pass gives a variable on some of its paths.
type setting struct {
	sym.Alternative
	variable **sym.Value
}

// repeat lets each branch of the pass have been taken by some other iteration,
// and returns the phis. Variables that one branch sets stay together.
func (m *Machine) repeat(p *pass, initial, phis []*sym.Value) []*sym.Value {
	phis = slices.Clone(phis)
	var settings []setting
	variables := 0
	add := func(before *sym.Value, variable **sym.Value) {
		if values := m.newValues(before, *variable); len(values) > 0 {
			variables++
			for _, value := range values {
				settings = append(settings, setting{value, variable})
			}
		}
	}
	for i := range phis {
		add(initial[i], &phis[i])
	}
	for _, c := range p.changed {
		add(c.before, &c.cell.Value)
	}
	if variables < 2 || !slices.ContainsFunc(settings, func(s setting) bool { return s.When != settings[0].When }) {
		return phis
	}
	forSomeElement := m.Loosening(p.firstAtom, func(atom logic.Lit) bool { return m.testsElement(m.Describe(atom)) })
	taken := map[logic.Lit]logic.Lit{}
	for _, s := range settings {
		if _, ok := taken[s.When]; !ok {
			taken[s.When] = m.And(forSomeElement(s.When), m.Atom())
		}
		*s.variable = sym.Choose(taken[s.When], s.Value, *s.variable)
	}
	return phis
}

// overwriteErrors lets a later iteration replace the error of an earlier one, where each sets it anew.
// A loop that ends at the first nil only tries the same work again.
func (a *activation) overwriteErrors(l *loopLayout, phis []*sym.Value) {
	header := a.fn.Blocks[l.header]
	for i := range phis {
		phi := &a.fn.Code[int(header.Start)+i]
		if a.fn.Type(phi.Type) != ir.ErrorType || l.retries(a.fn) || l.stopsAt(a.fn, phi) {
			continue
		}
		for edge, from := range header.Preds {
			if l.inside[from] && !isMadeFrom(a.fn, a.fn.Args(phi)[edge], phi, map[*ir.Instr]bool{}) {
				phis[i] = sym.Choose(a.Atom(), phis[i], sym.Nil)
				break
			}
		}
	}
}

// isMadeFrom reports whether an operand may rest on an instruction. A list is filled out of sight, as for a variadic call.
func isMadeFrom(fn *ir.Func, o ir.Operand, source *ir.Instr, seen map[*ir.Instr]bool) bool {
	def := fn.Def(o)
	if def == nil || seen[def] {
		return false
	}
	seen[def] = true
	isInList := def.Op == ir.Alloc && fn.Type(def.Type).Deref().Elem() == ir.ErrorType
	return def == source || isInList || slices.ContainsFunc(fn.Args(def), func(arg ir.Operand) bool { return isMadeFrom(fn, arg, source, seen) })
}

// newValues lists what a pass puts in a variable that it may also leave alone.
func (m *Machine) newValues(before, after *sym.Value) []sym.Alternative {
	if after == before || after.Kind != sym.Choice {
		return nil
	}
	all := m.Reach(after, func(v *sym.Value) []*sym.Value {
		if v == before || v.Kind != sym.Choice {
			return nil
		}
		return v.Args
	})
	if i := slices.IndexFunc(all, func(alt sym.Alternative) bool { return alt.Value == before }); i >= 0 {
		return slices.Delete(all, i, i+1)
	}
	return nil
}

// testsElement reports whether an atom is about the data of one iteration, and
// not about how an operation or a callee fared.
func (m *Machine) testsElement(atom *Atom) bool {
	isVerdict := func(v *sym.Value) bool {
		return v.From(sym.FromError) || v.Foreign() != nil && (v.Type == "" || v.Type == ir.BoolType || v.Type == ir.ErrorType)
	}
	return atom.Kind == Branch && !slices.ContainsFunc(atom.Operands, isVerdict)
}
