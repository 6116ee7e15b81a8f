package cli

import (
	"context"
	"path/filepath"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/auditview"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/report"
)

func (c *command) audit(ctx context.Context) (int, error) {
	status := startProgress(c.stderr, "")
	p, err := c.loadRequested(ctx, status)
	if err != nil {
		status.stop()
		return 0, err
	}
	whole, failures := p.project.Audit(p.Packages)
	status.stop()
	c.mentionNested(p)

	// Patterns choose among the module's packages; a dependency's calls stay.
	listed := func(file string) bool {
		return p.Reported(file) || !filepath.IsLocal(display.Relative(p.moduleDir, file))
	}
	printer := auditview.Printer{Report: whole.Only(listed), Skipped: p.skips(failures), Paths: c.paths}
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
