package cli

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/auditview"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/report"
	"github.com/idemlint/idemlint/internal/audit"
	"github.com/idemlint/idemlint/internal/finding"
)

func (c *command) audit(ctx context.Context) (int, error) {
	printer := auditview.Printer{Paths: c.paths}
	reports, skips, err := inEachModule(c, func(c *command) (audit.Report, error) {
		r, skips, err := c.auditModule(ctx)
		printer.Skipped = append(printer.Skipped, skips...)
		return r, err
	})
	if err != nil {
		return 0, err
	}
	printer.Report, printer.Skipped = audit.Merge(reports), append(printer.Skipped, skips...)
	switch c.format {
	case report.JSON:
		err = printer.WriteJSON(c.stdout)
	case markdown:
		err = printer.WriteMarkdown(c.stdout)
	default:
		err = printer.WriteText(c.stdout, display.ScreenOf(c.stdout))
	}
	if len(printer.Skipped) == 0 {
		return exitClean, err
	}
	c.say("the audit is incomplete: %s", printer.Skipped[0].Message(c.paths))
	return exitIncomplete, err
}

func (c *command) auditModule(ctx context.Context) (audit.Report, []display.Skip, error) {
	status := startProgress(c.stderr, "")
	p, err := c.loadRequested(ctx, status)
	if err != nil {
		status.stop()
		return audit.Report{}, nil, err
	}
	whole, failures := p.project.Audit(p.Packages)
	status.stop()
	c.mentionNested(p)

	// Patterns choose among the module's packages; a dependency's calls stay.
	r := whole.Only(func(file string) bool {
		return p.Reported(file) || !filepath.IsLocal(display.Relative(p.moduleDir, file))
	})
	r.Gaps = c.withLoaderGaps(p, slices.DeleteFunc(r.Gaps, func(g finding.Gap) bool { return p.project.Excludes(g.File) }))
	return r, p.skips(failures), nil
}
