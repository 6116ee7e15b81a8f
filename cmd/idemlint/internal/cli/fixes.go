package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/atomicfile"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/report"
	"github.com/idemlint/idemlint/internal/fix"
)

// printFixes prints a patch for "git apply" or "patch -p1". The findings go to
// standard error, since most have no fix and they decide the exit code.
func (c *command) printFixes(r *report.Report) error {
	changes, err := fix.Plan(r.Findings)
	if err != nil {
		return err
	}
	if err := r.Write(c.stderr, report.Text, display.Screen{}); err != nil {
		return err
	}
	screen := display.ScreenOf(c.stdout)
	for _, change := range changes {
		name := c.paths.File(change.File)
		patch := string(diff.Diff("a/"+name, change.Before, "b/"+name, change.After))
		if screen.Terminal {
			patch = paintPatch(patch, screen)
		}
		if _, err := io.WriteString(c.stdout, patch); err != nil {
			return err
		}
	}
	c.say("-fix would mend %d of %s", countFixed(changes), display.Count(len(r.Findings), "finding"))
	return nil
}

// paintPatch is for reading only: it escapes what a patch must keep exact.
func paintPatch(patch string, screen display.Screen) string {
	var b strings.Builder
	for line := range strings.Lines(patch) {
		line = display.Text(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
		switch {
		case strings.HasPrefix(line, "+"):
			line = screen.Paint(display.Green, line)
		case strings.HasPrefix(line, "-"):
			line = screen.Paint(display.Red, line)
		}
		b.WriteString(line + "\n")
	}
	return b.String()
}

// applyFixes edits the files, and returns the report on the code as it now is.
func (c *command) applyFixes(ctx context.Context, g gate, r *report.Report) (*report.Report, error) {
	// Whether a key is right depends on every caller.
	if len(r.Skipped) > 0 {
		c.say("nothing was fixed, because some code was not analysed")
		return r, nil
	}
	changes, err := fix.Plan(r.Findings)
	if err != nil {
		return nil, err
	}
	if len(changes) == 0 {
		if len(r.Findings) > 0 {
			c.say("no finding has a fix that is certainly right")
		}
		return r, nil
	}
	for _, change := range changes {
		name := c.paths.File(change.File)
		if err := atomicfile.Write(change.File, change.After); err != nil {
			return nil, fmt.Errorf("fixing %s: %w", name, err)
		}
		c.say("fixed %s in %s", display.Count(change.Fixed, "finding"), name)
	}
	return c.findNewInAll(ctx, g)
}

func countFixed(changes []fix.Change) int {
	total := 0
	for _, change := range changes {
		total += change.Fixed
	}
	return total
}
