package suite

import (
	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/driver"
	"github.com/idemlint/idemlint/internal/ignore"
	"github.com/idemlint/idemlint/passes/judge"
)

const doc = `find code that charges customers twice

The analyzer follows idempotency keys, webhook handlers and background jobs
across packages, and reports what does harm when a request or event repeats.
It reads .idemlint.yml and the module's SQL migrations.`

// Analyzer returns the analyzer that reports. It has no facts of its own, so
// the passes below it can be renamed, for a host that caches facts by name,
// without changing the name that users see.
func Analyzer(d *driver.Driver) *analysis.Analyzer {
	judging := judge.New(d)
	a := &analysis.Analyzer{
		Name:     ignore.Linter,
		Doc:      doc,
		Requires: []*analysis.Analyzer{judging},
		Run: func(pass *analysis.Pass) (any, error) {
			result := pass.ResultOf[judging].(*judge.Result)
			for _, f := range result.Findings {
				pass.Report(diagnostic(pass, f))
			}
			return nil, result.Err
		},
	}
	a.Flags.BoolVar(&d.Settings.Strict, "strict", d.Settings.Strict, "report notes too")
	return a
}
