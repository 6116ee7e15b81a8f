// Package effect says what a function does, with all that it calls.
//
// It works in two steps. A function is evaluated once for each shape of its
// arguments, on placeholders, and gives a Summary: its own operations, the
// summaries of its calls, and the form of its results. Then the summaries below
// one root are expanded into a Trace, in which every placeholder has its value
// and every operation its condition. No function is left out at either step.
package effect

import (
	"math/big"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Summary is what one function does with arguments of one shape. It does not
// change once it is made, so any number of traces can read it at once.
type Summary struct {
	Func *ir.Func
	eval.Record
	calls []*call
	// inlined lists the functions that were evaluated as part of this one.
	inlined []*ir.Func
	// callersLoop stands for whatever loop the function is called in.
	callersLoop *sym.Loop
	// foreignLoops holds the loops of other functions that filled a list.
	foreignLoops map[*sym.Loop]foreignLoop

	// filledBy lists its loops that filled a list which a caller gets.
	filledBy []*sym.Loop

	// What a caller sees. Outputs holds the values that the forms leave as placeholders.
	results []*form
	writes  []write
	returns *form
	outputs []*sym.Value

	// keptValues is the largest Number among its values.
	keptValues int32
	// usedInputs has a bit for each slot whose value a trace may ask for.
	usedInputs big.Int
	// succeeds is the condition under which it returns, in a delivery with no error.
	succeeds logic.Lit
	// actingCalls counts the calls that lead to an operation, and leadsToFork
	// means that some function at or below this one has several.
	actingCalls int
	leadsToFork bool
	// changes means that some operation at or below it does more than read, and onlyMails that each such is a Mail.
	changes, onlyMails bool
	// answers means that some operation at or below it is an Answer.
	answers bool
	// isRecursive means that it rests on a call that came back to a running one.
	isRecursive bool
}

// call is a call to one of the program's functions.
type call struct {
	callee *Summary
	at     sym.Place
	when   logic.Lit
	loop   *sym.Loop
	// repeats counts the caller's earlier calls of the same summary.
	repeats int
	// after counts the caller's operations that come before it.
	after int
	// actuals holds the value behind each of the callee's placeholders.
	actuals []*sym.Value
	// steering lists the actuals that are flags or errors.
	steering []int32
	// err is the error that it returns, if it has one.
	err *sym.Value
	// discardsFailure means that the caller can succeed although the call fails.
	discardsFailure bool
	// passesFailureOn means that the caller is shown to fail when the call does.
	passesFailureOn          bool
	async, detached, resumed bool
	// comesBack means that the callee was still running. The call then has no actuals, and unknown results.
	comesBack bool
}

type foreignLoop struct {
	// call is as in sym.Foreign. An input's loop is that of the list in slot.
	call, slot int32
	loop       *sym.Loop
}

func (s *Summary) acts() bool { return len(s.Ops) > 0 || s.actingCalls > 0 }

// isIdle reports whether a caller could not tell that the call was left out.
func (s *Summary) isIdle() bool {
	alwaysReturns := s.returns.kind == constantForm && s.returns.text == "true"
	return len(s.Func.Results) == 0 && !s.acts() && len(s.writes) == 0 && alwaysReturns && !s.Guessed && !s.isRecursive
}

// forks reports whether the number of ways to an operation multiplies here.
func (s *Summary) forks() bool { return s.actingCalls > 1 }

// visit calls f once for s and for each summary below it.
func (s *Summary) visit(seen map[*Summary]bool, f func(*Summary)) {
	if !seen[s] {
		seen[s] = true
		f(s)
		for _, c := range s.calls {
			c.callee.visit(seen, f)
		}
	}
}

// Funcs returns the functions that were evaluated for the summary and for those below it.
func (s *Summary) Funcs() map[*ir.Func]bool {
	funcs := map[*ir.Func]bool{}
	s.visit(map[*Summary]bool{}, func(s *Summary) {
		for _, fn := range s.inlined {
			funcs[fn] = true
		}
	})
	return funcs
}

// AnyOp reports whether an operation at or below the summary passes a test.
// The test can read its kind, but none of its values or conditions.
func (s *Summary) AnyOp(test func(*sym.Op) bool) (found bool) {
	s.visit(map[*Summary]bool{}, func(s *Summary) {
		for _, op := range s.Ops {
			found = found || test(op)
		}
	})
	return found
}
