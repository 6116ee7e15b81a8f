package eval

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// pass is a loop statement while it runs.
type pass struct {
	*sym.Loop
	*loopLayout
	// activation is nil for the body of a range over a function. Fn holds the body either way.
	activation *activation
	fn         *ir.Func
	round      int
	// lists holds what an unrolled loop goes through.
	lists []*sym.Cell
	// skips means that a round is skipped where its item is absent.
	skips bool
	// deciding is the frame that is running the header for the first time.
	deciding *sym.Frame
	// firstAtom is older than every atom made in the loop.
	firstAtom logic.Lit
	// changed holds what each older cell held before the loop wrote to it.
	changed []change
}

// runLoop runs a loop once for each element of a known list, such as a table of
// routes. Any other loop runs once, on an arbitrary iteration, and then leaves by its header.
func (a *activation) runLoop(l *loopLayout) {
	p := &pass{Loop: &sym.Loop{Outer: a.Loop, Started: a.clock}, loopLayout: l, activation: a, fn: a.fn, firstAtom: a.Atom()}
	outer, unrolling := a.pass, a.unrolling
	a.openLoops++
	phis := a.takeArrivals(l.header)
	rounds, known := a.plan(p, phis)
	a.Loop, a.pass, a.unrolling = p.Loop, p, unrolling || known
	if p.Unrolled = known; !known {
		rounds, phis = []logic.Lit{logic.True}, a.generalise(l, phis)
	}
	initial := phis
	var exits []arrival // the values that escape, by the round in which the loop is left
	for ; ; p.round++ {
		began := a.Path
		if p.round < len(rounds) {
			a.runRound(p, phis, rounds[p.round])
		} else {
			a.finish(p, initial, phis)
		}
		exits = append(exits, arrival{began, a.escaping(l)})
		if len(a.arrivals[l.header]) == 0 {
			break
		}
		if phis = a.takeArrivals(l.header); p.round == 0 {
			p.Continues = a.Path
		}
		if p.Unrolled && p.round < len(rounds) && slices.ContainsFunc(p.lists, a.isShuffled) {
			// The remaining rounds cannot be told apart, so one pass stands for them.
			p.Unrolled, p.skips = false, false
			rounds, phis = append(rounds[:p.round+1], logic.True), a.generalise(l, phis)
			initial = phis
		}
	}
	for i, register := range l.escapes {
		a.registers[register] = exits[0].values[i]
		for _, exit := range exits[1:] {
			a.registers[register] = sym.Choose(exit.when, exit.values[i], a.registers[register])
		}
	}
	a.Loop, a.pass, a.unrolling = p.Outer, outer, unrolling
	if a.openLoops--; a.openLoops == 0 {
		a.unshuffle()
	}
}

// IsInLoopHeader reports whether the current instruction helps to decide if a loop goes on.
func (m *Machine) IsInLoopHeader() bool { return m.pass != nil && m.pass.deciding == m.at.Frame }

func (a *activation) escaping(l *loopLayout) []*sym.Value {
	values := make([]*sym.Value, len(l.escapes))
	for i, register := range l.escapes {
		if values[i] = a.registers[register]; values[i] == nil {
			values[i] = sym.Nil
		}
	}
	return values
}

// runRound runs one iteration, on the paths where its item is present.
func (a *activation) runRound(p *pass, phis []*sym.Value, present logic.Lit) {
	began := a.Path
	if a.Path = a.narrowed(began, present); a.Path != logic.False {
		if p.round == 0 {
			p.deciding = a.at.Frame
		}
		a.runBlock(p.header, phis)
		p.deciding = nil
		a.runBlocks(p.body)
	}
	if absent := a.narrowed(began, present.Not()); absent != logic.False {
		next := slices.Clone(phis)
		if i := a.indexPhi(p.loopLayout); i >= 0 {
			next[i] = a.binary("+", ir.IntType, phis[i], sym.NewNumber(1))
		}
		a.arrivals[p.header] = append(a.arrivals[p.header], arrival{absent, next})
	}
}

// finish runs the header a last time and takes its way out, if it has one.
func (a *activation) finish(p *pass, initial, phis []*sym.Value) {
	header := a.fn.Blocks[p.header]
	exit := slices.IndexFunc(header.Succs, func(b int32) bool { return !p.inside[b] })
	if exit < 0 || len(p.body) == 0 && len(phis) == 0 {
		a.lost++
		return
	}
	if !p.Unrolled {
		phis = a.repeat(p, initial, phis)
		a.overwriteErrors(p.loopLayout, phis)
	}
	copy(a.registers[a.fn.Inputs()+int(header.Start):], phis)
	// What the header computes from its phis only decides whether to go on.
	a.leave(p.header, header.Succs[exit], a.Path)
}

// generalise gives the loop's variables the values that they may have on any iteration.
func (a *activation) generalise(l *loopLayout, phis []*sym.Value) []*sym.Value {
	phis = slices.Clone(phis)
	for i, initial := range phis {
		index := int(a.fn.Blocks[l.header].Start) + i
		a.at.Instr = &a.fn.Code[index]
		typ := a.fn.Type(a.at.Instr.Type)
		a.Loop.Carries = a.Loop.Carries || a.Program.Underlying(typ) == ir.StringType
		switch {
		case initial.Kind == sym.Number:
			phis[i] = a.newCounter(typ)
		case initial.IsConstant() && typ != ir.ErrorType && (l.steering[ir.Operand(a.fn.Inputs()+index)] || isSteppedByCall(a.fn, a.at.Instr)):
			// Otherwise the branch that needs an earlier iteration's value would look dead.
			phis[i] = sym.Choose(a.Atom(), a.Symbol(sym.FromUnknown, typ), initial)
		}
	}
	return phis
}

// isSteppedByCall recognises a variable whose next value a function makes of its last, as in a state machine.
func isSteppedByCall(fn *ir.Func, phi *ir.Instr) bool {
	return slices.ContainsFunc(fn.Args(phi), func(next ir.Operand) bool {
		def := fn.Def(next)
		if def != nil && def.Op == ir.Extract {
			def = fn.Def(fn.Args(def)[0])
		}
		return def != nil && def.IsCall() && slices.Contains(fn.Args(def), fn.Register(phi))
	})
}
