package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// The trace shows that a signature check can be skipped, but its conditions have no
// lines. This file finds the branch in the functions on the way to the check.

// bypassOf returns the test that leads past a check to an effect, or else the check itself.
func bypassOf(p *link.Program, check, effect sym.Place) sym.Place {
	toEffect := map[*sym.Frame]*ir.Instr{}
	for _, place := range effect.Path() {
		toEffect[place.Frame] = place.Instr
	}
	for _, place := range check.Path() {
		fn, onward := place.Frame.Func, toEffect[place.Frame]
		if onward == place.Instr || fn.Generated() {
			continue
		}
		// A function that does not lead to the effect is a helper, whose caller goes on if it reports no failure.
		var goals []int32
		if onward != nil {
			goals = append(goals, fn.BlockOf(onward))
		} else {
			goals = successfulReturns(p, fn)
		}
		if test := branchPast(fn, fn.BlockOf(place.Instr), goals); test != nil {
			return sym.Place{Frame: place.Frame, Instr: test}
		}
	}
	return check.Blamed()
}

// branchPast returns the condition of the first branch that gives up one block and still reaches a goal, or nil.
func branchPast(fn *ir.Func, skipped int32, goals []int32) *ir.Instr {
	toSkipped, toGoal := fn.BlocksTowards(skipped), fn.BlocksTowards(goals...)
	leadsPast := func(block int32) bool { return toGoal[block] && !toSkipped[block] }
	for index, block := range fn.Blocks {
		last := &fn.Code[block.End-1]
		if last.Op != ir.If || !toSkipped[index] || int32(index) == skipped || !slices.ContainsFunc(block.Succs, leadsPast) {
			continue
		}
		if test := fn.Def(fn.Args(last)[0]); test != nil && test.Place.Line != 0 && !testsError(fn, test) {
			return test
		}
	}
	return nil
}

func testsError(fn *ir.Func, test *ir.Instr) bool {
	return test.Op == ir.Binary && slices.ContainsFunc(fn.Args(test), func(o ir.Operand) bool {
		return o < 0 && fn.Type(fn.Consts[^o].Type) == ir.ErrorType
	})
}

// successfulReturns lists the blocks that return with a last result which is not plainly a failure.
func successfulReturns(p *link.Program, fn *ir.Func) (blocks []int32) {
	for index, block := range fn.Blocks {
		last := &fn.Code[block.End-1]
		if last.Op == ir.Return && (last.ArgCount == 0 || !isFailure(p, fn, fn.Args(last)[last.ArgCount-1])) {
			blocks = append(blocks, int32(index))
		}
	}
	return blocks
}

// isFailure recognises false, a new error, and a package-level variable such as a sentinel error.
func isFailure(p *link.Program, fn *ir.Func, result ir.Operand) bool {
	if result < 0 {
		return fn.Consts[^result].Kind == ir.Bool && fn.Text(fn.Consts[^result].Text) == "false"
	}
	def := fn.Def(result)
	switch {
	case def == nil:
		return false
	case def.Op == ir.Call:
		f := p.Library(link.Site{Func: fn, Instr: def}.Member())
		return f != nil && f.Does == catalog.NewError
	}
	return def.Op == ir.Box || def.Op == ir.Load && fn.Args(def)[0] < 0
}

// awaitsVerifier recognises a handler that is on no route, and hands the signature to an interface
// in which the program puts nothing. What was traced behind it is only a type that happens to fit.
func awaitsVerifier(e *delivery.Entry) bool {
	if e.Route != nil || !e.Guessed {
		return false
	}
	return slices.ContainsFunc(e.OfKind(sym.Receive), func(op *sym.Op) bool {
		fn, readsHeader := op.Place.Frame.Func, op.Value == nil && op.Place.Instr.IsCall()
		return readsHeader && reachesUnwired(e.Program.Program, link.Node{Func: fn, Operand: fn.Register(op.Place.Instr)}, map[link.Node]bool{})
	})
}

// reachesUnwired reports whether a value is passed on, through any calls, to a method of an interface with no wiring.
func reachesUnwired(p *link.Program, value link.Node, seen map[link.Node]bool) bool {
	if seen[value] {
		return false
	}
	seen[value] = true
	for i := range value.Func.Code {
		site := link.Site{Func: value.Func, Instr: &value.Func.Code[i]}
		if site.Instr.Op != ir.Call && site.Instr.Op != ir.Invoke {
			continue
		}
		position := slices.Index(site.Args(), value.Operand)
		if position < 0 {
			continue
		}
		if site.Instr.Op == ir.Invoke {
			_, isWired := p.Behind(link.Node{Func: site.Func, Operand: site.Args()[0]}, site.Member().Owner)
			if !isWired && p.Own(site.Member().Owner) {
				return true
			}
		} else if callee := p.Func(site.Member().Name); callee != nil && reachesUnwired(p, link.Node{Func: callee, Operand: ir.Operand(position)}, seen) {
			return true
		}
	}
	return false
}
