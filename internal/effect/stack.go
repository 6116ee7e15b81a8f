package effect

import (
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/idemlint/idemlint/internal/budget"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// MaxDepth is the longest chain of calls that is followed. It keeps absurd input from overflowing the stack.
const MaxDepth = 10_000

// Series holds the summaries that lead to recursion, for roots that are evaluated in a fixed order.
//
// A call that comes back to a running one returns unknown values, and its
// operations are those of that call's summary. Which call of a cycle that is
// depends on where the cycle was entered first. So these summaries are not shared
// between goroutines, and a run's findings never depend on its timing.
type Series struct {
	summaries table
	// made lists the outcomes in summaries, oldest first.
	made []*outcome
}

// withdrawFrom takes back the later outcomes, which may rest on a summary that was never finished.
func (s *Series) withdrawFrom(first int) {
	for _, o := range s.made[first:] {
		o.withdrawn = true
	}
	s.made = s.made[:first]
}

// stack holds the calls that are being evaluated for one root.
type stack struct {
	calls  []*running
	byFunc map[*ir.Func][]*running
	series *Series
	meter  *budget.Meter
}

type running struct {
	fn *ir.Func
	// code tells apart calls that pass different functions or types. A helper such as
	// a transaction wrapper is entered again through the function it is handed, which is no recursion.
	code  fingerprint
	depth int
	// in is the evaluation that runs it, and inlined means that this is not its own.
	in      *evaluation
	inlined bool
	// calledBack means that another summary refers to its unfinished one.
	calledBack bool
}

func (s *stack) push(r *running) *running {
	if r.depth = len(s.calls); r.depth == MaxDepth {
		panic(budget.Exceeded(fmt.Sprintf("its calls nest more than %d deep", MaxDepth)))
	}
	s.calls, s.byFunc[r.fn] = append(s.calls, r), append(s.byFunc[r.fn], r)
	return r
}

// popTo ends a call, and any above it that a panic left open. Delete clears the
// places that they had, which would otherwise keep each one's machine alive.
func (s *stack) popTo(r *running) {
	for len(s.calls) > r.depth {
		top := s.calls[len(s.calls)-1]
		same := s.byFunc[top.fn]
		s.calls, s.byFunc[top.fn] = slices.Delete(s.calls, top.depth, len(s.calls)), slices.Delete(same, len(same)-1, len(same))
	}
}

// recurs reports whether a call comes back to one that is running, and notes it for the trace.
func (e *evaluation) recurs(fn *ir.Func, code fingerprint) bool {
	i := slices.IndexFunc(e.byFunc[fn], func(r *running) bool { return r.code == code && (r.in == e || !r.inlined) })
	if i < 0 {
		return false
	}
	if r := e.byFunc[fn][i]; r.in != e {
		r.calledBack, e.summary.isRecursive = true, true
		e.record(r.in.summary).comesBack = true
		e.summary.actingCalls++
	}
	return true
}

// codeIn fingerprints the functions and concrete types among a call's arguments.
// Constants are left out, so that a recursion which counts still comes back to the same call.
func codeIn(m *eval.Machine, args []*sym.Value) (sum fingerprint) {
	type code struct {
		member ir.Member
		typ    ir.Type
		shape  *sym.Shape
	}
	var found []code
	var look func(v *sym.Value, inside bool)
	look = func(v *sym.Value, inside bool) {
		switch v = m.Representative(v); {
		case v.Kind == sym.Function || v.Kind == sym.Box || v.Shape() != nil:
			if c := (code{v.Member(), v.Type, v.Shape()}); !slices.Contains(found, c) {
				found, sum = append(found, c), sum+fingerprint(maphash.Comparable(seed, c))
			}
			if v.Kind == sym.Box {
				look(v.Args[0], inside)
			}
		case v.Kind == sym.Pointer && !inside:
			look(v.Cell.Value, true)
			for _, item := range v.Cell.Items {
				look(item.Value, true)
			}
		}
	}
	for _, arg := range args {
		if arg != nil {
			look(arg, false)
		}
	}
	return sum
}
