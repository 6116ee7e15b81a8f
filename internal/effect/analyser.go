package effect

import (
	"cmp"

	"github.com/idemlint/idemlint/internal/budget"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/memo"
	"github.com/idemlint/idemlint/internal/sym"
)

// Treatment is what is done with a call to one of the program's functions.
type Treatment int

// The treatments.
const (
	Summarise Treatment = iota
	// Inline evaluates the function inside its caller.
	Inline
	// Outline gives results that are some function of the arguments, and at most one opaque operation.
	Outline
	// Skip gives unknown results.
	Skip
)

// Analyser makes and keeps the summaries of one program, for one purpose. It is
// safe for concurrent use.
type Analyser struct {
	Code    *eval.Code
	Library eval.Library
	Mode    eval.Mode
	// Treat, if set, decides for each function. The default is Summarise.
	Treat func(*ir.Func) Treatment

	summaries table
	idle      memo.Map[*ir.Func, bool]
}

// Root says what to evaluate.
type Root struct {
	Func *ir.Func
	// Run does the work and returns the results. It calls the program through m.Boundary.
	Run func(m *eval.Machine) *sym.Value
	// Mode and Library, if set, replace the analyser's for this function alone.
	Mode    eval.Mode
	Library eval.Library
	// Series, if set, is shared with the roots that were evaluated before.
	Series *Series
	// Routed means that the functions on the way to Func are middleware.
	Routed bool
	// Everywhere is as in eval.Config.
	Everywhere bool
}

// Evaluated is the summary of a root, ready to be expanded.
type Evaluated struct {
	*Summary
	analyser *Analyser
	root     Root
	meter    *budget.Meter
	ending   ending
}

// Evaluate summarises a root and, where that was not done before, all that it
// calls. It panics with budget.Exceeded if the meter says so.
func (a *Analyser) Evaluate(root Root, meter *budget.Meter) (evaluated *Evaluated) {
	config := eval.Config{Program: a.Code, Mode: max(root.Mode, a.Mode), Library: a.Library, Meter: meter, Everywhere: root.Everywhere}
	if root.Library != nil {
		config.Library = root.Library
	}
	series := cmp.Or(root.Series, &Series{})
	earlier := len(series.made)
	defer func() {
		if evaluated == nil {
			series.withdrawFrom(earlier)
		}
	}()
	e := a.newEvaluation(root.Func, config, &stack{byFunc: map[*ir.Func][]*running{}, series: series, meter: meter})
	results := root.Run(e.m).Spread()
	end := ending{returns: e.m.Path}
	for _, result := range results {
		end.results = append(end.results, e.m.Snapshot(result))
	}
	e.seal(results)
	e.summary.prune(end.results, end.returns)
	return &Evaluated{e.summary, a, root, meter, end}
}
