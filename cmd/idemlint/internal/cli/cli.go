// Package cli is the standalone command.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
)

// The exit codes, the same in every format.
const (
	exitClean      = 0
	exitFindings   = 1
	exitIncomplete = 2
)

// command is one invocation.
type command struct {
	options
	stdout, stderr io.Writer
	workDir        string
	paths          display.Paths
	// coversNested means that the modules below this one get runs of their own.
	coversNested bool
}

// Main runs the command line, without the program's name, and returns the exit code.
func Main(args []string, stdout, stderr io.Writer) int {
	c := &command{stdout: stdout, stderr: stderr}
	code, err := c.run(context.Background(), args)
	if err != nil {
		c.say("%s", c.paths.Shorten(err.Error()))
		return exitIncomplete
	}
	return code
}

func (c *command) run(ctx context.Context, args []string) (int, error) {
	switch err := c.parse(args); {
	case errors.Is(err, flag.ErrHelp):
		_, err := io.WriteString(c.stdout, usage)
		return exitClean, err
	case err != nil:
		return 0, fmt.Errorf(`%w (see "idemlint -help")`, err)
	case c.version:
		_, err := fmt.Fprintln(c.stdout, versionLine())
		return exitClean, err
	case c.subcommand == "rules":
		return exitClean, c.listRules()
	case c.subcommand == "explain":
		return exitClean, c.explain(c.args[0])
	}

	if err := c.enter(); err != nil {
		return 0, err
	}
	tuneCollector()
	switch c.subcommand {
	case "audit":
		return c.audit(ctx)
	case "lsp":
		return c.serveEditor(ctx)
	}
	return c.check(ctx)
}

// enter settles the working directory, and makes the flags' paths absolute.
func (c *command) enter() error {
	dir, err := filepath.Abs(c.dir)
	if err != nil {
		return err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("-C %s: no such folder", c.dir)
	}
	c.workDir, c.paths = dir, display.NewPaths(dir)
	for _, path := range []*string{&c.config, &c.baseline, &c.writeBaseline} {
		if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(dir, *path)
		}
	}
	return nil
}

// say tells the user something, apart from the report.
func (c *command) say(format string, args ...any) {
	_, _ = fmt.Fprintf(c.stderr, "idemlint: %s\n", display.Lines(fmt.Sprintf(format, args...))) // there is nowhere else to turn
}
