package eval

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// activation is a frame while it runs.
type activation struct {
	*Machine
	fn        *ir.Func
	layout    *layout
	registers []*sym.Value
	consts    []*sym.Value
	// arrivals holds the edges that have reached each block and not yet run it.
	arrivals [][]arrival
	returns  []arrival
	deferred []deferredCall
	// unrolling means that one of the function's loops is running once for each element.
	unrolling bool
}

// arrival is a path into a block, with the values that it brings to the block's phis.
type arrival struct {
	when   logic.Lit
	values []*sym.Value
}

type deferredCall struct {
	when  logic.Lit
	instr *ir.Instr
	args  []*sym.Value
}

// Enter runs a function's body in this machine and returns its results. Args are
// as for Boundary.Call.
func (m *Machine) Enter(fn *ir.Func, args []*sym.Value) *sym.Value {
	a := &activation{
		Machine:   m,
		fn:        fn,
		layout:    m.Program.layouts.Get(fn, func() *layout { return layOut(fn) }),
		registers: make([]*sym.Value, fn.Inputs()+len(fn.Code)),
		consts:    make([]*sym.Value, len(fn.Consts)),
		arrivals:  make([][]arrival, len(fn.Blocks)),
	}
	copy(a.registers[:fn.Inputs()], args)
	for i := range fn.Inputs() {
		if a.registers[i] == nil {
			a.registers[i] = Parameter(fn, i)
		}
	}
	caller, before, lost := m.at, m.Path, m.lost
	m.at = sym.Place{Frame: &sym.Frame{Func: fn, Caller: caller, Detached: m.Detached}}
	a.generaliseDepth()
	a.arrivals[0] = []arrival{{when: m.Path}}
	a.runBlocks(a.layout.order)
	m.at = caller
	if len(a.returns) == 0 {
		m.Path = logic.False
		return sym.Nil
	}
	results := a.accept(a.returns)
	if m.lost == lost {
		m.Path = before
	}
	return sym.Gather(results...)
}

// accept joins paths that exclude each other, makes theirs the current
// condition, and merges their values.
func (a *activation) accept(paths []arrival) []*sym.Value {
	last := paths[len(paths)-1]
	if a.Path = last.when; len(paths) == 1 {
		return last.values
	}
	values := slices.Clone(last.values)
	for _, path := range slices.Backward(paths[:len(paths)-1]) {
		common, this, others := a.Split(path.when, a.Path)
		a.Path = a.And(common, a.Or(this, others))
		for i := range values {
			values[i] = sym.Choose(this, path.values[i], values[i])
		}
	}
	return values
}

func (a *activation) runBlocks(blocks []int32) {
	for _, b := range blocks {
		if len(a.arrivals[b]) == 0 {
			continue
		}
		if loop := a.layout.loops[b]; loop != nil {
			a.runLoop(loop)
		} else {
			a.runBlock(b, a.takeArrivals(b))
		}
	}
}

func (a *activation) takeArrivals(b int32) []*sym.Value {
	paths := a.arrivals[b]
	a.arrivals[b] = nil
	return a.accept(paths)
}

// takesEveryBranch reports whether code that looks unreachable is run all the same.
func (a *activation) takesEveryBranch() bool { return a.Everywhere && a.at.Frame.Caller.Frame == nil }

func (a *activation) runBlock(b int32, phis []*sym.Value) {
	block := a.fn.Blocks[b]
	base := a.fn.Inputs()
	copy(a.registers[base+int(block.Start):], phis)
	a.clock++
	a.Work(int(block.End - block.Start))
	for i := int(block.Start) + len(phis); i < int(block.End) && a.Path != logic.False; i++ {
		a.at.Instr = &a.fn.Code[i]
		switch before := a.Path; a.at.Instr.Op {
		case ir.If:
			test := a.branchTest(b)
			taken, other := a.narrowed(before, test), a.narrowed(before, test.Not())
			a.leave(b, block.Succs[0], taken)
			a.leave(b, block.Succs[1], other)
		case ir.Jump:
			a.leave(b, block.Succs[0], before)
		case ir.Return:
			a.returns = append(a.returns, arrival{before, a.args()})
		case ir.Panic:
			a.lost++
		default:
			if a.registers[base+i] = a.execute(a.at.Instr); a.takesEveryBranch() {
				a.Path = before
			}
		}
	}
}

func (a *activation) branchTest(b int32) logic.Lit {
	switch {
	case a.takesEveryBranch():
		return a.Atom()
	case a.pass != nil && a.pass.skips && a.pass.activation == a && a.pass.header == b:
		return logic.True // the round is run only where its item is there
	}
	return a.Truth(a.arg(0))
}

// leave follows an edge.
func (a *activation) leave(from, to int32, when logic.Lit) {
	if a.Path = when; when == logic.False {
		return
	}
	path := arrival{when: when}
	if block := a.fn.Blocks[to]; a.fn.Code[block.Start].Op == ir.Phi {
		edge := slices.Index(block.Preds, from)
		for i := block.Start; a.fn.Code[i].Op == ir.Phi; i++ {
			path.values = append(path.values, a.operand(a.fn.Args(&a.fn.Code[i])[edge]))
		}
	}
	a.arrivals[to] = append(a.arrivals[to], path)
}

func (a *activation) runDeferred() {
	at := a.at.Instr
	for _, d := range slices.Backward(a.deferred) {
		a.at.Instr = d.instr
		a.Under(d.when, func() { a.call(link.Site{Func: a.fn, Instr: d.instr}, d.args) })
	}
	a.at.Instr = at
}
