package cli

import (
	"context"
	"errors"
	"os"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/live"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/lsp"
	"github.com/idemlint/idemlint/internal/engine"
)

// exitWithoutShutdown is the code that the protocol prescribes.
const exitWithoutShutdown = 1

func (c *command) serveEditor(ctx context.Context) (int, error) {
	settings := live.Settings{
		Options: engine.Options{ConfigFile: c.config, Strict: c.strict},
		Tags:    c.tags, NoCache: c.noCache, Baseline: c.baseline,
	}
	err := lsp.Serve(ctx, os.Stdin, c.stdout, lsp.Options{Settings: settings, Version: version()})
	if errors.Is(err, lsp.ErrNoShutdown) {
		c.say("%s", err)
		return exitWithoutShutdown, nil
	}
	return exitClean, err
}
