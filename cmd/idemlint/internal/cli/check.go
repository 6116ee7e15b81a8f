package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/gitrev"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/report"
	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/load"
)

// analysis is the outcome of the rules on one program.
type analysis struct {
	*program
	engine.Result
}

// gate holds what findings are compared with.
type gate struct {
	accepted baseline.Baseline
	base     *gitrev.Base
}

func (c *command) check(ctx context.Context) (int, error) {
	if c.writeBaseline != "" {
		return exitClean, c.recordBaseline(ctx)
	}
	g, err := c.openGate(ctx)
	if err != nil {
		return 0, err
	}
	r, err := c.findNewInAll(ctx, g)
	if err != nil {
		return 0, err
	}

	switch {
	case c.diff:
		err = c.printFixes(r)
	case c.fix:
		if r, err = c.applyFixes(ctx, g, r); err != nil {
			return 0, err
		}
		fallthrough
	default:
		err = c.printFindings(r)
	}
	if err != nil {
		return 0, err
	}
	return c.exitCode(r), r.WriteSummary(c.stderr, display.ScreenOf(c.stderr))
}

func (c *command) printFindings(r *report.Report) error {
	// These two end up in an artifact, and a failed job's log should say why.
	if c.format == report.SARIF || c.format == report.CodeScanning || c.format == report.GitLab {
		if err := r.Write(c.stderr, report.Text, display.Screen{}); err != nil {
			return err
		}
	}
	return r.Write(c.stdout, c.format, display.ScreenOf(c.stdout))
}

func (c *command) exitCode(r *report.Report) int {
	switch {
	case len(r.Skipped) > 0:
		return exitIncomplete
	case slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Level.Rank() >= c.failOn.Rank() }):
		return exitFindings
	}
	return exitClean
}

// openGate comes before the analysis, so that a mistake costs no waiting.
func (c *command) openGate(ctx context.Context) (g gate, err error) {
	if c.baseline != "" {
		if g.accepted, err = baseline.ReadAs(c.baseline, c.paths.File(c.baseline)); err != nil {
			return g, err
		}
	}
	if c.newFromRev != "" {
		if g.base, err = gitrev.Find(ctx, c.workDir, c.newFromRev); err != nil {
			return g, fmt.Errorf("-new-from-rev: %w", err)
		}
	}
	return g, nil
}

func (c *command) analyse(ctx context.Context) (*analysis, error) {
	status := startProgress(c.stderr, "")
	defer status.stop()
	p, err := c.loadRequested(ctx, status)
	if err != nil {
		return nil, err
	}
	result, err := load.Remember(p.Result, p.project.Hash()+p.moduleDir, func() (engine.Result, error) {
		return p.project.Check(p.Packages, engine.Scope{Standalone: true, Partial: len(p.Skipped) > 0, Reported: p.Reported})
	})
	return &analysis{p, result}, err
}

func (c *command) newReport(a *analysis) *report.Report {
	return &report.Report{
		Skipped:     a.skips(a.Failures),
		Checked:     report.Checked{Calls: a.Calls, Handlers: a.Handlers, Jobs: a.Jobs, Packages: a.Requested},
		Ignored:     a.Ignored,
		Gaps:        c.withLoaderGaps(a.program, a.Gaps),
		ListsGaps:   a.project.Strict(),
		HiddenNotes: a.HiddenNotes,
		Tool:        tool(),
		Paths:       c.paths,
	}
}

// findNew analyses the code and sets aside the findings that the gate knows.
func (c *command) findNew(ctx context.Context, g gate) (*report.Report, *program, error) {
	a, err := c.analyse(ctx)
	if err != nil {
		return nil, nil, err
	}
	r := c.newReport(a)
	r.Compared = c.baseline != "" || g.base != nil
	known := make([]bool, len(a.Findings))
	if c.baseline != "" {
		comparison := g.accepted.Compare(a.run())
		known = comparison.Known
		if len(r.Skipped) == 0 {
			r.Stale = comparison.Stale
		}
	}
	if g.base != nil && (slices.Contains(known, false) || len(a.Ignored) > 0) {
		then, skips, err := c.analyseBase(ctx, g.base, a.program)
		if err != nil {
			return nil, nil, fmt.Errorf("-new-from-rev: %w", err)
		}
		for i, old := range then.findings.Compare(a.run()).Known {
			known[i] = known[i] || old
		}
		if len(skips) == 0 {
			r.NewlyIgnored = a.ignoredSince(then.ignored)
		}
		// A broken base matters only if it leaves a finding unexplained.
		if slices.Contains(known, false) && len(skips) > 0 {
			r.Skipped = append(r.Skipped, skips...)
			c.say("the merge base did not load in full, so some of these findings may be old; if it needs files that git does not hold, use -baseline")
		}
	}
	for i, f := range a.Findings {
		if known[i] {
			r.Known = append(r.Known, f)
		} else {
			r.Findings = append(r.Findings, f)
		}
	}
	return r, a.program, nil
}
