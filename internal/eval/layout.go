package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
)

// layout orders a function's blocks so that each comes after all that lead to
// it, back edges aside, and finds its loops.
type layout struct {
	order []int32
	// loops holds, for each block that heads a loop, that loop.
	loops map[int32]*loopLayout
}

type loopLayout struct {
	header int32
	body   []int32 // in order, without the header
	inside map[int32]bool
	// escapes lists the registers that the loop defines and later code uses.
	escapes []ir.Operand
	// steering holds the registers that decide a branch within the body.
	steering map[ir.Operand]bool
}

func layOut(fn *ir.Func) *layout {
	l := &layout{}
	const onPath, finished = 1, 2
	state := make([]uint8, len(fn.Blocks))
	var backEdges [][2]int32
	var visit func(b int32)
	visit = func(b int32) {
		state[b] = onPath
		// The last successor is visited first, so that the order follows the source.
		for _, next := range slices.Backward(fn.Blocks[b].Succs) {
			switch state[next] {
			case 0:
				visit(next)
			case onPath:
				backEdges = append(backEdges, [2]int32{b, next})
			}
		}
		state[b] = finished
		l.order = append(l.order, b)
	}
	visit(0)
	slices.Reverse(l.order)
	if len(backEdges) > 0 {
		l.findLoops(fn, backEdges)
	}
	return l
}

func (l *layout) findLoops(fn *ir.Func, backEdges [][2]int32) {
	rank := make([]int, len(fn.Blocks))
	for i, b := range l.order {
		rank[b] = i
	}
	l.loops = map[int32]*loopLayout{}
	for _, edge := range backEdges {
		header := edge[1]
		if l.loops[header] == nil {
			l.loops[header] = &loopLayout{header: header, inside: map[int32]bool{header: true}, steering: map[ir.Operand]bool{}}
		}
		loop := l.loops[header]
		for pending := []int32{edge[0]}; len(pending) > 0; {
			b := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if !loop.inside[b] && rank[b] > rank[header] {
				loop.inside[b] = true
				loop.body = append(loop.body, b)
				pending = append(pending, fn.Blocks[b].Preds...)
			}
		}
	}
	users := l.users(fn)
	for _, loop := range l.loops {
		slices.SortFunc(loop.body, func(a, b int32) int { return cmp.Compare(rank[a], rank[b]) })
		for _, b := range append([]int32{loop.header}, loop.body...) {
			loop.noteSteering(fn, fn.Blocks[b])
			for i := fn.Blocks[b].Start; i < fn.Blocks[b].End; i++ {
				if slices.ContainsFunc(users[i], func(user int32) bool { return !loop.inside[user] }) {
					loop.escapes = append(loop.escapes, ir.Operand(fn.Inputs())+ir.Operand(i))
				}
			}
		}
	}
}

// users lists, for each instruction, the other blocks that use its value.
func (l *layout) users(fn *ir.Func) [][]int32 {
	users := make([][]int32, len(fn.Code))
	for _, b := range l.order {
		block := fn.Blocks[b]
		for i := block.Start; i < block.End; i++ {
			for _, arg := range fn.Args(&fn.Code[i]) {
				if def := int32(arg) - int32(fn.Inputs()); def >= 0 && (def < block.Start || def >= block.End) {
					users[def] = append(users[def], b)
				}
			}
		}
	}
	return users
}

// noteSteering looks at the test that ends a block, unless it is about leaving the loop.
func (l *loopLayout) noteSteering(fn *ir.Func, block ir.Block) {
	last := &fn.Code[block.End-1]
	if last.Op != ir.If || !l.inside[block.Succs[0]] || !l.inside[block.Succs[1]] {
		return
	}
	for pending := slices.Clone(fn.Args(last)); len(pending) > 0; pending = pending[1:] {
		switch def := fn.Def(pending[0]); {
		case def == nil:
		case def.Op == ir.Phi:
			l.steering[pending[0]] = true
		case def.Op == ir.Binary || def.Op == ir.Not || def.Op == ir.Builtin:
			if !l.steering[pending[0]] {
				l.steering[pending[0]], pending = true, append(pending, fn.Args(def)...)
			}
		}
	}
}

// IsTrivial reports whether a function has no branch and calls nothing of the
// program's. Running it again then costs less than looking a summary up.
func (c *Code) IsTrivial(fn *ir.Func) bool {
	return len(fn.Blocks) == 1 && c.trivial.Get(fn, func() bool {
		return !slices.ContainsFunc(fn.Code, func(in ir.Instr) bool {
			takesCode := in.Op == ir.Closure || in.Op == ir.Bind || in.Sends()
			return takesCode || in.IsCall() && (in.Op != ir.Call || c.Func(fn.Text(in.Name)) != nil)
		})
	})
}

// IsInRetryLoop reports whether a call that can fail lies in a loop which is left where an error is nil.
func (c *Code) IsInRetryLoop(call link.Site) bool {
	fn := call.Func
	loops := c.layouts.Get(fn, func() *layout { return layOut(fn) }).loops
	if len(loops) == 0 || fn.Type(call.Instr.Type).Last() != ir.ErrorType {
		return false
	}
	block := fn.BlockOf(call.Instr)
	for _, loop := range loops {
		if loop.inside[block] && loop.retries(fn) {
			return true
		}
	}
	return false
}

// IsInEndlessLoop reports whether a call lies in a loop that neither counts nor ranges over a list or a map.
func (c *Code) IsInEndlessLoop(call link.Site) bool {
	fn := call.Func
	for _, loop := range c.layouts.Get(fn, func() *layout { return layOut(fn) }).loops {
		if loop.inside[fn.BlockOf(call.Instr)] && !loop.runsOut(fn) {
			return true
		}
	}
	return false
}

// runsOut reports whether the loop's header leaves it on an order comparison, or at the end of a map.
func (l *loopLayout) runsOut(fn *ir.Func) bool {
	header := fn.Blocks[l.header]
	return slices.ContainsFunc(fn.Code[header.Start:header.End], func(in ir.Instr) bool {
		return in.Op == ir.Next || in.Op == ir.Binary && strings.ContainsAny(fn.Text(in.Name), "<>")
	})
}

// retries reports whether the loop is left where an error is nil.
func (l *loopLayout) retries(fn *ir.Func) bool {
	return slices.ContainsFunc(append([]int32{l.header}, l.body...), func(b int32) bool {
		err, onNil, onError := testOfError(fn, fn.Blocks[b])
		return err != nil && !l.inside[onNil] && l.inside[onError]
	})
}

// stopsAt reports whether the loop is left where one error is not nil.
func (l *loopLayout) stopsAt(fn *ir.Func, wanted *ir.Instr) bool {
	return slices.ContainsFunc(append([]int32{l.header}, l.body...), func(b int32) bool {
		err, onNil, onError := testOfError(fn, fn.Blocks[b])
		return err == wanted && l.inside[onNil] && !l.inside[onError]
	})
}

// testOfError returns the error that a block ends by comparing with nil, and the two blocks that follow; or nil.
func testOfError(fn *ir.Func, block ir.Block) (err *ir.Instr, onNil, onError int32) {
	last := &fn.Code[block.End-1]
	if last.Op != ir.If {
		return nil, 0, 0
	}
	test := fn.Def(fn.Args(last)[0])
	if test == nil || test.Op != ir.Binary || fn.Args(test)[1] >= 0 {
		return nil, 0, 0
	}
	if err = fn.Def(fn.Args(test)[0]); err == nil || fn.Type(err.Type) != ir.ErrorType {
		return nil, 0, 0
	}
	onNil, onError = block.Succs[0], block.Succs[1]
	if fn.Text(test.Name) == "!=" {
		onNil, onError = onError, onNil
	}
	return err, onNil, onError
}
