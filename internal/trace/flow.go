package trace

import (
	"fmt"
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
)

// activation is a frame while it runs.
type activation struct {
	*machine
	fn        *ir.Func
	layout    *layout
	registers []*Value
	consts    []*Value
	// arrivals holds the edges that have reached each block and not yet run it.
	arrivals [][]arrival
	returns  []arrival
	deferred []deferredCall
}

// arrival is a path into a block, with the values that it brings to the block's phis.
type arrival struct {
	when   logic.Lit
	values []*Value
}

type deferredCall struct {
	when  logic.Lit
	instr *ir.Instr
	args  []*Value
}

// enter runs a function's body and returns its results.
func (m *machine) enter(fn *ir.Func, args, captured []*Value) *Value {
	frame := &Frame{Func: fn, Caller: m.here(), Detached: m.detached, Middleware: m.Route != nil && fn != m.Root && (m.frame == nil || m.frame.Middleware)}
	if m.frame != nil {
		frame.Depth = m.frame.Depth + 1
		if m.Focus != nil && !m.Focus(fn) {
			frame.side = m.frame.side + 1
		}
	}
	if frame.Depth > MaxDepth {
		panic(limitReached(fmt.Sprintf("its calls nest more than %d deep", MaxDepth)))
	}
	if m.layouts[fn] == nil {
		m.layouts[fn] = layOut(fn)
	}
	a := &activation{
		machine:   m,
		fn:        fn,
		layout:    m.layouts[fn],
		registers: make([]*Value, fn.Inputs()+len(fn.Code)),
		consts:    make([]*Value, len(fn.Consts)),
		arrivals:  make([][]arrival, len(fn.Blocks)),
	}
	a.bind(args, captured)
	before, lost := m.pc, m.lost
	m.frame = frame
	m.active[fn]++
	a.arrivals[0] = []arrival{{when: m.pc}}
	a.runBlocks(a.layout.order)
	m.active[fn]--
	m.frame, m.instr = frame.Caller.Frame, frame.Caller.Instr
	if len(a.returns) == 0 {
		m.pc = logic.False
		return zero
	}
	results := a.accept(a.returns)
	if m.lost == lost {
		m.pc = before
	}
	return gather(results)
}

// bind sets the parameters and captured variables. Those that the caller did
// not supply are inputs, known by their wiring.
func (a *activation) bind(args, captured []*Value) {
	copy(a.registers[:len(a.fn.Params)], args)
	copy(a.registers[len(a.fn.Params):a.fn.Inputs()], captured)
	for i, typ := range slices.Concat(a.fn.Params, a.fn.Captured) {
		if a.registers[i] == nil {
			a.registers[i] = input(FromParam, a.fn.Text(typ), link.Node{Func: a.fn, Operand: ir.Operand(i)})
		}
	}
}

// accept joins paths, makes theirs the current condition, and merges their values.
func (a *activation) accept(paths []arrival) []*Value {
	if len(paths) == 1 {
		a.pc = paths[0].when
		return paths[0].values
	}
	conditions := make([]logic.Lit, len(paths))
	for i, path := range paths {
		conditions[i] = path.when
	}
	var tests []logic.Lit
	a.pc, tests = a.join(conditions)
	values := make([]*Value, len(paths[0].values))
	for i := range values {
		values[i] = merge(tests, func(path int) *Value { return paths[path].values[i] })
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

func (a *activation) takeArrivals(b int32) []*Value {
	paths := a.arrivals[b]
	a.arrivals[b] = nil
	return a.accept(paths)
}

func (a *activation) runBlock(b int32, phis []*Value) {
	block := a.fn.Blocks[b]
	base := a.fn.Inputs()
	copy(a.registers[base+int(block.Start):], phis)
	if a.steps += int(block.End - block.Start); a.steps > MaxSteps {
		panic(limitReached(fmt.Sprintf("it reaches more than %d instructions", MaxSteps)))
	}
	for i := int(block.Start) + len(phis); i < int(block.End) && a.pc != logic.False; i++ {
		a.instr = &a.fn.Code[i]
		switch a.instr.Op {
		case ir.If:
			test, pc := a.truth(a.arg(0)), a.pc
			a.leave(b, block.Succs[0], a.And(pc, test))
			a.leave(b, block.Succs[1], a.And(pc, test.Not()))
		case ir.Jump:
			a.leave(b, block.Succs[0], a.pc)
		case ir.Return:
			a.returns = append(a.returns, arrival{a.pc, a.args()})
		case ir.Panic:
			a.lost++
		default:
			a.registers[base+i] = a.execute(a.instr)
		}
	}
}

// leave follows an edge.
func (a *activation) leave(from, to int32, when logic.Lit) {
	if a.pc = when; when == logic.False {
		return
	}
	path := arrival{when: when}
	block := a.fn.Blocks[to]
	for i := block.Start; a.fn.Code[i].Op == ir.Phi; i++ {
		path.values = append(path.values, a.operand(a.fn.Args(&a.fn.Code[i])[slices.Index(block.Preds, from)]))
	}
	a.arrivals[to] = append(a.arrivals[to], path)
}

func (a *activation) runDeferred() {
	at := a.instr
	for _, d := range slices.Backward(a.deferred) {
		a.instr = d.instr
		a.under(d.when, func() { a.call(link.Site{Func: a.fn, Instr: d.instr}, d.args) })
	}
	a.instr = at
}
