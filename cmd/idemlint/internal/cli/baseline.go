package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
)

func (c *command) recordBaseline(ctx context.Context) error {
	// The old file may hold entries of other packages, or be no baseline at all.
	name := c.paths.File(c.writeBaseline)
	old, err := baseline.Read(c.writeBaseline)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, baseline.ErrEmpty) {
		return fmt.Errorf("%s is left as it is: %w", name, err)
	}
	analyses, r, err := c.analyseAll(ctx)
	if err != nil {
		return err
	}
	if len(r.Skipped) > 0 {
		for _, g := range r.Skipped {
			c.say("%s", g.Message(c.paths))
		}
		return fmt.Errorf("%s was not written, because it would be incomplete", name)
	}

	// Every run but one only takes away the entries that it looked at.
	for _, a := range analyses[1:] {
		old = old.Compare(a.run()).Unseen
	}
	run := analyses[0].run()
	run.Findings = r.Known
	rewritten := old.Rewrite(run)
	if err := rewritten.Write(c.writeBaseline); err != nil {
		return fmt.Errorf("writing %s: %w", name, err)
	}
	kept := ""
	if others := rewritten.Total() - len(r.Known); others > 0 {
		kept = fmt.Sprintf(", and kept %d that this run did not look at", others)
	}
	c.say("recorded %s in %s%s", display.Count(len(r.Known), "finding"), name, kept)
	return r.WriteSummary(c.stderr, display.ScreenOf(c.stderr))
}

func (a *analysis) run() baseline.Run { return baseline.RunOf(a.moduleDir, a.program.Result, a.Result) }
