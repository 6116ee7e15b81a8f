// Package judge defines a pass that runs the rules over a package and all that
// it imports. It reports nothing: its result holds the findings that no
// imported package has decided already, and its fact tells importers of them.
package judge

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/driver"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/passes/lower"
)

// New returns the pass for one run. Its result is a *Result.
func New(d *driver.Driver) *analysis.Analyzer {
	lowering := lower.New(d)
	return &analysis.Analyzer{
		Name:     "idemlint_judge",
		Doc:      "find the defects that a package adds to those of its imports",
		Requires: []*analysis.Analyzer{lowering},
		Run: func(pass *analysis.Pass) (any, error) {
			return run(d, pass, pass.ResultOf[lowering].(*lower.Result)), nil
		},
		ResultType: reflect.TypeFor[*Result](),
		FactTypes:  []analysis.Fact{new(fact)},
	}
}

// Result is what a package should report.
type Result struct {
	Findings []finding.Finding
	// Err names code that was not analysed. It is not the pass's own error, which
	// would lose the findings and stop the analysis of every importer.
	Err error
}

// fact holds the package's own decision, and those below it where the host would drop them.
type fact struct{ Decisions []driver.Decision }

func (*fact) AFact() {}

func (f *fact) String() string { return fmt.Sprintf("decisions(%d)", len(f.Decisions)) }

func run(d *driver.Driver, pass *analysis.Pass, code *lower.Result) *Result {
	if code.Unit == nil || code.Unit.IsDependency() {
		return &Result{Err: code.Err}
	}
	earlier := decisionsOf(pass)
	verdict := d.Judge(code.Unit, code.Below, earlier)

	handedOn := []driver.Decision{verdict.Decision}
	if !d.IndirectFacts {
		handedOn = slices.AppendSeq(handedOn, maps.Values(earlier))
		slices.SortFunc(handedOn, func(a, b driver.Decision) int { return strings.Compare(a.Path, b.Path) })
	}
	pass.ExportPackageFact(&fact{handedOn})
	return &Result{Findings: verdict.Findings, Err: verdict.Err()}
}

func decisionsOf(pass *analysis.Pass) map[string]driver.Decision {
	decisions := map[string]driver.Decision{}
	for _, imported := range pass.AllPackageFacts() {
		if f, ok := imported.Fact.(*fact); ok {
			for _, decision := range f.Decisions {
				decisions[decision.Path] = decision
			}
		}
	}
	return decisions
}
