package trace

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
)

// maxUnrolled is the longest known list whose elements each get an iteration.
const maxUnrolled = 16

// A small loop that only computes runs a few times, since it may be a parser
// that fills a different variable on each iteration.
const (
	smallLoop    = 300
	parserRounds = 3
)

const loopCounter = "counter"

// runLoop runs a loop once for each element of a short known list, such as
// functional options. Any other loop runs once, on an arbitrary iteration, and
// then leaves by its header.
func (a *activation) runLoop(l *loopLayout) {
	loop := &Loop{Outer: a.loop, started: a.steps}
	a.loop = loop
	defer func() { a.loop = loop.Outer }()
	phis := a.takeArrivals(l.header)
	iterations := 1
	if n, ok := a.knownLength(l, loop, phis); ok && a.steps < exactSteps {
		iterations, loop.Unrolled = n, true
	} else {
		phis = a.generalise(l, phis)
	}
	opsBefore := len(a.Ops)
	var rounds []arrival // the values that escape, by the round in which the loop is left
	for round := 0; ; round++ {
		began := a.pc
		loop.round = round
		if round == 1 && !loop.Unrolled && len(a.Ops) == opsBefore && len(l.body) > 3 && a.steps-loop.started < smallLoop && a.steps < exactSteps {
			iterations = parserRounds
		}
		if round < iterations {
			if round == 0 {
				a.deciding = a.frame
			}
			a.runBlock(l.header, phis)
			a.deciding = nil
			a.runBlocks(l.body)
		} else {
			a.finish(l, phis)
		}
		escaping := make([]*Value, len(l.escapes))
		for i, register := range l.escapes {
			if escaping[i] = a.registers[register]; escaping[i] == nil {
				escaping[i] = zero
			}
		}
		rounds = append(rounds, arrival{began, escaping})
		if len(a.arrivals[l.header]) == 0 {
			break
		}
		phis = a.takeArrivals(l.header)
		if round == 0 {
			loop.Continues = a.pc
		}
	}
	for i, register := range l.escapes {
		for _, round := range rounds[1:] {
			rounds[0].values[i] = choose(round.when, round.values[i], rounds[0].values[i])
		}
		a.registers[register] = rounds[0].values[i]
	}
}

// finish runs the header a last time and takes its way out, if it has one.
func (a *activation) finish(l *loopLayout, phis []*Value) {
	header := a.fn.Blocks[l.header]
	exit := slices.IndexFunc(header.Succs, func(b int32) bool { return !l.inside[b] })
	if exit < 0 || len(l.body) == 0 && len(phis) == 0 {
		a.lost++
		return
	}
	base := a.fn.Inputs()
	copy(a.registers[base+int(header.Start):], phis)
	// What the header computes from its phis only decides whether to go on.
	a.leave(l.header, header.Succs[exit], a.pc)
}

// generalise replaces the loop's counters by symbols.
func (a *activation) generalise(l *loopLayout, phis []*Value) []*Value {
	phis = slices.Clone(phis)
	for i, initial := range phis {
		a.instr = &a.fn.Code[int(a.fn.Blocks[l.header].Start)+i]
		switch typ := a.fn.Text(a.instr.Type); {
		case initial.kind == numberKind:
			phis[i] = a.symbol(FromLoop, typ)
			phis[i].text = loopCounter
		case typ == "string":
			a.loop.Carries = true
		}
	}
	return phis
}

// knownLength recognises a loop over a list or map whose size is known on every path.
func (a *activation) knownLength(l *loopLayout, loop *Loop, phis []*Value) (longest int, ok bool) {
	header := a.fn.Blocks[l.header]
	last := &a.fn.Code[header.End-1]
	if last.Op != ir.If {
		return 0, false
	}
	test := a.fn.Def(a.fn.Args(last)[0])
	if test == nil || test.ArgCount == 0 {
		return 0, false
	}
	bound := a.fn.Def(a.fn.Args(test)[test.ArgCount-1])
	var size *Value
	switch {
	case test.Op == ir.Extract && bound.Op == ir.Next && bound.Flags&ir.OnMap != 0:
		size = a.transform(a.operand(a.fn.Args(bound)[0]), func(v *Value) *Value {
			if v.kind != pointer || v.cell.value != zero {
				return v
			}
			n := number(int64(len(v.cell.entries)))
			n.loop = v.cell.filled
			return n
		})
	case test.Op != ir.Binary:
		return 0, false
	case bound != nil && bound.Op == ir.Builtin && a.fn.Text(bound.Name) == "len" && a.fn.Text(test.Name) == "<":
		list := a.fn.Args(bound)[0]
		if register := int32(list) - int32(a.fn.Inputs()); header.Start <= register && register < header.End {
			return 0, false
		}
		size = a.lengthOf(a.operand(list))
	default:
		// A countdown from a list's length.
		i := slices.IndexFunc(phis, func(v *Value) bool { return v.kind == numberKind && v.counts })
		if i < 0 {
			return 0, false
		}
		size = a.binary("+", "int", phis[i], number(1))
	}
	for _, alt := range a.alternatives(size) {
		n, known := alt.Value.integer()
		if !known || n > maxUnrolled {
			return 0, false
		}
		if longest = max(longest, int(n)); alt.Value.loop != nil {
			loop.Filled = alt.Value.loop
		}
	}
	return longest, true
}

// LeavesOn reports whether the loop ends once an operation in it succeeds, as a
// retry loop does.
func (t *Trace) LeavesOn(loop *Loop, op *Op) bool {
	return loop.Helper || loop.Continues != logic.False && !t.Possible(t.And(loop.Continues, op.When), t.Smooth(nil))
}

// Smooth describes a run in which nothing goes wrong, except that failing, if
// set, fails.
func (t *Trace) Smooth(failing *Op) logic.Given {
	return func(atom logic.Lit) logic.Lit {
		switch t.atoms[atom].Kind {
		case Failure:
			return logic.Of(failing != nil && atom == failing.Fails)
		case Iterates:
			return logic.True
		case Mishap:
			return logic.False
		case ErrorTest:
			if failing != nil {
				return logic.False
			}
		}
		return atom
	}
}
