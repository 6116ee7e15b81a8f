package discover

import (
	"slices"

	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the retry loops that callers put around a request. A client has
// many callers, so only those that can repeat a call are traced.

// isRetriedByCallers reports whether some caller of a function repeats one of its operations until that succeeds.
func (s *callSearch) isRetriedByCallers(fn *ir.Func, instr *ir.Instr) bool {
	leading := s.Reaching([]*ir.Func{fn})
	isWanted := func(op *sym.Op) bool { return op.Place.Instr == instr }
	focus := effect.Focus{
		Wants:   isWanted,
		Follows: func(callee *ir.Func) bool { return leading[callee] },
		Skips:   func(*ir.Func) bool { return false },
	}
	return slices.ContainsFunc(s.CalleesFirst([]*ir.Func{fn}), func(caller *ir.Func) bool {
		if !s.mayRepeat(caller, leading) {
			return false
		}
		t := s.expandTowards(s.evaluate(s.lane, rootAt(caller, nil)), focus)
		if t == nil {
			return false
		}
		judge := s.judgeOf(t)
		return t.First(func(op *sym.Op) bool { return isWanted(op) && judge.IsRetried(op) }) != nil
	})
}

// mayRepeat reports whether a function calls one of some others in a loop, or hands it to a helper that may.
func (s *callSearch) mayRepeat(fn *ir.Func, targets map[*ir.Func]bool) bool {
	isTarget := func(callee *ir.Func) bool { return targets[callee] }
	isTargetValue := func(arg ir.Operand) bool {
		if def := fn.Def(arg); def != nil {
			return (def.Op == ir.Closure || def.Op == ir.Bind) && isTarget(s.Func(fn.Text(def.Name)))
		}
		return arg < 0 && fn.Consts[^arg].Kind == ir.FuncRef && isTarget(s.Func(fn.Text(fn.Consts[^arg].Text)))
	}
	for index, block := range fn.Blocks {
		callsTarget := false
		for i := block.Start; i < block.End; i++ {
			site := link.Site{Func: fn, Instr: &fn.Code[i]}
			switch in := site.Instr; {
			case !in.IsCall():
			case slices.ContainsFunc(site.Args(), isTargetValue):
				return true
			case in.Op == ir.Call:
				callsTarget = callsTarget || isTarget(s.Func(site.Member().Name))
			default:
				callsTarget = callsTarget || in.Op == ir.CallValue || slices.ContainsFunc(s.Targets(site), isTarget)
			}
		}
		if callsTarget && fn.InLoop(int32(index)) {
			return true
		}
	}
	return false
}
