package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/report"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/load"
)

// This file runs a command in each module below a folder that has no go.mod.

// inEachModule runs work in the working directory's module or, if there is none,
// in each one below it. There, a module that fails is a skip, so that the others are reported.
func inEachModule[T any](c *command, work func(*command) (T, error)) (results []T, skips []display.Skip, err error) {
	result, err := work(c)
	if !errors.Is(err, load.ErrNoModule) {
		return []T{result}, nil, err
	}
	modules, err := load.ModulesBelow(c.workDir, c.args)
	if err != nil {
		return nil, nil, err
	}
	var failures []error
	for _, module := range modules {
		inModule := *c
		inModule.workDir, inModule.args, inModule.coversNested = module.Dir, module.Patterns, true
		name := "the module in " + c.paths.File(module.Dir)
		result, err := work(&inModule)
		if err == nil {
			results = append(results, result)
			continue
		}
		if errors.Is(err, context.Canceled) {
			return nil, nil, err
		}
		failures = append(failures, fmt.Errorf("%s: %w", name, err))
		// A module may hold no code, as one that only pins tools does.
		isEmpty := errors.Is(err, load.ErrNoPackages) && slices.Equal(module.Patterns, []string{"./..."})
		if !isEmpty {
			skips = append(skips, display.Skip{Name: name, Position: finding.Position{File: filepath.Join(module.Dir, "go.mod"), Line: 1}, Reason: err.Error()})
		}
	}
	if len(results) == 0 {
		return nil, nil, errors.Join(failures...)
	}
	return results, skips, nil
}

// findNewInAll is findNew for all the modules of the run.
func (c *command) findNewInAll(ctx context.Context, g gate) (*report.Report, error) {
	reports, skips, err := inEachModule(c, func(c *command) (*report.Report, error) {
		r, p, err := c.findNew(ctx, g)
		if err == nil {
			c.mentionNested(p)
		}
		return r, err
	})
	if err != nil {
		return nil, err
	}
	return mergeReports(reports, skips), nil
}

// analyseAll returns the analysis of each module, and one report that holds their findings as known.
func (c *command) analyseAll(ctx context.Context) ([]*analysis, *report.Report, error) {
	var reports []*report.Report
	analyses, skips, err := inEachModule(c, func(c *command) (*analysis, error) {
		a, err := c.analyse(ctx)
		if err == nil {
			c.mentionNested(a.program)
			r := c.newReport(a)
			r.Known, r.Compared = a.Findings, true
			reports = append(reports, r)
		}
		return a, err
	})
	if err != nil {
		return nil, nil, err
	}
	return analyses, mergeReports(reports, skips), nil
}

// mergeReports adds up reports. A module that another one replaces is analysed
// in both runs, so the same thing may be in two of them.
func mergeReports(reports []*report.Report, skips []display.Skip) *report.Report {
	all := reports[0]
	all.Skipped = append(all.Skipped, skips...)
	if len(reports) == 1 {
		return all
	}
	for _, r := range reports[1:] {
		all.Findings, all.Known = append(all.Findings, r.Findings...), append(all.Known, r.Known...)
		all.Ignored, all.NewlyIgnored = append(all.Ignored, r.Ignored...), append(all.NewlyIgnored, r.NewlyIgnored...)
		all.Stale, all.Gaps, all.Skipped = append(all.Stale, r.Stale...), append(all.Gaps, r.Gaps...), append(all.Skipped, r.Skipped...)
		all.HiddenNotes += r.HiddenNotes
		all.ListsGaps = all.ListsGaps || r.ListsGaps
		all.Checked.Calls += r.Checked.Calls
		all.Checked.Handlers += r.Checked.Handlers
		all.Checked.Jobs += r.Checked.Jobs
		all.Checked.Packages += r.Checked.Packages
	}
	all.Findings, all.Known = distinct(all.Findings, finding.Compare), distinct(all.Known, finding.Compare)
	byFinding := func(a, b finding.Ignored) int { return finding.Compare(a.Finding, b.Finding) }
	all.Ignored, all.NewlyIgnored = distinct(all.Ignored, byFinding), distinct(all.NewlyIgnored, byFinding)
	all.Gaps = finding.Distinct(all.Gaps)
	all.Stale = staleInAll(all.Stale, all.Known)
	return all
}

func distinct[T any](items []T, compare func(a, b T) int) []T {
	slices.SortStableFunc(items, compare)
	return slices.CompactFunc(items, func(a, b T) bool { return compare(a, b) == 0 })
}

// staleInAll lists each entry once, without those that another module's run has matched.
func staleInAll(stale baseline.Baseline, known []finding.Finding) baseline.Baseline {
	seen := map[baseline.Entry]bool{}
	for _, e := range baseline.Of(known) {
		seen[e] = true
	}
	return slices.DeleteFunc(stale, func(e baseline.Entry) bool {
		isRepeat := seen[e]
		seen[e] = true
		return isRepeat
	})
}
